"""The games. A new one takes a package under `rules/`, a `fixtures/` folder and a line here."""

from functools import cache
from importlib import import_module

from rules.game import Game
from rules.names import fold

# Each package has a `GAME`. The first is the default, and a game follows any that it borrows from.
PACKAGES = (
    "rules.blitz",
    "rules.brigands",
    "rules.schnell",
    "rules.silcore",
    "rules.brutality",
)


@cache
def games() -> dict[str, Game]:
    found: list[Game] = [import_module(package).GAME for package in PACKAGES]
    return {game.id: game for game in found}


def default() -> Game:
    return next(iter(games().values()))


def find(name: str) -> Game | None:
    """The game with this id or name, in any letter case."""
    if game := games().get(name):
        return game
    folded = fold(name)
    return next((g for g in games().values() if folded in (fold(g.id), fold(g.name))), None)
