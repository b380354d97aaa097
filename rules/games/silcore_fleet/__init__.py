"""Heavy Gear Silhouette Core, at Fleet scale: landships, and stands that are each a whole squad."""

from rules.catalogue.game import Game, Option, Words
from rules.games.silcore_fleet.checks.command import COMMANDER, SECOND
from rules.games.silcore_fleet.checks.organization import AGREED
from rules.games.silcore_fleet.data import mismatches
from rules.games.silcore_fleet.guide import GUIDE
from rules.games.silcore_fleet.ruleset import FleetRuleset
from rules.games.silcore_fleet.rulings import RULINGS, SOURCES

__all__ = ["GAME"]

GAME = Game(
    id="silcore-fleet",
    name="Silhouette Core Fleet",
    summary="Landships with their escorts, and squadrons of stands that are each a whole squad of "
    "Gears, tanks, infantry or aircraft.",
    edition="3rd edition Miniature Rules",
    year=2005,
    battle_size="Landships and several squadrons a side",
    scale="Fleet",
    scale_of="silcore",
    guide=GUIDE,
    ruleset=FleetRuleset,
    words=Words(
        points="TV", force="Fleet", group="Group", primary="Units", support="Support", model="Unit"
    ),
    default_limit=5000,
    limit_source=SOURCES["limit"],
    limit_ruling="limit",
    ranks=(COMMANDER, SECOND),
    options=(
        Option(
            AGREED,
            "Agreed organization",
            help="All players have agreed to set aside the limits on each class of landship.",
            by_agreement=True,
        ),
    ),
    has_support=False,
    rulings=RULINGS,
    notice="The scanned book lost the TV of every landship but the Caesar, so those prices are the "
    "player's own. Other figures that it lost are left out, and bays aren't checked.",
    mismatches=mismatches,
)
