"""Fails a test in which the product writes a table of `forces` from outside its store."""

import inspect
import re

import pytest
from django.db import connection

_WRITE = re.compile(r'(INSERT( OR \w+)? INTO|UPDATE|DELETE FROM) "?forces_')
_WRITERS = ("armybuilder.forces.store", "armybuilder.forces.migrations")
# It deletes only the rows that it is handed, so its caller is the writer.
_HELPER = "armybuilder.erasing"


def _callers():
    frame = inspect.currentframe()
    while frame:
        yield frame.f_globals.get("__name__", "")
        frame = frame.f_back


def _guard(execute, sql, *rest):
    if _WRITE.match(sql):
        # Tests set up rows as they like, and they are what calls the product.
        ours = (name for name in _callers() if name.startswith("armybuilder."))
        nearest = next((name for name in ours if name != _HELPER), None)
        if nearest and not nearest.startswith(_WRITERS):
            pytest.fail(f"{nearest} writes outside the store: {sql}")
    return execute(sql, *rest)


@pytest.fixture(autouse=True)
def only_the_store_writes():
    with connection.execute_wrapper(_guard):
        yield
