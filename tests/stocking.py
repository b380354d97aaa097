"""Puts the shipped games into the test database, which each transactional test leaves empty."""

from django.apps import apps
from django.db import connection, transaction

from armybuilder.catalogue.loading import load_fixtures
from armybuilder.catalogue.models import Shipment

_first_rows = {}


def stock():
    """Loads the fixtures once, and after that puts the same rows back, which is far quicker."""
    if Shipment.objects.exists():
        load_fixtures()
    elif _first_rows:
        _put_back()
    else:
        load_fixtures()
        _keep()


def _keep():
    with connection.cursor() as cursor:
        for model in apps.get_app_config("catalogue").get_models(include_auto_created=True):
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            _first_rows[model._meta.db_table] = cursor.fetchall()


def _put_back():
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in _first_rows.items():
            if rows:
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
