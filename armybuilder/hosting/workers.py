"""A server's child processes. A spawned one imports this before Django is set up."""

import multiprocessing
import os
import signal
import sys
import threading
from typing import Any

import django


def choose_forking() -> bool:
    """Fork on Linux, where Python 3.14 no longer would, unless this program has chosen to spawn.

    Forked workers share the compiled catalogues. macOS can't fork safely, nor Windows at all.
    """
    forks = sys.platform == "linux" and multiprocessing.get_start_method(allow_none=True) != "spawn"
    multiprocessing.set_start_method("fork" if forks else "spawn", force=True)
    return forks


def load_application(inherited: Any) -> Any:
    """A forked worker inherits the application, and a spawned one makes its own."""
    become_child()
    if not inherited:
        django.setup()
    from armybuilder.hosting.application import make_application
    from armybuilder.hosting.bridge import Bridge
    from armybuilder.hosting.reclaiming import keep_reclaiming

    application = inherited or make_application()
    keep_reclaiming()
    return Bridge(application)


def become_child() -> None:
    # Until Granian sets a worker's handlers, those of the parent would swallow its SIGTERM.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        # Ctrl-C and a hang-up reach every process, but the parent takes a worker that stops by
        # itself for dead.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker that outlived a killed server would keep its port, and take half of the requests."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
