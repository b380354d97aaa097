import pytest

from armybuilder.hosting.allowances import ALLOWANCES, Allowance
from tests.forces.only_writer import only_the_store_writes as only_the_store_writes


@pytest.fixture(autouse=True)
def limits_on(settings, db):
    settings.RATE_LIMITS = True


@pytest.fixture
def allow(monkeypatch):
    """Sets the bytes that a payer may add in an hour."""
    return lambda payer, most: monkeypatch.setitem(ALLOWANCES, payer, (Allowance(most, 1),))
