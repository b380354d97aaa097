import pytest

from tests.play.support import Screen
from tests.web.pages.support import keep


@pytest.fixture
def force(db, client):
    return keep(client)


@pytest.fixture
def screen(client, force):
    return Screen(client, f"/f/{force.pk}/play/")
