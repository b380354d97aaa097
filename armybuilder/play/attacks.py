"""The odds between a game's own models and its opponent's."""

from collections.abc import Mapping
from typing import Any

from armybuilder.forces.checking import pinned_ruleset
from armybuilder.play import games
from armybuilder.play.models import PlayedGame
from rules import registry
from rules.combat.attack import combat_of
from rules.document.decoding import decode_stored
from rules.document.errors import UnreadableError
from rules.play.odds import Answer, answer


def odds(game: PlayedGame, asked: Mapping[str, Any]) -> Answer:
    """`asked` names the `opponent`, and if the attacker is `theirs`. Raises UnreadableError."""
    opponent = games.find_opponent(game, asked.get("opponent", ""))
    if not opponent:
        raise UnreadableError.at("/opponent", "Add the opponent's list first.")
    tables = [decode_stored(game.table), decode_stored(opponent.table)]
    attacking, defending = reversed(tables) if asked.get("theirs") == "true" else tables
    rules = registry.games()[attacking["game"]]
    # Either list may be pinned to a catalogue that is too old for odds.
    combat_of(pinned_ruleset(rules, defending["catalogue"]))
    return answer(pinned_ruleset(rules, attacking["catalogue"]), attacking, defending, asked)
