import re

from django.test import Client

from tests.support import hunters

PAST, FUTURE = "2020-01-01T12:00:00+02:00", "2999-01-01T12:00:00+02:00"


class Desk:
    """An event made through the API."""

    def __init__(self, api, **terms):
        reply = api("POST", "events/", {"name": "Open", "game": "blitz-beta", "limit": 100} | terms)
        assert reply.status_code == 201, reply.text
        self.api, self.made = api, reply.json()
        self.id, self.token = self.made["id"], self.made["organiser_token"]
        self.path, self.page = f"events/{self.id}/", f"/e/{self.id}/"

    def enter(self, player="Ann", *forces, token=None, status=201):
        body = {"player": player, "forces": list(forces) or [hunters()]}
        reply = self.api("POST", f"{self.path}entries/", body, token)
        assert reply.status_code == status, reply.text
        return reply.json()

    def entry(self, method, entry, body=None, token=None):
        path = f"{self.path}entries/{entry['id']}/"
        return self.api(method, path, body, token or entry["entry_token"])

    def change(self, **terms):
        reply = self.api("PATCH", self.path, terms, self.token)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def entries(self, token=None):
        return self.api("GET", self.path, token=token).json()["entries"]

    def browser(self):
        return opened(self.made["organiser_url"])


def opened(link):
    client = Client()
    assert client.get(link, follow=True).status_code == 200
    return client


def southern(**fields):
    models = [{"unit": "south/jager", "rank": "co"}, {"unit": "south/jager", "count": 3}]
    return hunters(faction="south", groups=[{"primary": {"ua": "GP", "models": models}}], **fields)


def value_of(reply, name):
    """Of the input with this id, or the button with this name."""
    return re.search(rf'(?:id|name)="{name}"[^>]* value="([^"]*)"', reply.text)[1]
