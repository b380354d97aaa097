"""What a newcomer to Brigands is told."""

from rules.catalogue.game import Guide, Term
from rules.games.blitz_common.change_summary import change_summary
from rules.games.blitz_common.guide import FACTIONS, TERMS
from rules.games.blitz_common.ua_limits import parse_limit

# These stand in for Beta's terms of the same code.
_TERMS = (
    Term("EW", "Electronic Warfare", "Beta's figure. Brigands has no such skill, so ignore it."),
    Term("GUN", "Gunnery", "Lower is better. Beating the target's PILOT adds a die to a shot."),
    Term(
        "PILOT",
        "Piloting",
        "Lower is better. Beating the enemy's GUN, or its PILOT in melee, adds a die.",
    ),
    Term("Category", "Weapon category", "Ballistic, Advanced, Missile, Indirect or Melee."),
    Term("CMD", "Commanders only", "Beside a UA, it keeps a model or an upgrade for commanders."),
    Term("Initiative", "Initiative", "Added to the roll for who goes first in a round."),
    Term("CP", "Command Points", "What a commander spends on orders and rerolls in a round."),
)


def _limit(printed: str) -> str:
    mark = parse_limit(printed)
    many = "Any number" if mark.numbered and mark.most is None else "Up to 2"
    return f"{many} in a unit{', as commanders only' if mark.commander else ''}."


GUIDE = Guide(
    terms=tuple({term.code: term for term in TERMS + _TERMS if term.code != "Mode"}.values()),
    limits=_limit,
    factions=FACTIONS,
    changes=change_summary,
)
