"""Running the site under Granian."""

import errno
import signal
import socket
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.management import CommandError
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from armybuilder.hosting import gateway, logs
from armybuilder.hosting.application import make_application, set_up
from armybuilder.hosting.workers import become_child, choose_forking, load_application

_SECONDS_TO_FINISH = 10
# Open files that a worker needs besides its clients': the database's, pipes, and its own.
_OWN_FILES = 96
_FEWEST_CLIENTS = 8


def serve(host: str, port: int, workers: int) -> None:
    _free_address(host, port)
    clients, application = _most_clients(), None
    if choose_forking():
        # In a process of its own, since every worker would inherit the 40 MB that a first
        # set-up leaves behind.
        # If it fails for want of a disk, `make_application` tries again and says so.
        with suppress(OSError), ProcessPoolExecutor(1, initializer=become_child) as child:
            child.submit(set_up).result()
        application = make_application()
    else:
        set_up()
    # Asked again, since setting up may have taken a while.
    address, port = _free_address(host, port)
    _Server(
        "armybuilder",  # Only a name, since `target_loader` gives the application.
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers,
        backpressure=clients,
        # A body of unknown length is recognised by its Transfer-Encoding, which HTTP/2 lacks.
        http=HTTPModes.http1,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=_SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        log_dictconfig=logs.LOGGING | {"loggers": dict(logs.LOGGING["loggers"])},
    ).serve(target_loader=partial(load_application, application), wrap_loader=False)


class _Server(MPServer):
    def signal_handler_reload(self, *_: Any, **__: Any) -> None:
        """Granian would answer SIGHUP with new workers, and outlive its terminal."""
        if not self._ignores_hang_up:
            self.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        # As under nohup.
        self._ignores_hang_up: bool = (
            sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        )
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.bind_addr, self.bind_addr)
        while not self.main_loop_interrupt.is_set():
            with suppress(OSError), socket.create_connection((host, self.bind_port), 1):
                url = f"http://{f'[{host}]' if ':' in host else host}:{self.bind_port}/"
                everywhere = "" if host == self.bind_addr else " and this machine's other addresses"
                news = f"Armybuilder is serving at {url}{everywhere} (Ctrl-C stops it)"
                with suppress(OSError):  # The log may be on a full disk.
                    print(news, flush=True)
                return
            time.sleep(0.02)


def _most_clients() -> int:
    """As many as the limit on open files allows, once raised. The rest wait to be accepted."""
    if sys.platform == "win32":
        return gateway.CLIENTS
    import resource

    # Each has a socket, and may have a file for a long body.
    wanted = _OWN_FILES + 2 * gateway.CLIENTS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return gateway.CLIENTS
    soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return max(_FEWEST_CLIENTS, (soft - _OWN_FILES) // 2)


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
