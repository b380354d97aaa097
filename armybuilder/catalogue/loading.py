"""Bringing the shipped fixtures into the database."""

import hashlib

from armybuilder.catalogue.fixtures import read_fixtures
from armybuilder.catalogue.models import Head, Snapshot
from armybuilder.catalogue.versions import current_version
from rules.decoding import encode_json
from rules.registry import games


def load_fixtures() -> None:
    for game in games().values():
        data = encode_json(read_fixtures(game.id))
        borrowed = current_version(games()[game.borrows]) if game.borrows else ""
        version = hashlib.sha256(data + borrowed.encode()).hexdigest()[:12]
        defaults = {"format": 1, "data": data.decode(), "borrowed_version": borrowed}
        Snapshot.objects.get_or_create(game=game.id, version=version, defaults=defaults)
        Head.objects.update_or_create(game=game.id, defaults={"version": version})
