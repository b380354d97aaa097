import os

import pytest
from django.db.models.signals import post_migrate


def _load_catalogue(app_config, **_):
    from armybuilder.catalogue.loading import load_fixtures

    if app_config.label == "catalogue":
        load_fixtures()


def pytest_configure():
    # Also sent after the flush that ends a transactional test, so every test finds the games.
    post_migrate.connect(_load_catalogue)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI: {report.longrepr}"
    return report
