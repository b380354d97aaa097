import pytest
from django.test import Client

from armybuilder.forces import links, store
from tests.play.support import Screen, with_a_secret
from tests.web.pages.support import keep, patrol


def test_a_link_is_read_as_people_paste_it(force):
    frozen = store.freeze(force)
    for link in (
        f"http://testserver/f/{force.pk}/",
        f" testserver:8000/f/{force.pk}",
        f"My list (https://TestServer/f/{force.pk}/print/?parts=cards).",
        f"http://localhost:8000/f/{force.pk}/key/abc/",
        f"/f/{force.pk}/play/#x",
    ):
        assert links.find(link, "testserver") == force
    assert links.find(f"<http://testserver/frozen/{frozen.pk}/>", "testserver") == frozen


def test_any_other_link_names_what_is_wrong(force):
    for link, message in {
        f"https://lists.example/f/{force.pk}/": "another site",
        f"https://testserver.example/f/{force.pk}/": "another site",
        f"https://lists.example/?to=testserver/f/{force.pk}/": "not a link",
        f"http://testserver/f/{'a' * 20}/": "no force at that link",
        "\0": "not a link",
        "a" * 1_000_000: "not a link",
    }.items():
        with pytest.raises(links.LinkError, match=message):
            links.find(link, "testserver")


def test_the_opponent_comes_in_public_and_stays_as_it_was(db, client):
    mine = Screen(client, f"/f/{keep(client, 'brutality').pk}/play/")
    # Even a force that this visitor may edit.
    force = keep(client, with_a_secret())
    theirs = Screen(client, f"/f/{force.pk}/play/")
    paths = (f"/f/{force.pk}/", f"{theirs.address}watch/")
    added, again = (mine.add_opponent(f"http://testserver{path}") for path in paths)
    assert added.json() == again.json()
    assert "Doc" in added.text
    assert "holo" not in added.text.lower()
    store.delete(force)
    assert Client().get(f"{mine.address}opponents/{added.json()['id']}/").json() == added.json()


def test_an_opponent_that_cannot_be_played_is_refused(client, screen):
    huge = patrol(*[{"unit": "north/hunter", "count": 99}] * 4)
    for document, message in (("brutality", "and this game is"), (huge, "at most 300")):
        reply = screen.add_opponent(f"/f/{keep(client, document).pk}/")
        assert (reply.status_code, message in reply.json()["detail"]) == (400, True)
