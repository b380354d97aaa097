"""Heavy Gear Blitz Brigands: its own force construction, on the Blitz Beta model tables."""

from rules.brigands.borrowing import borrow
from rules.brigands.ranks import RANKS
from rules.brigands.ruleset import BrigandsRuleset
from rules.brigands.rulings import RULINGS
from rules.game import Game, Words

GAME = Game(
    id="brigands",
    name="Heavy Gear Blitz Brigands",
    summary="A streamlined fan edition of Blitz, with smaller units and any number of veterans.",
    ruleset=BrigandsRuleset,
    words=Words(group="Combat Group"),
    default_limit=100,
    limit_source="Brigands 10.2",
    limit_ruling="cost",
    ranks=RANKS,
    rulings=RULINGS,
    notice="Beta models at Beta TV. Brigands prints no model list, so this uses Blitz Beta's.",
    borrows="blitz-beta",
    borrow=borrow,
)
