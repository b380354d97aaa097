"""The ranks and their prices (10.5)."""

from rules.catalogue.game import Rank

CO, CGL, XO, SECOND = "co", "cgl", "xo", "2ic"
LEADERS = (CO, CGL)

RANKS = (
    Rank(
        CO,
        "FOC",
        "Force Commander",
        "Leads one Combat Group, rolls Initiative, and can give any group a reroll. One, free.",
    ),
    Rank(
        CGL,
        "CGL",
        "Combat Group Leader",
        "Spends Command Points on its group's orders and rerolls. One in each group, free.",
    ),
    Rank(
        XO,
        "XO",
        "Executive Officer",
        "Next in line to be Force Commander. Optional; one in a force.",
    ),
    Rank(
        SECOND,
        "2iC",
        "Second-in-Command",
        "Takes over the group if its leader is destroyed. Optional; one in a Primary Unit.",
    ),
)
TITLES = {rank.id: rank.name for rank in RANKS}
PRICES = {XO: 3, SECOND: 2}
