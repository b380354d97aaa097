"""Running the site under Granian."""

import errno
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.urls import reverse
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from armybuilder.catalogue import versions
from armybuilder.hosting import gateway, logs, setup, static_files
from rules.registry import games

_SECONDS_TO_FINISH = 10


def make_application() -> gateway.Gateway:
    """Set up, and load all that requests will need, so that forked workers share it."""
    _set_up()
    reverse("admin:index")  # Imports every view.
    for game in games().values():
        versions.ruleset(game)
    application = gateway.Gateway()
    connections.close_all()
    # The collector would otherwise walk every catalogue again and again.
    gc.collect()
    gc.freeze()
    return application


def serve(host: str, port: int, workers: int) -> None:
    _free_address(host, port)
    if sys.platform == "linux":
        # In a process of its own, since every worker would inherit the 40 MB that a first
        # set-up leaves behind.
        fork = multiprocessing.get_context("fork")
        with ProcessPoolExecutor(1, fork, _become_child) as child:
            child.submit(_set_up).result()
    import_module("armybuilder.wsgi")
    # Asked again, since setting up may have taken a while.
    address, port = _free_address(host, port)
    _Server(
        "armybuilder.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        backpressure=gateway.CLIENTS,
        blocking_threads=gateway.CLIENTS,
        # A body of unknown length is recognised by its Transfer-Encoding, which HTTP/2 lacks.
        http=HTTPModes.http1,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=_SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        log_dictconfig=logs.LOGGING | {"loggers": dict(logs.LOGGING["loggers"])},
    ).serve(target_loader=_load_in_worker, wrap_loader=False)


class _Server(MPServer):
    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.bind_addr, self.bind_addr)
        while not self.main_loop_interrupt.is_set():
            with suppress(OSError), socket.create_connection((host, self.bind_port), 1):
                url = f"http://{f'[{host}]' if ':' in host else host}:{self.bind_port}/"
                everywhere = "" if host == self.bind_addr else " and this machine's other addresses"
                print(f"Armybuilder is serving at {url}{everywhere} (Ctrl-C stops it)", flush=True)
                return
            time.sleep(0.02)


def _set_up() -> None:
    setup.prepare()
    if settings.STATIC_ROOT:
        with setup.exclusively():
            static_files.collect()
    connections.close_all()


def _load_in_worker() -> Any:
    _become_child()
    return import_module("armybuilder.wsgi").application


def _become_child() -> None:
    # Until Granian sets a worker's handlers, those of the parent would swallow its SIGTERM.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        # Ctrl-C reaches every process, but the parent takes a worker that stops by itself for dead.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker that outlived a killed server would keep its port, and take half of the requests."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Granian binds with SO_REUSEPORT, and so would share a port with another server in silence."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        with socket.create_server(address, family=family) as probe:
            return str(address[0]), probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from None
        raise CommandError(f"Can't listen on {host}, port {port}: {error}") from None
