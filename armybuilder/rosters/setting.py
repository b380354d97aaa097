"""Which game, catalogue and faction a roster is read against."""

from collections.abc import Callable

from rules.game import Game, Ruleset
from rules.names import quoted

# Gives a game's current Ruleset for the version "", and raises LookupError for an unknown one.
Rulesets = Callable[[Game, str], Ruleset]


def pinned(rulesets: Rulesets, game: Game, version: str) -> tuple[Ruleset, tuple[str, ...]]:
    """That version's Ruleset; if it is unknown, the current one and a warning."""
    if version:
        try:
            return rulesets(game, version), ()
        except LookupError:
            warning = f"Catalogue {quoted(version)} is unknown here, so the current one is used."
            return rulesets(game, ""), (warning,)
    return rulesets(game, ""), ()
