"""Heavy Gear Silhouette Core, at Tactical scale."""

from rules.game import Designer, Game, Option, Words
from rules.silcore.command import COMMANDER, SCENARIO, SECOND, SOURCE
from rules.silcore.ruleset import SilcoreRuleset
from rules.silcore.rulings import RULINGS
from rules.silcore.tables import CHASSIS

__all__ = ["GAME"]

GAME = Game(
    id="silcore",
    name="Silhouette Core",
    summary="Tactical-scale battle forces for North, South and Earth, with crews from Rookie to "
    "Legendary and Gears of your own design.",
    ruleset=SilcoreRuleset,
    words=Words(
        points="TV",
        force="Battle Force",
        group="Combat Group",
        primary="Units",
        support="Support squad",
        ua="Group type",
        model="Unit",
    ),
    default_limit=5000,
    limit_source=SOURCE,
    limit_ruling="limit",
    ranks=(COMMANDER, SECOND),
    options=(
        Option(
            SCENARIO,
            "Agreed scenario",
            help="All players have agreed to a scenario, so every second group need not be Core.",
        ),
    ),
    has_support=False,
    rulings=RULINGS,
    notice="Tactical scale. The scanned book lost its datacards' names, so unit names are "
    "inferred, and figures that it lost are left out.",
    designer=Designer(
        "Custom Gear",
        "Choose a chassis, then its weapons and ammunition. Their Threat Values are added to the "
        "chassis subtotal, and a third of the sum, rounded down, is the Qualified price.",
        CHASSIS,
    ),
)
