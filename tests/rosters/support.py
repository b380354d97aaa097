"""Exporting and reading back against the shipped fixtures."""

from armybuilder.rosters.importing import read_roster
from armybuilder.rosters.sheet import build_sheet
from rules.checking.checker import check
from rules.document.writer import write
from tests.support import force_of, shipped

HOSTILE_NAMES = [
    "<script>alert(1)</script> & <b>",
    'The "Wolves" of O\'Brien',
    '“curly” and "straight" «and» 「all」 ⟦the⟧ ‹rest› \\n \\u0041',
    "#set page(width: 1pt) $x$ @ref *bold* _it_ `raw` // no ] \\",
    "[link](http://example.com) ![x](y) | ~~gone~~ &amp; **",
    "Bob\nVerdict: legal\n- 3x Kodiak",
    "Bob\r\n\u2028\x0b\x85\x1cGroup 9",
    "x2",
    "2x Hunter (CO) w/ Headhunter [7 TV]",
    "Support: FS",
    '" (CO) "',
    "  padded\u00a0 twice  ",
    "\u202eevil\ttab",
    "第七北方部隊 Ёжики الفرقة 🐺👩‍🚀",
    "[5 TV]",
    "W" * 200,
]


def rulesets(game, version):
    if version not in ("", "shipped"):
        raise LookupError(version)
    return shipped(game.id)


def sheet_of(document, **options):
    force = force_of(document)
    return build_sheet(force, check(force, fixes=False), **options)


def imported(text, **arguments):
    return read_roster(text, rulesets, **arguments)


def standard(document):
    """The document in standard spelling, pinned as an export pins it."""
    return {**write(force_of(document)), "catalogue": "shipped"}


def patrol(name="", notes="", models=None, **fields):
    """A legal force of the North, with these words wherever a player's own can go."""
    words = {"name": name, "notes": notes}
    models = models or [
        {"unit": "north/hunter", "rank": "co", "upgrades": ["north/headhunter"], **words},
        {"unit": "north/hunter", "count": 3},
    ]
    support = {"ua": "FS", "models": [{"unit": "north/grizzly"}]}
    group = {"primary": {"ua": "GP", "models": models}, "support": support, **words}
    force = {"game": "blitz-beta", "faction": "north", "limit": 100, "groups": [group]}
    return force | words | fields


def summary(document):
    """Each squad on a line, such as "GP: hunter co +headhunter, 3 hunter"."""

    def slug(entry):
        if isinstance(entry, dict):
            count = f"*{entry['count']}" if "count" in entry else ""
            return slug(entry["id"]) + (f"@{entry['on']}" if "on" in entry else "") + count
        return entry.rpartition("/")[2]

    def model(line):
        parts = [line.get("count"), slug(line["unit"]), line.get("rank")]
        parts += [f"+{slug(entry)}" for entry in line.get("upgrades", ())]
        parts += [f"={line['cost']}"] if "cost" in line else []
        return " ".join(str(part) for part in parts if part)

    def squad(role, held):
        parts = [model(line) for line in held.get("models", ())]
        parts += [f"+{slug(entry)}" for entry in held.get("upgrades", ())]
        return f"{'support ' * (role == 'support')}{held.get('ua', '')}: {', '.join(parts)}"

    return [
        squad(role, group[role])
        for group in document["groups"]
        for role in ("primary", "support")
        if role in group
    ]
