"""Getting a process ready to serve."""

import logging
import shutil

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.db import connections
from django.urls import reverse

from armybuilder.catalogue import versions
from armybuilder.hosting import disks, garbage, gateway, reclaiming, setup, static_files
from rules.registry import games

_log = logging.getLogger(__name__)


def make_application() -> gateway.Gateway:
    """Set up, and load all that requests will need, so that forked workers share it."""
    garbage.collect_seldom()
    set_up()
    reverse("admin:index")  # Imports every view.
    for game in games().values():
        versions.ruleset(game)
    application = gateway.Gateway()
    connections.close_all()
    garbage.keep_all_loaded()
    return application


def set_up() -> None:
    setup.prepare()
    with setup.alone_in_home():
        reclaiming.reclaim(convert=True)
        if settings.STATIC_ROOT:
            _collect_or_use_sources()
    connections.close_all()


def _collect_or_use_sources() -> None:
    try:
        static_files.collect()
    except OSError as error:
        if not disks.is_unwritable(error):
            raise
        _log.warning("Static files are served from their sources, uncompressed: %s", error)
        shutil.rmtree(str(settings.STATIC_ROOT), ignore_errors=True)  # A part only wastes room.
        staticfiles_storage.hashed_files = {}  # type: ignore[attr-defined]
        settings.STATIC_ROOT, settings.WHITENOISE_USE_FINDERS = None, True
