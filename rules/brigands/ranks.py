"""The ranks and their prices (10.5)."""

from rules.game import Rank

CO, CGL, XO, SECOND = "co", "cgl", "xo", "2ic"
LEADERS = (CO, CGL)

RANKS = (
    Rank(CO, "FOC", "Force Commander"),
    Rank(CGL, "CGL", "Combat Group Leader"),
    Rank(XO, "XO", "Executive Officer"),
    Rank(SECOND, "2iC", "Second-in-Command"),
)
TITLES = {rank.id: rank.name for rank in RANKS}
PRICES = {XO: 3, SECOND: 2}
