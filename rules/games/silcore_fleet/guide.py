"""What a newcomer to the Fleet scale is told."""

from rules.catalogue.game import Guide, Term

_ARMOR = "The damage needed for a light hit, a heavy hit and an overkill"

_TERMS = (
    Term("TV", "Threat Value", "What a unit costs. Its experience multiplies it."),
    Term("Fleet", "Fleet", "A player's whole force, with or without landships."),
    Term("Group", "Group", "Units that act together: a squadron of stands, landships, or both."),
    Term("Landship", "Landship", "A hovering warship, whose systems take damage one by one."),
    Term("Stand", "Stand", "One base that stands for a whole squad. The book calls it a squad."),
    Term(
        "Escort",
        "Escort",
        "A Tornado, Storm, Caesar or Alexander. Their number sets how many larger ships you may "
        "have.",
    ),
    Term(
        "Type",
        "Type",
        "A unit is a landship, a ground stand or an air stand. A weapon is P (guns), M (missiles) "
        "or E (lasers), which no rule uses.",
    ),
    Term("Skill", "Skill", "The dice that it rolls for every test: 2 for a Regular unit."),
    Term("Size", "Size", "How big it is, in Fleet Size Points."),
    Term("Actions", "Actions", "What it can do in a round. A landship loses them with its Crew."),
    Term(
        "Move",
        "Movement",
        "How it moves, and its movement points. An aircraft's least move is in brackets.",
    ),
    Term("Man", "Maneuver", "Added to its defense rolls. It also sets a landship's free turn."),
    Term("EWar", "Electronic warfare", "Added to jamming and masking tests, then the range."),
    Term("Electronics", "Electronics", "The rating of its sensors and radios, then their range."),
    Term("Threshold", "Damage Threshold", "The damage that costs a stand one of its members."),
    Term("Members", "Members", "The vehicles or troopers of a stand, with a damage box each."),
    Term("Hull armor", "Main Hull armor", f"{_ARMOR} on its crew, electronics or bays."),
    Term("Movement armor", "Movement armor", f"{_ARMOR} on its Main Drive or Maneuver."),
    Term("Weapons armor", "Weapons armor", f"{_ARMOR} on one of its weapons."),
    Term("Sinks", "Damage sinks", "Boxes that are marked first, and to no effect."),
    Term("Arc", "Fire arc", "Where it can aim: F forward, L left, R right, Rr rear, T all round."),
    Term("Acc", "Accuracy", "Added to attack rolls, with a figure for each range band."),
    Term("Range", "Range", "The inches at which each band ends. A third band is indirect fire."),
    Term("DM", "Damage Multiplier", "Multiplied by the margin of a hit, to give its damage."),
    Term("ROF", "Rate of Fire", "A bonus for bursts. Against a stand, it kills more members."),
)

GUIDE = Guide(
    terms=_TERMS,
    factions={
        "north": "Typhoons and Vortex carriers, screened by Tornados and Storms, with stands.",
        "south": "Empereurs and Khan carriers, screened by Caesars and Alexanders, with stands.",
        "earth": "No landships: stands of Frames, hovertanks and GRELs, which you name and price.",
    },
)
