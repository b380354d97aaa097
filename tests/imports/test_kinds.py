"""Each kind of list that is easily misread in silence, beyond its sample."""

import pytest

from armybuilder.rosters.importing import read_roster
from armybuilder.rosters.reading.lines import entries
from armybuilder.rosters.shelf import read_shelf
from armybuilder.rosters.text import to_text
from tests.rosters.support import imported, patrol, sheet_of, summary
from tests.support import shipped


def reading(text, faction="north"):
    return imported(text, game="blitz-beta", faction=faction, limit=100)


def squads(result):
    """The models of each squad, less its UA."""
    return " / ".join(
        "support " * squad.startswith("support") + squad.partition(": ")[2]
        for squad in summary(result.document)
    )


READ = {
    "north": [
        *((line, "3 hunter") for line in ("(3) Hunters", "[3] Hunter", "(3x) Hunter")),
        *((line, "3 hunter") for line in ("Hunter,3,18", "3, Hunter, 18", "Hunter\t3\t6\t18")),
        *((line, "3 hunter") for line in ("Hunter,3,21", "Hunters (3)", "Hunters, 18 TV")),
        *((line, "3 hunter") for line in ("Hunter qty: 3", "Hunter (3 models)", "3) Hunters")),
        ("1. Hunter\n2. Hunter\n3. Jaguar", "hunter, hunter, jaguar"),
        ("(1) Hunter\n(2) Jaguar\n(1) Tiger", "hunter, 2 jaguar, tiger"),
        ("Hunter (CO), (3) Hunters", "hunter co, 3 hunter"),
        ('Unit,Qty,TV\nHunter,7,1\n"Grizzly, Crossbow",1,13', "7 hunter, crossbow-grizzly"),
        ("Gunner Hunter x2", "2 hunter-gunner"),
        ("Hunter (CO), Gunner", "hunter-gunner co"),
        ("Hunter, Assault Jaguar", "hunter, assault-jaguar"),
        ("Hunter, Gila", "hunter, gila"),
        ("Thunder Assault Jaguar", "assault-jaguar +thunder-jaguar"),
        ("Headhunter Gunner", "hunter-gunner +headhunter"),
        ("Ferret Mk II Gunner", "ferret-mk-2-gunner"),
        ("Hunter\nSU2 Grizzly", "hunter / support grizzly"),
        ("Hunter\nSecondary Unit\nFire Support\nGrizzly", "hunter / support grizzly"),
        ("Hunter\nAttached: Grizzly\nAttached: Kodiak", "hunter / support grizzly, kodiak"),
        ("Hunter\nSupport: (2) Grizzlies", "hunter / support 2 grizzly"),
        ("3x Hunter, 2iC: Jaguar", "3 hunter, jaguar 2ic"),
        ("Hunter\nCombat Group Leader: Jaguar", "hunter, jaguar cgl"),
        ("Hunter\nCO:\nHeadhunter", "hunter, hunter co +headhunter"),
        ("Hunter\nDuelist: Jaguar\nTiger", "hunter, tiger / support jaguar +duelist"),
        ("Hunter\nJaguar (Duelist)", "hunter / support jaguar +duelist"),
        ("Hunter\nJaguar (CO, Duelist)", "hunter, jaguar co +duelist"),
        ("Klemm\nKlemm\n+ 2x Recon Drones", "klemm +recon-drone, klemm +recon-drone"),
        ("Klemm\nKlemm\n  2x Recon Drones", "klemm, klemm +recon-drone*2"),
        ("Tiger\n3x Hunter\nRecon Drone x2", "tiger, hunter, 2 hunter +recon-drone"),
        ("[b]Group 1[/b]\n[list][*][i]Hunter[/i][*]2x Tiger[/list]", "hunter, 2 tiger"),
        ("Hunter (CO) - Sgt. Ann Ash\nTiger (Tom Hunter)", "hunter co, tiger"),
    ],
    "caprice": [
        *((line, "support-moab") for line in ("Moab, Support", "Moab (Support)", "Support Moab")),
        ("Moab (CO), Support", "support-moab co"),
        ("Ammon\nSupport: Moab", "ammon / support moab"),
        ("Ammon\nSupport - Moab", "ammon / support moab"),
    ],
    "cef": [
        ("HPC-64: Support", "hpc-64-support"),
        ("FLAIL, Anti-Tank", "anti-tank-flail"),
        ("F6-16, Assault", "f6-16-assault-pack"),
    ],
    "south": [
        ("Gila, Hunter", "gila-hunter"),
        ("Gila, 2x Hunter", "gila, 2 hunter"),
        ("Razorfang Striking Cobra", "striking-cobra +razor-fang-cobra"),
    ],
    "peace-river": [("2x Warrior 4", "2 warrior-iv")],
}


