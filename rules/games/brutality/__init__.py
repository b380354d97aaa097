"""Brutality: one Squad of units, each armed and equipped on its own."""

from rules.catalogue.game import Game, Words
from rules.games.brutality.guide import GUIDE
from rules.games.brutality.ruleset import BrutalityRuleset
from rules.games.brutality.rulings import RULINGS

GAME = Game(
    id="brutality",
    name="Brutality",
    summary="A skirmish on graph paper. Pick a handful of soldiers, then arm and equip each one.",
    edition="Standalone rules",
    battle_size="One small squad a side, for 1 to 2 hours",
    guide=GUIDE,
    ruleset=BrutalityRuleset,
    words=Words(points="CV", force="Squad", group="Squad", primary="Units", model="Unit"),
    default_limit=100,
    limit_source="Brutality 4.2",
    limit_ruling="cost",
    has_groups=False,
    has_support=False,
    rulings=RULINGS,
    secrecy_notice="Secret equipment is neither shown nor counted here, if the Squad has any.",
)
