"""What a newcomer to Brutality is told."""

from rules.catalogue.game import Guide, Term

GUIDE = Guide(
    terms=(
        Term("CV", "Combat Value", "What a unit, a weapon or a piece of equipment costs."),
        Term("PRO", "Professionalism", "The dice that it rolls to hit. More is better."),
        Term("DOD", "Dodge", "Added to the number that an attacker needs to hit it."),
        Term("ARM", "Armor", "The number that a hit's PEN roll needs to hurt it."),
        Term("HP", "Hit Points", "The damage that it can take."),
        Term("MOV", "Movement", "Squares that it crosses in one Move action."),
        Term(
            "Slots",
            "Equipment slots",
            "Pieces of equipment that it can carry. 1/2 means that one of two is filled.",
        ),
        Term("RNG", "Range", "How far a weapon shoots, in squares."),
        Term(
            "ACC",
            "Accuracy",
            "The roll needed to hit, so lower is better. In brackets: with several shots.",
        ),
        Term("PEN", "Penetration", "The dice that a hit rolls against the target's ARM."),
        Term("DAM", "Damage", "HP lost to a hit that gets through."),
        Term("ROF", "Rate of Fire", "The most shots in one Attack action."),
    ),
    factions={
        "generic": "Everyone picks from one list: a few well-armed experts, or a cheap crowd."
    },
)
