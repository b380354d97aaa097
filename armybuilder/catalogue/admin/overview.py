"""The state of every game's draft, worked out once for a page."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest

from armybuilder.catalogue import drafts, versions
from armybuilder.catalogue.changes import Change, compare
from armybuilder.catalogue.conflicts import OpenConflict, open_conflicts
from armybuilder.catalogue.models import Head, Shipment
from rules.catalogue.game import Game
from rules.catalogue.records import CatalogueData
from rules.registry import games


class GameState:
    def __init__(self, game: Game, version: str, problem: str) -> None:
        self.game, self.version = game, version
        # Why the shipped fixtures couldn't be merged.
        self.problem = problem

    @cached_property
    def published(self) -> CatalogueData:
        return versions.own_data(self.game, self.version)

    @cached_property
    def draft(self) -> CatalogueData:
        return drafts.read(self.game)

    @cached_property
    def whole(self) -> CatalogueData:
        """The draft after the records that it borrows."""
        return versions.borrowed_data(self.game) + self.draft

    @cached_property
    def changes(self) -> list[Change]:
        return compare(self.game, self.published, self.draft)

    @cached_property
    def conflicts(self) -> list[OpenConflict]:
        return open_conflicts(self.game, self.draft)


def game_states(request: HttpRequest) -> dict[str, GameState]:
    """Every game that is loaded, by id."""
    kept: dict[str, Any] = vars(request)
    if "game_states" not in kept:
        current = dict(Head.objects.values_list("game", "version"))
        problems = dict(Shipment.objects.values_list("game", "problem"))
        kept["game_states"] = {
            game.id: GameState(game, current[game.id], problems.get(game.id, ""))
            for game in games().values()
            if game.id in current
        }
    states: dict[str, GameState] = kept["game_states"]
    return states
