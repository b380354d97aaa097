"""Heavy Gear Schnell: a company of cadres, whose units the players name and price."""

from rules.game import Game, Rank, Words
from rules.schnell.cadre import CADRE_COMMANDER, COMPANY_COMMANDER
from rules.schnell.ruleset import SchnellRuleset
from rules.schnell.rulings import RULINGS

GAME = Game(
    id="schnell",
    name="Heavy Gear Schnell",
    summary="Company-sized battles. Name and price your own units, and organize them in cadres.",
    ruleset=SchnellRuleset,
    words=Words(
        points="points",
        force="Company",
        group="Cadre",
        primary="Units",
        support="Support",
        model="Unit",
    ),
    default_limit=500,
    limit_source="Schnell, Organization",
    limit_ruling="points",
    ranks=(
        Rank(COMPANY_COMMANDER, "Company Cdr", "Company Commander"),
        Rank(CADRE_COMMANDER, "Cadre Cdr", "Cadre Commander"),
    ),
    has_support=False,
    rulings=RULINGS,
    notice="Schnell prints no units or points, so the names and prices are the player's own.",
)
