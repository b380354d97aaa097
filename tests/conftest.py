import gc
import os

import pytest
from django.db.models.signals import post_migrate


def _load_catalogue(app_config, **_):
    from tests.stocking import stock

    if app_config.label == "catalogue":
        stock()


def pytest_configure():
    # Also sent after the flush that ends a transactional test, so every test finds the games.
    post_migrate.connect(_load_catalogue)
    # As in a server. By default the collector would walk every module and test again and again.
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = {"db", "transactional_db", "live_server"}.intersection(item.fixturenames)
        if fixtures or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI: {report.longrepr}"
    return report
