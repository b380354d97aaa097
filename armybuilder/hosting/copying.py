"""Every table's rows out of a database and into one, whichever kind it is."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.apps.registry import Apps
from django.db import OperationalError, connections, transaction
from django.db.models import AutoField, JSONField, Model

from armybuilder.hosting.backup_file import Entry, Row, Table

# Rows can be a megabyte each, so few are held at a time.
_BATCH = 100
_TRANSIENT = "hosting.counter"
_LOCK_ATTEMPTS = 10


def models_of(apps: Apps) -> dict[str, type[Model]]:
    """Every model that has a table of its own, those behind many-to-many fields included."""
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


@contextmanager
def snapshot(alias: str) -> Iterator[None]:
    """Every read inside sees one moment, and no writer waits for it."""
    connection: Any = connections[alias]
    connection.ensure_connection()
    mode = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = "DEFERRED"  # SQLite's IMMEDIATE would take the write lock.
    # Inside a transaction a cursor is safe with a pooler, and keeps a table out of memory.
    usual = connection.settings_dict
    connection.settings_dict = usual | {"DISABLE_SERVER_SIDE_CURSORS": False}
    try:
        with transaction.atomic(alias):
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.transaction_mode, connection.settings_dict = mode, usual


@contextmanager
def sole_writer(apps: Apps, alias: str) -> Iterator[None]:
    """A transaction that other writers wait for. Readers see the old rows until it commits."""
    connection = connections[alias]
    with transaction.atomic(alias):
        if connection.vendor == "postgresql":
            tables = ", ".join(_table(model, alias) for model in models_of(apps).values())
            for attempts_left in reversed(range(_LOCK_ATTEMPTS)):
                try:
                    with transaction.atomic(alias), connection.cursor() as cursor:
                        cursor.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
                    break
                except OperationalError:  # A deadlock with a writer that was under way.
                    if not attempts_left:
                        raise
        yield


def dump(apps: Apps, alias: str) -> Iterator[Entry]:
    for label, model in models_of(apps).items():
        columns = [field.attname for field in _fields(model)]
        yield Table(label, columns)
        if label != _TRANSIENT:
            rows = model._base_manager.using(alias).order_by("pk").values_list(*columns)
            for row in rows.iterator(_BATCH):
                yield msgspec.to_builtins(list(row))


def load(apps: Apps, alias: str, entries: Iterable[Entry]) -> None:
    """Replace every table's rows. Call it inside `sole_writer`. Raises ValueError for a misfit."""
    connection, models = connections[alias], models_of(apps)
    missing = set(models)
    with connection.cursor() as cursor:
        for model in models.values():
            cursor.execute(f"DELETE FROM {_table(model, alias)}")
        for table, rows in _batches(entries):
            if table.model not in models:
                raise ValueError(f"this program has no table {table.model}")
            missing.discard(table.model)
            _insert(models[table.model], alias, table.columns, rows)
        if missing:
            raise ValueError(f"it lacks the table {min(missing)}")
    connection.check_constraints()
    if connection.vendor == "postgresql":
        for model in models.values():
            _advance_sequence(model, alias)


def _advance_sequence(model: type[Model], alias: str) -> None:
    # Only ever forward: a rollback doesn't undo `setval`, and the old rows would be back.
    key: Any = model._meta.pk
    if isinstance(key, AutoField):
        table, column = _table(model, alias), connections[alias].ops.quote_name(str(key.column))
        with connections[alias].cursor() as cursor:
            cursor.execute(
                f"SELECT setval(name, GREATEST(nextval(name), (SELECT MAX({column}) FROM {table})))"
                " FROM pg_get_serial_sequence(%s, %s) AS name",
                [table, key.column],
            )


def _batches(entries: Iterable[Entry]) -> Iterator[tuple[Table, list[Row]]]:
    table, rows = None, list[Row]()
    for entry in entries:
        if table and (isinstance(entry, Table) or len(rows) == _BATCH):
            yield table, rows
            rows = []
        if isinstance(entry, Table):
            table = entry
        else:
            rows.append(entry)
    if table:
        yield table, rows


def _insert(model: type[Model], alias: str, columns: list[str], rows: list[Row]) -> None:
    # Plain SQL, because the ORM would stamp `auto_now` fields with the present time.
    connection, by_name = connections[alias], {field.attname: field for field in _fields(model)}
    if sorted(columns) != sorted(by_name):
        raise ValueError(f"the columns of {model._meta.label_lower} are not this program's")
    fields = [by_name[column] for column in columns]

    def stored(field: Any, value: Any) -> Any:
        if value is None and isinstance(field, JSONField) and not field.null:
            return field.get_db_prep_value(None, connection)  # JSON's null, not SQL's.
        return field.get_db_prep_save(field.to_python(value), connection)

    names = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {_table(model, alias)} ({names}) VALUES ({marks})",
            [[stored(*pair) for pair in zip(fields, row, strict=True)] for row in rows],
        )


def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]


def _table(model: type[Model], alias: str) -> str:
    return connections[alias].ops.quote_name(model._meta.db_table)
