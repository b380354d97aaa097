"""What a newcomer to Silhouette Core is told."""

from rules.catalogue.game import Guide, Term

_TERMS = (
    Term("TV", "Threat Value", "What a unit or an upgrade costs. A better crew multiplies it."),
    Term("Combat Group", "Combat Group", "A few units that fight together."),
    Term(
        "Group type",
        "Group type",
        "What kind of combat group it is. It sets the units, crews and upgrades on offer.",
    ),
    Term(
        "Class", "Class", "The unit's role, which decides the places that it can fill in a group."
    ),
    Term("Size", "Size", "Its mass, which matters in ramming and other physical attacks."),
    Term(
        "Armor",
        "Armor",
        "The damage needed for a light hit, a heavy hit and an overkill, in that order.",
    ),
    Term(
        "Move",
        "Movement",
        "Its movement points at combat speed and at top speed, for each way that it moves.",
    ),
    Term("Man", "Maneuver", "Added to its Piloting rolls, defense included."),
    Term("FireCon", "Fire Control", "Added to all its attack rolls."),
    Term("Sens", "Sensors", "The quality of its sensors, then their range in kilometers."),
    Term("Com", "Communications", "The quality of its radios, then their range in kilometers."),
    Term("Crew", "Crew", "How many people operate it. A bigger crew has more actions."),
    Term("Actions", "Actions", "What it can do in a round without a penalty."),
    Term("Leadership", "Leadership", "What a commander rolls for initiative and Command Points."),
    Term("Stamina", "Stamina", "The damage that one trooper can take, before armor is added."),
    Term("Enc", "Encumbrance", "The penalty that infantry below Veteran take for their armor."),
    Term("Range", "Range", "Where a weapon's short, medium, long and extreme range bands end."),
    Term(
        "Dam",
        "Damage Multiplier",
        "Multiplied by the margin by which an attack hit, to give its damage.",
    ),
    Term("Acc", "Accuracy", "Added to attack rolls with this weapon."),
    Term(
        "RoF",
        "Rate of Fire",
        "A bonus for bursts, or for spreading fire over several targets or an area.",
    ),
    Term(
        "Arc",
        "Fire arc",
        "Where it can aim: F forward, FF fixed forward, L left, Rt right, Rr rear, T all round.",
    ),
    Term("Ammo", "Ammunition", "Rounds carried. Count 5 or fewer; more only by an optional rule."),
)

GUIDE = Guide(
    terms=_TERMS,
    factions={
        "north": "Hunters, Jaguars and Grizzlies, with tanks and infantry. Built on Core groups.",
        "south": "Jägers, Mambas and Cobras, with tanks and infantry. Built on Core groups.",
        "earth": "Hovertanks, Battle Frames and GRELs, in one kind of group and in any order.",
    },
)
