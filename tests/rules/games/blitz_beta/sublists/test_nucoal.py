"""NuCoal's sub-lists (B36-B42): forces on either side of each rule."""

from tests.rules.games.blitz_beta.sublists.shorthand import table, verdicts_test

HAPF = table(
    "nucoal",
    "hapf",
    {
        "two actions each": ("CV: sampson co, 3 sampson | GP: chasseur", 4 * 8 + 6),
        "one action in primary": (
            "HV: fusilier co, fusilier, chasseur",
            2 * 18 + 6,
            "faction-rule",
        ),
        "a ground vehicle in support": ("ST: hussar co, 2 hussar | HT: voltigeur", 3 * 24 + 28),
        "a ground vehicle in primary": ("HT: voltigeur co, voltigeur", 2 * 28, "faction-rule"),
        "line allies": ("SK: south/drake co, south/drake", 2 * 25),
        "South beside NuCoal in another UA": ("HV: south/hetairoi co, fusilier", 26 + 18),
        "South alone in another UA": (
            "HV: south/hetairoi co, south/hetairoi",
            2 * 26,
            "unit-unavailable",
        ),
    },
)

PAK = table(
    "nucoal",
    "pak",
    {
        "a hover vehicle as CO": ("HV: fusilier co, fusilier, chasseur", 2 * 18 + 6),
        "a hover gear as CO": ("HV: chasseur co, 2 fusilier", 6 + 2 * 18, "faction-rule"),
        "North and South apart": (
            "HV: fusilier co, fusilier | GP: north/hunter; GP: south/jager cgl, 3 south/jager",
            2 * 18 + 6 + 4 * 6,
        ),
        "North and South mixed": (
            "HV: fusilier co, fusilier | GP: north/hunter, south/jager",
            2 * 18 + 6 + 6,
            "composition",
        ),
        "CEF tanks and carriers": ("MT: cef/mht-68 co, cef/mht-68 | CV: cef/hpc-64", 2 * 28 + 8),
        "CEF frames": (
            "MT: cef/mht-68 co, cef/mht-68 | RC: cef/f6-16-frame",
            2 * 28 + 8,
            "unit-unavailable",
        ),
        "one squad of HC-3As": ("RC: cef/hc-3a co, 3 cef/hc-3a | RC: jerboa", 4 * 9 + 6),
        "two squads of HC-3As": (
            "RC: cef/hc-3a co, 3 cef/hc-3a | RC: cef/hc-3a",
            5 * 9,
            "faction-rule",
        ),
        "a generic model beside an HC-3A": (
            "HV: fusilier co, fusilier; GP: north/hunter cgl, 3 north/hunter"
            " | RC: cef/hc-3a, generic/bunker",
            2 * 18 + 4 * 6 + 9 + 5,
            "faction-rule",
        ),
        "an MHT-72 in a veteran squad": (
            "MT +veteran-unit: cef/mht-68 co, cef/mht-72-aa-pack",
            28 + 30,
        ),
        "an MHT-72 in a plain squad": ("MT: cef/mht-68 co, cef/mht-72-aa-pack", 28 + 30, "veteran"),
    },
)

LP = table(
    "nucoal",
    "lp",
    {
        "Southern tanks": ("HT: south/visigoth co, south/visigoth | LT: south/hun", 2 * 36 + 20),
        "Southern line allies": ("GP: chasseur co, 3 chasseur | FS: south/python", 4 * 6 + 11),
        "Southern hover tanks": (
            "GP: chasseur co, 3 chasseur | HV: south/hetairoi",
            4 * 6 + 26,
            "unit-unavailable",
        ),
        "mixed tanks": ("HT: south/visigoth co, voltigeur", 36 + 28, "composition"),
    },
)

FN = table(
    "nucoal",
    "fn",
    {
        "a licensed Ferret": ("RC: jerboa co, 2 jerboa, north/wild-ferret", 3 * 6 + 7),
        "a Cheetah": ("RC: jerboa co, 2 jerboa, north/cheetah", 3 * 6 + 9, "unit-unavailable"),
        "a licensed Sidewinder": (
            "GP: south/sidewinder co +south/razorfang-sidewinder, 3 chasseur",
            8 + 1 + 3 * 6,
        ),
        "a Jager": ("GP: south/jager co, 3 chasseur", 6 + 3 * 6, "unit-unavailable"),
        "a test pilot in support": (
            "SF: espion co, 3 espion | RC: jerboa +veteran +ace-gunner, jerboa",
            4 * 12 + 2 * 6 + 2 + 2,
        ),
        "two test pilots in support": (
            "GP: chasseur co, 3 chasseur | RC: 2 jerboa +veteran",
            4 * 6 + 2 * (6 + 2),
            "veteran",
        ),
    },
)

