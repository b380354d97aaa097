"""A force that an update would leave illegal is told what blocks it."""

import pytest

from armybuilder.catalogue import versions
from armybuilder.catalogue.sheets.grid import read_grid
from armybuilder.catalogue.sheets.storing import into_version
from tests.catalogue.support import BLITZ, edit, hunters, publish, roll_back
from tests.web.pages.support import keep, url, words

pytestmark = pytest.mark.django_db


def pages(client, stored):
    return [words(client.get(url(name, stored.pk))) for name in ("update", "share")]


def test_a_record_that_the_current_catalogue_lacks_is_named(client):
    first = versions.current_version(BLITZ)
    into_version(BLITZ, read_grid(b"id,name,cost,uas\nnorth/sled,Sled,5,GP 0+"))
    stored = keep(client, hunters(unit="north/sled"))
    roll_back(first)
    for page in pages(client, stored):
        assert "Sled, in Group 1" in page.partition("catalogue lacks")[2]


def test_an_error_that_the_update_leaves_is_named(client):
    document = hunters()
    del document["groups"][0]["primary"]["models"][0]["rank"]
    stored = keep(client, document)
    edit(cost=5)
    publish()
    assert "CO" in pages(client, stored)[0].partition("It would still break these rules")[2]
