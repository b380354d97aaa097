"""Heavy Gear Silhouette Core, at Melee scale: a band of characters, one figure each."""

from rules.catalogue.game import Designer, Game, Option, Words
from rules.games.silcore_melee.data import AGREED, COMMANDER, CUSTOM, MORALE, SURPRISE
from rules.games.silcore_melee.guide import GUIDE
from rules.games.silcore_melee.ruleset import MeleeRuleset
from rules.games.silcore_melee.rulings import RULINGS, SOURCES

__all__ = ["GAME"]

GAME = Game(
    id="silcore-melee",
    name="Silhouette Core Melee",
    summary="Firefights on foot, in 25 to 28 mm. Take characters from the book's cards, or make "
    "your own from attributes, skills, perks and kit.",
    edition="3rd edition Miniature Rules",
    year=2005,
    battle_size="About 10 figures a side",
    scale="Melee",
    scale_of="silcore",
    guide=GUIDE,
    ruleset=MeleeRuleset,
    words=Words(force="Band", group="Group", primary="Figures", support="Support", model="Figure"),
    default_limit=1000,
    limit_source=SOURCES["limit"],
    limit_ruling="limit",
    ranks=(COMMANDER,),
    options=(
        Option(
            AGREED,
            "Agreed extras",
            help="All players allow optional equipment, cyberwear and abilities, and any number "
            "of weapons.",
            by_agreement=True,
        ),
        Option(
            MORALE,
            "Morale rules",
            help="GRELs, and characters that are immune to morale, cost half as much again.",
            by_agreement=True,
        ),
        Option(
            SURPRISE,
            "Surprise attack",
            help="A surprise or night attack, in which Light Sleeper and Heavy Sleeper are priced.",
            by_agreement=True,
        ),
    ),
    has_groups=False,
    has_support=False,
    rulings=RULINGS,
    notice="Melee TV is not Tactical TV. Figures that the scanned book lost are left blank.",
    designer=Designer(
        "Custom Character",
        "Set attributes and skills, then add perks, flaws, weapons and kit.",
        CUSTOM,
        live=("BOD", "AWR", "SPI", "MD", "DT", "Shock", "Move"),
    ),
)
