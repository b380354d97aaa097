"""What both Blitz games tell a newcomer: the headings of a stat line, and the factions."""

from rules.catalogue.game import Term

TERMS = (
    Term(
        "TV",
        "Threat Value",
        "What a model or an upgrade costs. Players agree on a limit, and each spends up to it.",
    ),
    Term(
        "UA",
        "Unit Availability",
        "A unit's role, such as GP (General Purpose). Every model in a unit must list its UA.",
    ),
    Term(
        "MR",
        "Movement Rating",
        "Inches in one move, and how: W walks, G rolls, H hovers, I is infantry, F flies, V is a "
        "VTOL.",
    ),
    Term(
        "AR",
        "Armor Rating",
        "How hard it is to damage. Higher is better; compare it with a weapon's PEN.",
    ),
    Term(
        "DC",
        "Damage Capacity",
        "Damage that it can take. At 4/2, four points cripple it and two more destroy it.",
    ),
    Term(
        "ACT",
        "Actions",
        "What it can do in a round, such as attack. A unit's size is counted in actions.",
    ),
    Term("GUN", "Gunnery", "Its skill at shooting. Lower is better: 3+ beats 4+."),
    Term(
        "PILOT",
        "Piloting",
        "Its skill at dodging attacks and fighting in melee. Lower is better: 3+ beats 4+.",
    ),
    Term(
        "EW",
        "Electronic Warfare",
        "Its skill at spotting, jamming and signalling. Lower is better: 4+ beats 6+.",
    ),
    Term(
        "Type",
        "Model type",
        "Gear (a piloted walker), Strider (a bigger one), Vehicle, Infantry or Fortification.",
    ),
    Term("Height", "Height", "How tall it counts as, for line of sight and cover."),
    Term(
        "Range",
        "Range",
        'A weapon at 6-18/36" is at its best from 6" to 18", and can fire out to 36".',
    ),
    Term(
        "PEN",
        "Penetration",
        "How hard a weapon hits. Higher is better; it is set against the target's AR.",
    ),
    Term("Mode", "Weapon type", "Ballistic, Beam, Missile, Indirect Fire or Melee."),
    Term("Combat Group", "Combat Group", "A Primary Unit, with its Support Unit if it has one."),
    Term(
        "Primary Unit",
        "Primary Unit",
        "The main body of a combat group: models that share a UA, under one leader.",
    ),
    Term(
        "Support Unit",
        "Support Unit",
        "A smaller, optional unit attached to a Primary Unit. Its UA may be different.",
    ),
)

FACTIONS = {
    "north": "Dependable Gears for every job, with fire support and tanks. A good first army.",
    "south": "Cheap line troopers and sharp elite Gears, with a wide choice of striders and tanks.",
    "peace-river": "Well-equipped Gears that favor electronic warfare, with striders behind.",
    "nucoal": "Fast hover Gears and hovertanks, with desert infantry. It gets there first.",
    "black-talon": "A few costly, stealthy veterans. Each is dangerous, and every loss hurts.",
    "cef": "Earth's invasion army: fast hovertanks, hovering Frames and GREL supersoldiers.",
    "caprice": "Many-legged Mounts that climb anywhere and carry heavy guns to the high ground.",
    "utopia": "A few piloted Armigers lead swarms of cheap N-KIDU automatons.",
    "eden": "Small, cheap Golems, fielded in numbers. The shortest model list to learn.",
}
