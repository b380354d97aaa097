"""Bringing a home and its database up to date. With nothing to do, it is quick and only reads."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from armybuilder.catalogue.loading import has_new_fixtures, load_fixtures
from armybuilder.hosting import disks, site_key

_LOCK_SECONDS = 3600
# Any number will do, so long as every server uses the same: this one spells "army".
_ADVISORY_LOCK = 0x61726D79

_log = logging.getLogger(__name__)


class _NotMigratedError(CommandError):
    """The tables are an earlier release's, or missing, and can't be written to."""


def prepare() -> None:
    if connection.vendor == "sqlite":
        _open_file()
    try:
        if _needs_migrating():
            with exclusively():
                if _needs_migrating():
                    call_command(_Migrate(), verbosity=0, interactive=False)
    except Error as error:
        if not disks.is_unwritable(error):
            raise
        raise _NotMigratedError(
            f"The database must be set up for this release, but is full or read-only ({error})."
        ) from None
    try:
        site_key.settle()
        if has_new_fixtures():
            with exclusively():
                load_fixtures()
    except Error as error:
        if not disks.is_unwritable(error):
            raise
        _log.warning("The database is full or read-only, so its game data stays as it is.")


def prepare_to_read() -> None:
    """For work that an earlier release's tables can serve too."""
    try:
        prepare()
    except _NotMigratedError as error:
        _log.warning("%s It is read as it is.", error)


def prepare_to_check() -> None:
    """A check needs only a catalogue. With no database and no room for one, it is in memory."""
    if connection.vendor == "sqlite" and not disks.has_room(settings.HOME):
        path = Path(connection.settings_dict["NAME"])
        if not path.exists() or not path.stat().st_size:
            connection.settings_dict["NAME"] = ":memory:"
            call_command("migrate", verbosity=0, interactive=False)
            load_fixtures()
            return
    prepare_to_read()


@contextmanager
def exclusively() -> Iterator[None]:
    """Wait for every other process that is setting up this home, or this PostgreSQL database.

    On PostgreSQL it is a transaction, the only thing for which a pooler keeps a lock with us.
    """
    with alone_in_home():
        if connection.vendor == "sqlite":
            yield
            return
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            yield


@contextmanager
def alone_in_home() -> Iterator[None]:
    path = settings.HOME / "setup.lock"
    if not disks.has_room(settings.HOME):  # Then there is nothing to race for.
        yield
        return
    # SQLite's file lock works on every system, and ends with its process.
    with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *_: Any, **__: Any) -> None:
        # They share a transaction, and PostgreSQL alters no table whose checks are still pending.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()


def _open_file() -> None:
    with alone_in_home():  # Two connections can't both turn a new file to WAL mode.
        with suppress(OSError):  # It will hold the secret key.
            Path(connection.settings_dict["NAME"]).touch(0o600, exist_ok=False)
        connection.ensure_connection()


def _needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    unknown = loader.applied_migrations.keys() - (loader.disk_migrations or {}).keys()
    if newer := sorted(f"{app}.{name}" for app, name in unknown if app in loader.migrated_apps):
        raise CommandError(
            f"A newer Armybuilder has changed this database ({newer[0]}). Upgrade this one."
        )
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))