@pytest.mark.parametrize(
    ("faction", "text", "expected"), [(f, *case) for f, cases in READ.items() for case in cases]
)
def test_what_is_read(faction, text, expected):
    result = reading(text, faction)
    assert (squads(result), result.unread) == (expected, ())


@pytest.mark.parametrize(
    ("line", "rewrite"),
    [
        ("3. Hunter", "3x Hunter"),
        ("Hunter 18", "Hunter x3"),
        ("Hunters", "2x Hunters"),
        ("Recon Drones (2)", "Recon Drones (x2)"),
        ("Grizzly, Crosbow", "Grizzly, Crossbow"),
        ("Crosbow Grizly", "Crossbow Grizzly"),
        ("Thundr Assault Jaguar", "Thunder Assault Jaguar"),
        ("Jaguar w/ Thunder Jagar", "Jaguar w/ Thunder Jaguar"),
        ("Infantery Squad", "Infantry Squad"),
        ("Secondry Unit: FS", "Secondary Unit: FS"),
        ("Atached Grizzly", "Attached Grizzly"),
        ("Support Unt (FS)", "Support Unit (FS)"),
        ("Grup 2 (GP)", "Group 2 (GP)"),
        ("Group 2: Fire Suport", "Group 2: FS"),
        ("Commander:", "CO:"),
        ("Duelist", "Duelist:"),
        ("Strike: Cheetah", "Strike Cheetah"),
        ("Ferret Mk 2", "Ferret Mk. 2 Gunner"),
        ("Recon Drones", "2x Recon Drones"),
        ("[3] Infantry Squad (7 TV)", "[3x] Infantry Squad (7 TV)"),
        ("Hunter: Ann Ash", 'Hunter: "Ann Ash"'),
        ("Limt: 50", "Limit: 50"),
        ("[b]2x Huntr[/b]", "[b]2x Hunter[/b]"),
    ],
)
def test_a_doubt_is_unread_with_its_rewrite(line, rewrite):
    (unread,) = reading(f"Tiger\n{line}\nTiger").unread
    assert (unread.line, unread.rewrites[0]) == (2, rewrite)
    assert reading(f"Tiger\n{rewrite}\nTiger").unread == ()


@pytest.mark.parametrize(
    "line",
    [
        *("Rifle Squad", "Infantry", "2iC:", '"Jaguar"', "Grizzly - Support", "Cost: 3 Hunters"),
        *("Hunter +2", "2x Hunter (3)", "[b][s]Jaguar[/s][/b]", "Hunter: Field Armor"),
    ],
)
def test_a_last_line_never_vanishes(line):
    assert [unread.line for unread in reading(f"Tiger\n{line}").unread] == [2]


def test_a_pattern_cannot_pass_over_a_word(monkeypatch):
    def careless(parser):
        parser.cursor.at += 1
        return True

    monkeypatch.setattr(entries, "read_detail", careless)
    (unread,) = reading("Tiger\nHunter, 3 spare").unread
    assert unread.reason == '"3" is not understood here.'


@pytest.mark.parametrize(
    "text",
    [
        *("Gunner Hunter", "[3] Hunter", "Hunter (18 TV)", "Hunter\n2iC", "Hunter\nRifles:\nTiger"),
        *("Hunter\nDuelist: Jaguar", "Hunter\nTiger\n2x Recon Drones", "(1) Hunter\n(2) Tiger"),
        "Hunter: Ann Ash\nTiger: Bo Birch",
    ],
)
def test_a_guess_is_listed(text):
    fields = [guess.field for guess in reading(f"Group 1 (GP)\n{text}").assumed]
    assert any(not field.endswith("/ua") for field in fields)


