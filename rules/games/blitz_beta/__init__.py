"""Heavy Gear Blitz, Beta Rules.

`sublists` and `data` compile the catalogue and the rules that bind a force, `fielding` works out
each model and squad, and `checks` judge the result. Released parameters and attributes fix a few
short words: `library` is the CompiledCatalogue, `plan` the ForceRules, `depot` the ModelCache,
`chassis` a CompiledUnit, `kit` a CompiledUpgrade, and `mark` the UaLimit printed beside a UA.
"""

from rules.catalogue.game import Game, Option, Rank, Words
from rules.games.blitz_beta.guide import GUIDE
from rules.games.blitz_beta.ruleset import BlitzRuleset
from rules.games.blitz_beta.rulings import RULINGS
from rules.games.blitz_common.mismatches import mismatches

GAME = Game(
    id="blitz-beta",
    name="Heavy Gear Blitz Beta",
    summary="Company-sized battles between combat groups of Gears, tanks and infantry.",
    edition="Beta Rules",
    year=2014,
    battle_size="About 10 to 20 models a side",
    guide=GUIDE,
    ruleset=BlitzRuleset,
    words=Words(),
    default_limit=150,
    limit_source="Beta Rules A.2.0",
    limit_ruling="B1",
    ranks=(
        Rank(
            "co",
            "CO",
            "Commanding Officer",
            "Leads one combat group and commands the whole force. Every force has one, free.",
        ),
        Rank(
            "cgl",
            "CGL",
            "Combat Group Leader",
            "Gives orders to one combat group. Each Primary Unit has one, free.",
        ),
        Rank(
            "xo",
            "XO",
            "Executive Officer",
            "Takes over the force if the CO is destroyed. Optional; one in a force.",
        ),
        Rank(
            "2ic",
            "2iC",
            "Second in Command",
            "Takes over the group if its leader is destroyed. Optional; one in a Primary Unit.",
        ),
    ),
    options=(
        Option(
            "elite",
            "Elite force",
            help="Any number of veteran units, but every model must be a veteran.",
        ),
        Option("allies", "Allies", "faction", "The faction that may supply whole allied units."),
    ),
    rulings=RULINGS,
    mismatches=mismatches,
)

__all__ = ["GAME"]
