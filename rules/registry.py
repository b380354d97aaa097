"""The games. A new one takes a package in `rules/games/`, a `fixtures/` folder and a line here."""

from functools import cache
from importlib import import_module

from rules.catalogue.game import Game
from rules.catalogue.names import fold

# Each package has a `GAME`. The first is the default, and a game follows any that it borrows from
# or is a scale of.
PACKAGES = (
    "rules.games.blitz_beta",
    "rules.games.brigands",
    "rules.games.schnell",
    "rules.games.silcore",
    "rules.games.silcore_melee",
    "rules.games.silcore_fleet",
    "rules.games.brutality",
)


@cache
def games() -> dict[str, Game]:
    found: list[Game] = [import_module(package).GAME for package in PACKAGES]
    return {game.id: game for game in found}


def by_book() -> dict[Game, list[Game]]:
    """Each game that is listed in its own right, with its scales, of which it is the first."""
    found = games().values()
    return {
        game: [each for each in found if game.id in (each.id, each.scale_of)]
        for game in found
        if not game.scale_of
    }


def default() -> Game:
    return next(iter(games().values()))


def find(name: str) -> Game | None:
    """The game with this id or name, in any letter case."""
    if game := games().get(name):
        return game
    folded = fold(name)
    return next((g for g in games().values() if folded in (fold(g.id), fold(g.name))), None)