def test_lines_say_which_unread_model_they_belong_to():
    result = reading("Hunter\n2iC:\nHuntr\n  Headhunter\n+ Veteren\nNotes: the boss\nTiger")
    assert [(u.line, u.belongs_to) for u in result.unread] == [
        (2, 3),
        (3, 0),
        (4, 3),
        (5, 3),
        (6, 3),
    ]
    assert squads(result) == "hunter, tiger"


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Watch (100TV CNCS)", "Watch"),
        ("Watch (North, 100 TV, v2)", "Watch (v2)"),
        ("Watch - North - Sam, 100 TV", "Watch - Sam"),
    ],
)
def test_a_title_keeps_no_scraps(title, name):
    assert reading(f"{title}\nGroup 1\nHunter").document["name"] == name


def test_a_shared_name_says_which_factions_have_one():
    assert "North, NuCoal" in reading("Infantry Squad", "eden").unread[0].reason
    guesses = {a.field: a.message for a in imported("Infantry Squad", game="blitz-beta").assumed}
    assert "South" in guesses["faction"]


def test_an_export_keeps_a_misplaced_duelist():
    models = [{"unit": "north/hunter"}, {"unit": "north/jaguar", "upgrades": ["duelist"]}]
    force = patrol(groups=[{"primary": {"ua": "GP", "models": models}}])
    assert squads(imported(to_text(sheet_of(force)))) == "hunter, jaguar +duelist"


def test_a_shelf_counts_from_the_margin():
    assert read_shelf("(3) Hunters", shipped("blitz-beta")).owned == {"north/hunter": 3}


BATTLESCRIBE = """\
+++ Watch (Heavy Gear Blitz LRB) [36 Threat Value] +++
++ Combat Group (Northern Guard) [36 Threat Value] ++
+ Gear +
Hunter [1 Action(s), 9 Threat Value]: Combat Group Leader, Light Autocannon, Hunter Gunner
Hunter [9 Threat Value]
. Headhunter
. Categories: Gear
2x Hunter [18 Threat Value]
. 2x Hunter [18 Threat Value]: 2x Recon Drone
"""


def test_another_tools_list_is_repriced():
    result = imported(BATTLESCRIBE)
    assert squads(result) == "hunter-gunner cgl, hunter +headhunter, 2 hunter +recon-drone"
    assert (result.document["name"], result.document["sublist"]) == ("Watch", "ng")
    assert "BattleScribe" in result.warnings[0] and "Repriced" in result.warnings[1]


def test_what_has_no_match_is_listed():
    result = imported(f"{BATTLESCRIBE}Wolf [9 Threat Value]\nTiger [9 TV]: Field Armor")
    assert result.warnings[-1].endswith('no match for "Wolf", "Field Armor".')


@pytest.mark.parametrize(
    ("text", "cut_short"),
    [
        ("Hunter (7 TV)\n2x Hunter (14 TV)\nTotal: 21", False),
        ("Hunter (7 TV)\nTotal: 21", True),
        (BATTLESCRIBE.rpartition("2x Hunter [18 Threat Value]\n")[0], True),
    ],
)
def test_a_total_is_checked_against_the_lists_own_prices(text, cut_short):
    assert ("all of it is here" in reading(text).warnings[-1]) == cut_short


def test_a_total_from_another_catalogue_is_not_cut_short():
    text = "Catalogue: older\nTotal: 30\n4x Hunter"
    (warning,) = read_roster(text, lambda game, _: shipped(game.id)).warnings
    assert "Repriced" in warning


@pytest.mark.parametrize(
    ("line", "withheld"),
    [
        ("Secrets withheld: ask the player.", True),
        ("Reminder: Secret equipment: Secret equipment is neither shown nor counted here.", True),
        ("- **Secrets included:** keep this private.", None),
    ],
)
def test_secrets(line, withheld):
    result = imported(f"Game: Brutality\n{line}\nLight Recon")
    assert (result.document.get("secrets_withheld"), result.unread) == (withheld, ())
