"""Heavy Gear Blitz, Beta Rules.

A force is checked in phases: `library` compiles the catalogue, `plan` flattens one faction and
sub-list, `fielding` and `squad` work out each model and squad, and `checks` judge the result.
`marks`, `schema`, `profile` and `armoury` read stat lines and hold no construction rule.
"""

from rules.blitz.ruleset import BlitzRules
from rules.blitz.rulings import RULINGS
from rules.game import Game, Option, Rank, Words

GAME = Game(
    id="blitz-beta",
    name="Heavy Gear Blitz Beta",
    summary="Company-sized battles between combat groups of Gears, tanks and infantry.",
    ruleset=BlitzRules,
    words=Words(),
    default_limit=150,
    limit_source="Beta Rules A.2.0",
    limit_ruling="B1",
    ranks=(
        Rank("co", "CO", "Commanding Officer"),
        Rank("cgl", "CGL", "Combat Group Leader"),
        Rank("xo", "XO", "Executive Officer"),
        Rank("2ic", "2iC", "Second in Command"),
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
)

__all__ = ["GAME"]
