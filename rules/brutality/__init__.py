"""Brutality: one Squad of units, each armed and equipped on its own."""

from rules.brutality.ruleset import BrutalityRuleset
from rules.brutality.rulings import RULINGS
from rules.game import Game, Words

GAME = Game(
    id="brutality",
    name="Brutality",
    summary="A skirmish on graph paper. Pick a handful of soldiers, then arm and equip each one.",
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
