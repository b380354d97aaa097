"""Heavy Gear Blitz Brigands: its own force construction, on the Blitz Beta model tables."""

from rules.catalogue.game import Game, Words
from rules.games.blitz_common.mismatches import mismatches
from rules.games.brigands.data.adapting import adapt
from rules.games.brigands.data.borrowing import borrow
from rules.games.brigands.guide import GUIDE
from rules.games.brigands.ranks import RANKS
from rules.games.brigands.ruleset import BrigandsRuleset
from rules.games.brigands.rulings import RULINGS

GAME = Game(
    id="brigands",
    name="Heavy Gear Blitz Brigands",
    summary="A streamlined fan edition of Blitz, with smaller units and any number of veterans.",
    edition="Fan rules, version 2.0",
    year=2018,
    battle_size="About 8 to 15 models a side",
    guide=GUIDE,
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
    adapt=adapt,
    mismatches=mismatches,
)
