"""A play page and its script's requests, without a browser."""

import html
import re

from django.test import Client

from armybuilder.catalogue.fixtures import read_example

SECRET = "Holo-Copy"


def with_a_secret():
    document = read_example("brutality")
    document["groups"][0]["primary"]["models"][-1]["upgrades"].append("holo-copy")
    return document


def entry(uid, clock=1, **action):
    return {"id": uid, "clock": clock, "at": 0, "action": action or {"do": "something"}}


class Screen:
    """Opening it stores the game, as the page's script does, unless `script` is false."""

    def __init__(self, client, path, script=True):
        self.client, self.page = client, client.get(path, follow=True)
        assert self.page.status_code == 200
        self.id, self.address, self.ticket = map(self.data, ("played", "address", "ticket"))
        if script and self.ticket:
            assert self.send(ticket=self.ticket).status_code == 200

    def data(self, name):
        found = re.search(rf'data-{name}="([^"]*)"', self.page.text)
        return found and html.unescape(found[1])

    def send(self, *entries, **more):
        body = {"entries": entries, **more}
        return self.client.post(f"{self.address}log/", body, "application/json")

    def read(self, **place):
        return self.client.get(f"{self.address}log/", place).json()

    def ids(self):
        return [one["id"] for one in self.read()["entries"]]

    def add_opponent(self, link):
        return self.client.post(f"{self.address}opponents/", {"link": link}, "application/json")

    def private_link(self):
        page = self.client.get(f"{self.address}links/").text
        return re.search(r'value="http://testserver([^"]*/join/)#(\w+)"', page).groups()

    def second_device(self, client=None):
        client, (path, key) = client or Client(), self.private_link()
        assert client.post(path, {"key": key}).status_code == 302
        return Screen(client, self.address)

    def follower(self):
        return Screen(Client(), f"{self.address}watch/")
