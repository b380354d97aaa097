"""Small documents, and a browser tab on the builder."""

import re
from html import unescape

from django.test import Client

from armybuilder import tokens
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.web import visitors

KEY = "b" * 48
HUNTER, GUNNER, JAGUAR = "north/hunter", "north/hunter-gunner", "north/jaguar"


def line(unit=HUNTER, **fields):
    return {"unit": unit, **fields}


def group(*lines, ua="GP", **fields):
    squad = {"ua": ua, "models": list(lines)}
    return {**fields, "primary": {key: value for key, value in squad.items() if value}}


def force(*groups, game="blitz-beta", faction="north", limit=100, **fields):
    return {"game": game, "faction": faction, "limit": limit, "groups": list(groups), **fields}


def two_groups():
    return force(
        group(line(rank="co"), line(count=3), name="Alpha"),
        group(line(JAGUAR, rank="cgl"), line(JAGUAR, count=3), ua="SK", name="Bravo"),
    )


class Tab:
    """Posts what the page that it last loaded would post."""

    def __init__(self, stored, swaps=True):
        self.stored = stored
        self.address = f"/f/{stored.pk}/edit/"
        self.client = Client(headers={"HX-Request": "true"} if swaps else {})
        self.client.cookies[visitors.COOKIE] = KEY
        stored.refresh_from_db()
        self.stamp = {"base": stored.head, "token": tokens.new_id()}

    @classmethod
    def on(cls, document, **options):
        return cls(store.create(document, Editor(browser=KEY)), **options)

    def another(self):
        return Tab(self.stored)

    def get(self, query="", **options):
        return self._read(self.client.get(f"{self.address}?{query}", **options))

    def send(self, do, screen="", **fields):
        """Post without taking in the reply, as a second tap would."""
        return self.client.post(f"{self.address}?{screen}", {**self.stamp, "do": do, **fields})

    def do(self, do, screen="", **fields):
        return self._read(self.send(do, screen, **fields))

    def _read(self, response):
        self.stamp |= re.findall(r'name="(base|token)" value="(\w+)"', response.text)
        return response

    @property
    def document(self):
        self.stored.refresh_from_db()
        return self.stored.document

    @property
    def label(self):
        self.stored.refresh_from_db()
        return store.revision(self.stored).label

    @property
    def revisions(self):
        return self.stored.revisions.count()

    def models(self, index=0, role="primary"):
        return self.document["groups"][index].get(role, {}).get("models", [])


def buttons(response, name):
    """What each button of this command posts."""
    values = map(unescape, re.findall(r'name="do" value="([^"]*)"', response.text))
    return list(dict.fromkeys(value for value in values if value.partition("?")[0] == name))
