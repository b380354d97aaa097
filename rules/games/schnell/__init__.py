"""Heavy Gear Schnell: a company of cadres, whose units the players name and price."""

from rules.catalogue.game import Game, Rank, Words
from rules.games.schnell.data import CADRE_COMMANDER, COMPANY_COMMANDER
from rules.games.schnell.guide import GUIDE
from rules.games.schnell.ruleset import SchnellRuleset
from rules.games.schnell.rulings import RULINGS

GAME = Game(
    id="schnell",
    name="Heavy Gear Schnell",
    summary="Company-sized battles. Name and price your own units, and organize them in cadres.",
    edition="Fan rules",
    battle_size="A company a side, in several cadres",
    guide=GUIDE,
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
        Rank(
            COMPANY_COMMANDER,
            "Company Cdr",
            "Company Commander",
            "Heads the company, extends a nearby cadre's command net, and replaces lost leaders.",
        ),
        Rank(
            CADRE_COMMANDER,
            "Cadre Cdr",
            "Cadre Commander",
            "Keeps the units of one cadre in command.",
        ),
    ),
    has_support=False,
    rulings=RULINGS,
    notice="Schnell prints no units or points, so the names and prices are the player's own.",
)