PG = table(
    "nucoal",
    "pg",
    {
        "Northern line allies": ("GP: chasseur co, 3 chasseur | RC: north/ferret", 4 * 6 + 5),
        "Southern line allies": (
            "GP: chasseur co, 3 chasseur | RC: south/iguana",
            4 * 6 + 10,
            "unit-unavailable",
        ),
        "an uplink on a commander": (
            "SK: cuirassier co +satellite-uplink, 3 cuirassier",
            4 * 10 + 1,
        ),
        "an uplink on a trooper": (
            "SK: cuirassier co, cuirassier +satellite-uplink, 2 cuirassier",
            4 * 10 + 1,
            "commander-only",
        ),
        "an uplink beside a printed one": (
            "RC: jerboa-sentry co +satellite-uplink, 3 jerboa",
            8 + 1 + 3 * 6,
            "upgrade-unavailable",
        ),
        "an uplink beside an upgrade's": (
            "SK: cuirassier co +satellite-uplink +nucoal/cuirassier-cv, 3 cuirassier",
            4 * 10 + 1 + 1,
            "upgrade-unavailable",
        ),
    },
)

EN = table(
    "nucoal",
    "en",
    {
        "the chosen allies": ("GP: chasseur co, 3 chasseur | RC: south/iguana", 4 * 6 + 10),
        "the others": (
            "GP: chasseur co, 3 chasseur | RC: north/ferret",
            4 * 6 + 5,
            "unit-unavailable",
        ),
    },
    allies="south",
)

EN_NOT_ON_OFFER = table(
    "nucoal",
    "en",
    {
        "allies not on offer": ("GP: chasseur co, 3 chasseur", 4 * 6, "faction-rule"),
    },
    allies="peace-river",
)

KADA = table(
    "nucoal",
    "kada",
    {
        "a commander's duelist upgrade": ("GP: chasseur co +duelist-link, 3 chasseur", 4 * 6 + 1),
        "a trooper's": (
            "GP: chasseur co, chasseur +duelist-link, 2 chasseur",
            4 * 6 + 1,
            "upgrade-unavailable",
        ),
        "a commander with no melee weapon": (
            "HV: fusilier co +duelist-link +duelist-reach, fusilier",
            2 * 18 + 1,
        ),
        "a commander's shield and link": (
            "GP: chasseur co +duelist-link +duelist-shield, 3 chasseur",
            4 * 6 + 1 + 1,
            "upgrade-limit",
        ),
        "a commander marked as a duelist": ("GP: chasseur co +duelist, 3 chasseur", 4 * 6),
        "is not the one Strider duelist": (
            "ST: hussar co +duelist, hussar | ST: hussar +duelist +veteran",
            3 * 24 + 2 * 2,
        ),
        "and may not be foreign": (
            "SK: north/kodiak co +duelist, north/kodiak xo +duelist",
            2 * 18 + 3,
            "unit-unavailable",
        ),
        "two foreign duelists": (
            "HV: fusilier co, fusilier | HG: south/gila +duelist; "
            "HV: fusilier cgl, fusilier | TR: peace-river/pitbull +duelist +veteran",
            4 * 18 + 10 + 6 + 2,
        ),
        "a foreigner who is no duelist": (
            "HV: fusilier co, fusilier | HG: south/gila",
            2 * 18 + 10,
            "unit-unavailable",
        ),
        "a CEF duelist": (
            "HV: fusilier co, fusilier | IF: cef/f6-16-frame +duelist +veteran",
            2 * 18 + 8 + 2,
            "unit-unavailable",
        ),
        "a Strider duelist": (
            "HV: fusilier co, fusilier | ST: north/mammoth +duelist +veteran",
            2 * 18 + 28 + 4,
        ),
        "a Vehicle duelist": (
            "HV: fusilier co, fusilier | HV: fusilier +duelist +veteran",
            3 * 18 + 4,
            "duelist",
        ),
    },
)

TH = table(
    "nucoal",
    "th",
    {
        "half are Sandriders": (
            "SR: sandriders-squad co, 3 sandriders-squad; HV: fusilier cgl, fusilier",
            4 * 5 + 2 * 18,
        ),
        "Sandriders in support do not count": (
            "HV: fusilier co, fusilier | SR: sandriders-squad",
            2 * 18 + 5,
            "faction-rule",
        ),
        "En Koreshi in a veteran squad": ("SR +veteran-unit: en-koreshi co, 2 en-koreshi", 3 * 10),
        "En Koreshi in a plain squad": ("SR: en-koreshi co, en-koreshi", 2 * 10, "ua-limit"),
        "a Jannite": (
            "SR: sandriders-squad co, 3 sandriders-squad | RC: jerboa +jannite-grel",
            4 * 5 + 6 + 4,
        ),
        "a Jannite's action counts": (
            "SR: sandriders-squad co, 3 sandriders-squad | RC: jerboa +jannite-grel, jerboa",
            4 * 5 + 2 * 6 + 4,
            "support-size",
        ),
        "and is paid for as a veteran": (
            "SR: sandriders-squad co, 3 sandriders-squad; "
            "RC: jerboa cgl +jannite-grel +veteran, 2 jerboa",
            4 * 5 + 3 * 6 + 4 + 2 * 2,
        ),
        "a Jannite on foot": (
            "SR: sandriders-squad co +jannite-grel, 3 sandriders-squad",
            4 * 5 + 4,
            "upgrade-unavailable",
        ),
    },
)

test_cost_and_errors = verdicts_test(HAPF, PAK, LP, FN, PG, EN, EN_NOT_ON_OFFER, KADA, TH)
