"""South's sub-lists (B25, B30-B32, B35): forces on either side of each rule."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

SRA = table(
    "south",
    "sra",
    {
        "its own units": ("GP: jager co, 3 jager | RC: iguana", 4 * 6 + 10),
        "no allies": ("GP: jager co, 3 jager | RC: north/ferret", 4 * 6 + 5, "unit-unavailable"),
    },
)

MILICIA = table(
    "south",
    "milicia",
    {
        "another type in support": ("GP: jager co, 3 jager | ST: naga", 4 * 6 + 28),
        "the same type in support": (
            "GP: jager co, 3 jager | RC: iguana",
            4 * 6 + 10,
            "faction-rule",
        ),
        "conscripts save 2 an action": ("HT: visigoth co +conscript, visigoth", (36 - 3 * 2) + 36),
        "conscripts cost at least 1": (
            "GP: jager co, 3 jager | CV: caiman +conscript, elan +conscript",
            4 * 6 + (5 - 2 * 2) + (3 - 2),
        ),
        "even when the saving is larger": (
            "IN: infantry-squad co, infantry-squad, medical-caiman +conscript",
            2 * 2 + 1,
        ),
        "the floor comes before upgrades": (
            "IN: infantry-squad co +conscript +south/lizard-rider, 3 infantry-squad",
            1 + 2 + 3 * 2,
        ),
        "a generic conscript": (
            "GP: jager co, 3 jager | GF: generic/generic-fighter +conscript",
            4 * 6 + 15,
            "upgrade-unavailable",
        ),
        "conscripts beside a veteran": (
            "GP: jager co +veteran, 3 jager +conscript",
            6 + 2 + 3 * (6 - 2),
        ),
        "a printed Vet conscript": (
            "HG: gila co, 2 gila, gila +conscript",
            3 * 10 + (10 - 2),
            "veteran",
        ),
        "one veteran squad": ("HG: gila co, 3 gila", 4 * 10),
    },
)

MILICIA_ELITE = table(
    "south",
    "milicia",
    {
        "never elite": ("HG: gila co, 3 gila", 4 * 10, "veteran"),
    },
    elite=True,
)

MK = table(
    "south",
    "mk",
    {
        "the CO's squad is veteran": ("GP +veteran-unit: jager co, 3 jager", 4 * 6),
        "another squad is instead": (
            "GP: jager co, 3 jager; HG: gila cgl, 3 gila",
            4 * 6 + 4 * 10,
            "veteran",
        ),
        "line allies": ("GP +veteran-unit: jager co, 3 jager | RC: nucoal/jerboa", 4 * 6 + 6),
        "other allies": (
            "GP +veteran-unit: jager co, 3 jager | MN: nucoal/lancier",
            4 * 6 + 8,
            "unit-unavailable",
        ),
        "allies not chosen": (
            "GP +veteran-unit: jager co, 3 jager | RC: north/ferret",
            4 * 6 + 5,
            "unit-unavailable",
        ),
        "the CO's MP squad and one more": (
            "MP: iguana-mp co +veteran, 3 iguana-mp; HG: gila cgl, 3 gila",
            4 * 7 + 1 + 4 * 10,
        ),
        "the MP squad that saves most": (
            "MP: cobra-mp co +veteran, 3 cobra-mp; MP: cobra-mp cgl, 3 cobra-mp +veteran",
            8 * 8 + 2 + 3 * 1,
        ),
        "a third veteran squad": (
            "HG: gila co, 3 gila; MP +veteran-unit: cobra-mp cgl, 3 cobra-mp | SF: chameleon",
            4 * 10 + 4 * 8 + 15,
            "veteran",
        ),
        "two veteran squads with no MP": (
            "HG: gila co, 3 gila | SF: chameleon",
            4 * 10 + 15,
            "veteran",
        ),
        "MP grenades at half": (
            "MP +veteran-unit +heavy-grenades +light-explosives: cobra-mp co, 3 cobra-mp",
            4 * 8 + 4 + 1,
        ),
        "MP grenades in support are still half": (
            "HG: gila co, 3 gila | MP +medium-grenades: cobra-mp",
            4 * 10 + 8 + 2,
            "upgrade-unavailable",
        ),
        "other grenades in full": (
            "HG +heavy-grenades +light-explosives: gila co, 3 gila",
            4 * 10 + 8 + 2,
        ),
    },
    allies="nucoal",
)

ESE = table(
    "south",
    "ese",
    {
        "a free XO in each squad": ("LT: hun co, hun xo; LT: hun cgl, hun xo", 4 * 20),
        "two XOs in a squad": ("LT: hun co, 2 hun xo", 3 * 20 + 3, "rank"),
        "the 2iC beside an XO pays": ("LT: hun co, hun xo, hun 2ic", 3 * 20 + 2),
        "a lone 2iC is free": ("LT: hun co, hun 2ic", 2 * 20),
        "no appointee in support": ("LT: hun co, hun | LT: hun xo", 3 * 20 + 3, "rank"),
        "line allies": ("LT: hun co, hun | FS: north/bear", 2 * 20 + 10),
        "other allies": ("LT: hun co, hun | DG: north/leopard", 2 * 20 + 9, "unit-unavailable"),
        "basilisk on a South model": ("LT: hun co +basilisk, hun", 2 * 20),
        "basilisk on an ally": (
            "LT: hun co, hun | FS: north/bear +basilisk",
            2 * 20 + 10,
            "upgrade-unavailable",
        ),
    },
    allies="north",
)

test_cost_and_errors = verdicts_test(SRA, MILICIA, MILICIA_ELITE, MK, ESE)
