"""Forces, visitors and catalogue changes for the page tests."""

import html
import re

from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from armybuilder import tokens
from armybuilder.catalogue import drafts, versions
from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.web import visitors
from rules import registry

GAMES = list(registry.games())
HOSTILE = "<script>alert(1)</script>\"'><img src=x> {{ 7 }} 🤖 Ж\r\nSet-Cookie: a=b ../x"
PASSWORD = "ferrets-in-the-badlands"


def url(name, *arguments, **query):
    return reverse(name, args=arguments, query=query)


def patrol(*models, **fields):
    """A Blitz force. With no models given, four Hunters, which is legal."""
    models = models or [
        {"unit": "north/hunter", "rank": "co"},
        {"unit": "north/hunter", "count": 3},
    ]
    group = {"name": "Alpha", "primary": {"ua": "GP", "models": list(models)}}
    force = {"game": "blitz-beta", "name": "Patrol", "faction": "north", "limit": 100}
    return {**force, "groups": [group], **fields}


def hostile_patrol():
    document = patrol(name=HOSTILE, notes=HOSTILE)
    document["groups"][0] |= {"name": HOSTILE, "notes": HOSTILE}
    document["groups"][0]["primary"]["models"][1] |= {"name": HOSTILE, "notes": HOSTILE, "count": 9}
    return document


def key_of(client):
    if visitors.COOKIE not in client.cookies:
        client.cookies[visitors.COOKIE] = tokens.new_token()
    return client.cookies[visitors.COOKIE].value


def keep(client, document=None):
    """Store a force, or a game's example, as this browser's."""
    document = read_example(document) if isinstance(document, str) else document or patrol()
    return store.create(document, Editor(browser=key_of(client)))


def stranger():
    return Client()


def words(response):
    """What a page says, with no markup and single spaces."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def field(response, name):
    """The value of the first input with this name or id."""
    found = re.search(rf'<input[^>]* (?:name|id)="{name}"[^>]* value="([^"]*)"', response.text)
    return html.unescape(found[1])


def publish(game_id, record_id, **changes):
    """Publish a version in which one unit or upgrade differs. Returns the version."""
    game = registry.games()[game_id]
    data = versions.own_data(game)
    edited = {
        kind: tuple(replace(r, **changes) if r.id == record_id else r for r in getattr(data, kind))
        for kind in ("units", "upgrades")
    }
    drafts.publish_under_draft(game, replace(data, **edited), "A test's change")
    return versions.current_version(game)
