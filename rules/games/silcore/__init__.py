"""Heavy Gear Silhouette Core, at Tactical scale."""

from rules.catalogue.game import Designer, Game, Option, Words
from rules.games.silcore.cautions import mismatches
from rules.games.silcore.checks.command import COMMANDER, SCENARIO, SECOND, SOURCE
from rules.games.silcore.checks.optional import OPTIONS
from rules.games.silcore.data.catalogue import CHASSIS
from rules.games.silcore.guide import GUIDE
from rules.games.silcore.ruleset import SilcoreRuleset
from rules.games.silcore.rulings import RULINGS

__all__ = ["GAME"]

GAME = Game(
    id="silcore",
    name="Silhouette Core",
    summary="Tactical-scale battle forces for North, South and Earth, with crews from Rookie to "
    "Legendary and Gears of your own design.",
    edition="3rd edition Miniature Rules",
    year=2005,
    battle_size="A few combat groups a side",
    scale="Tactical",
    guide=GUIDE,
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
            by_agreement=True,
        ),
        *OPTIONS.values(),
    ),
    has_support=False,
    rulings=RULINGS,
    notice="Tactical scale. The scanned book lost its datacards' names, so unit names are "
    "inferred, and figures that it lost are left out.",
    designer=Designer(
        "Custom Gear",
        "Choose a chassis, then its weapons, ammunition and any dueling perks. Their Threat Values "
        "are added to the chassis subtotal, and a third of the sum, rounded down, is the Qualified "
        "price.",
        CHASSIS,
    ),
    mismatches=mismatches,
)
