"""`armybuilder backup` and `restore`."""

import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler
from django.template.defaultfilters import pluralize
from django.utils import timezone

from armybuilder import __version__
from armybuilder.accounts.models import User
from armybuilder.catalogue.loading import load_fixtures
from armybuilder.catalogue.models import Snapshot
from armybuilder.forces.models import StoredForce
from armybuilder.hosting import (
    backup_file,
    copying,
    environment,
    reclaiming,
    setup,
    site_key,
    upkeep,
)
from armybuilder.hosting.backup_file import Entry, Header
from rules.registry import games

_STAGING = "staging"
# The apps that have rows in a site that nobody has used yet.
_FILLED_BY_SETUP = ("auth", "catalogue", "contenttypes", "hosting", "sessions")


def backup(path: Path) -> str:
    """Returns what the backup holds, in words."""
    try:
        if path.exists() and not _may_overwrite(path):
            raise CommandError(f"{path} exists and is not a backup. Choose another name.")
        with copying.snapshot(DEFAULT_DB_ALIAS):
            loader = MigrationLoader(connection)
            applied = sorted(loader.applied_migrations)
            if not applied:
                raise CommandError("This site has no data to back up.")
            header = Header(backup_file.FORMAT, __version__, timezone.now(), applied)
            backup_file.write(path, header, _entries(loader))
            return _summary()
    except OSError as error:
        raise CommandError(f"{path} can't be written: {error.strerror}.") from None


def restore(path: Path, *, replace: bool = False) -> str:
    """All or nothing. Returns what the site now holds, in words."""
    try:
        header = backup_file.read_header(path)
        # Read through once, so that a damaged file never keeps a writer waiting.
        deque(backup_file.read_entries(path), maxlen=0)
    except OSError as error:
        raise CommandError(f"{path} can't be read: {error.strerror}.") from None
    with setup.exclusively():
        try:
            _replace_rows(path, header, replace)
        except (ValueError, TypeError, ValidationError, DataError, IntegrityError) as error:
            raise CommandError(f"{path} can't be restored: {error}. Nothing was changed.") from None
    site_key.settle()
    reclaiming.reclaim()
    time.sleep(upkeep.FOLLOW_SECONDS)
    return _summary()


def _entries(loader: MigrationLoader) -> Iterator[Entry]:
    """A database that couldn't be migrated is written as its own release would have."""
    known = set(loader.graph.nodes)
    applied = sorted(known.intersection(loader.applied_migrations))
    then = apps if len(applied) == len(known) else loader.project_state(applied).apps
    yield from copying.dump(then, DEFAULT_DB_ALIAS)
    if getattr(connection, "was_overtaken", False):
        raise CommandError("The database changed while it was being read. Run this again.")


def _replace_rows(path: Path, header: Header, replace: bool) -> None:
    with _fitted(path, header) as entries, copying.sole_writer(apps, DEFAULT_DB_ALIAS):
        if not replace and _is_in_use():
            raise CommandError(
                f"This site has data of its own ({_summary()}, and its catalogue). "
                "To erase that and put the backup in its place, add --replace."
            )
        copying.load(apps, DEFAULT_DB_ALIAS, entries)
        # A backup from an earlier release lacks this one's permissions and fixtures.
        ContentType.objects.clear_cache()
        emit_post_migrate_signal(0, False, DEFAULT_DB_ALIAS)
        load_fixtures()


@contextmanager
def _fitted(path: Path, header: Header) -> Iterator[Iterator[Entry]]:
    """The backup's rows in today's schema. An older one is migrated in a scratch database."""
    known = set(MigrationLoader(None).disk_migrations or ())
    if set(header.migrations) - known:
        raise CommandError(f"{path} is from a newer Armybuilder ({header.version}). Upgrade first.")
    if set(header.migrations) == known:
        yield backup_file.read_entries(path)
        return
    with _scratch_database():
        executor = MigrationExecutor(connections[_STAGING])
        then = executor.loader.project_state(header.migrations).apps
        wanted, graph = set(header.migrations), executor.loader.graph
        plan = executor.migration_plan(graph.leaf_nodes())
        executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in wanted])
        with copying.sole_writer(then, _STAGING):
            copying.load(then, _STAGING, backup_file.read_entries(path))
        MigrationExecutor(connections[_STAGING]).migrate(graph.leaf_nodes())
        yield copying.dump(apps, _STAGING)


@contextmanager
def _scratch_database() -> Iterator[None]:
    with tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        chosen = {DEFAULT_DB_ALIAS: {}, _STAGING: environment.sqlite(Path(folder) / "rows")}
        connections[_STAGING] = ConnectionHandler(chosen)[_STAGING]
        try:
            yield
        finally:
            connections[_STAGING].close()
            del connections[_STAGING]


def _may_overwrite(path: Path) -> bool:
    return path.is_file() and (not path.stat().st_size or backup_file.is_backup(path))


def _is_in_use() -> bool:
    return Snapshot.objects.count() > len(games()) or any(
        model._base_manager.exists()
        for model in copying.models_of(apps).values()
        if model._meta.app_label not in _FILLED_BY_SETUP
    )


def _summary() -> str:
    forces, accounts = StoredForce.objects.count(), User.objects.count()
    return f"{forces:,} force{pluralize(forces)} and {accounts:,} account{pluralize(accounts)}"
