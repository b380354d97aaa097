"""Bringing a home and its database up to date. Quick when there is nothing to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from armybuilder.catalogue.loading import load_fixtures
from armybuilder.hosting import site_key

_LOCK_SECONDS = 3600
# Any number will do, so long as every server uses the same: this one spells "army".
_ADVISORY_LOCK = 0x61726D79


def prepare() -> None:
    with exclusively():
        _migrate()
        site_key.settle()
        load_fixtures()


@contextmanager
def exclusively() -> Iterator[None]:
    """Wait for every other process that is setting up this home, or this PostgreSQL database."""
    # SQLite's file lock works on every system, and ends with its process.
    with closing(sqlite3.connect(settings.HOME / "setup.lock", timeout=_LOCK_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if connection.vendor == "sqlite":
            with suppress(FileExistsError):  # It will hold the secret key.
                Path(connection.settings_dict["NAME"]).touch(0o600, exist_ok=False)
            yield
            return
        with closing(connection.copy()) as holder, holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    unknown = loader.applied_migrations.keys() - (loader.disk_migrations or {}).keys()
    if newer := sorted(f"{app}.{name}" for app, name in unknown if app in loader.migrated_apps):
        raise CommandError(
            f"A newer Armybuilder has changed this database ({newer[0]}). Upgrade this one."
        )
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)
