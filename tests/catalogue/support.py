"""A keeper's steps, for tests."""

from armybuilder.catalogue import drafts, versions
from armybuilder.catalogue.models import Unit
from armybuilder.catalogue.records.content import by_id
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from rules.registry import games

GAMES = list(games().values())
BLITZ, BRIGANDS = games().get("blitz-beta"), games().get("brigands")
HUNTER, JAGUAR = "north/hunter", "north/jaguar"


def game_id(game):
    return game.id


def row(key=HUNTER, game=BLITZ):
    return Unit.objects.get(game=game.id, key=key)


def edit(key=HUNTER, *, game=BLITZ, stats=None, **fields):
    unit = row(key, game)
    unit.stats |= stats or {}
    vars(unit).update(fields)
    unit.save()


def seal(game=BLITZ):
    return drafts.seal(game, drafts.read(game))


def publish(game=BLITZ, note=""):
    drafts.publish(game, seal(game), note)
    return versions.current_version(game)


def roll_back(version, game=BLITZ):
    drafts.roll_back(game, version, drafts.seal(game, versions.own_data(game, version)))


def live(key=HUNTER, game=BLITZ):
    """The unit as players see it."""
    return versions.ruleset(game).catalogue.units[key]


def drafted(key=HUNTER, game=BLITZ):
    return by_id(drafts.read(game), "units")[key]


def pending(game=BLITZ):
    return [change.text for change in drafts.pending(game)]


def hunters(limit=100, unit=HUNTER):
    """A legal force of four Hunters."""
    models = [{"unit": unit, "rank": "co"}, {"unit": unit, "count": 3}]
    groups = [{"primary": {"ua": "GP", "models": models}}]
    return {"game": "blitz-beta", "faction": "north", "limit": limit, "groups": groups}


def stored(document):
    return store.create(document, Editor())
