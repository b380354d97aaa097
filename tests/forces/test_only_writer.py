"""The guard that every test of the pages runs under."""

import pytest

from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces.models import StoredForce

pytestmark = pytest.mark.django_db


def test_a_write_from_a_view_is_caught(client):
    client.post("/example/blitz-beta/")
    view = {"__name__": "armybuilder.web.pages.careless", "forces": StoredForce.objects}
    with pytest.raises(pytest.fail.Exception, match="careless writes outside the store"):
        exec("forces.update(name='Mine')", view)


def test_the_api_writes_through_the_store(client):
    document, json = read_example("blitz-beta"), "application/json"
    made = client.post("/api/v1/forces/", document, content_type=json)
    headers = {"Authorization": f"Bearer {made.json()['edit_token']}", "If-Match": "*"}
    address = made["Location"]
    replies = [
        client.put(address, document, content_type=json, headers=headers),
        client.post(f"{address}freeze/", headers=headers),
        client.delete(address, headers=headers),
    ]
    assert [reply.status_code for reply in replies] == [200, 201, 204]
