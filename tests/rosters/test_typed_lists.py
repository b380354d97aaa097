"""Lists as people type them."""

import pytest

from tests.rosters.support import imported, summary
from tests.support import shipped, verdict_of

NORTH = {"game": "blitz-beta", "faction": "north", "limit": 100}


def understood(text, **arguments):
    result = imported(text, **(arguments or NORTH))
    assert result.unread == ()
    return result


def assumptions(result):
    return {assumed.field: assumed.value for assumed in result.assumed}


@pytest.mark.parametrize(
    "line",
    [
        *("2x Hunter", "2 x Hunter", "2xHunter", "2X HUNTER", "x2 Hunter", "2 × Hunters"),
        *(
            "Hunter x2",
            "Hunter x 2",
            "Hunterx2",
            "Hunter (x2)",
            "Hunter ×2",
            "Hunter 2x",
            "Hunter *2",
        ),
        *("2 Hunters", "two hunters", "2 Hunter Gears", "2 north/hunter", "２ｘ Hunter"),
        *(
            "- 2x Hunter",
            "* 2x Hunter",
            "• 2x Hunter",
            "+ 2x Hunter",
            "> 2x Hunter",
            "🔹 2x Hunter",
        ),
        *("1. 2x Hunter", "1) Hunter x2", "a) 2 Hunters", "(1) 2x Hunter", "- [x] 2x Hunter"),
        *("2x Hunter (12 TV)", "2x Hunter [12]", "2x Hunter - 12 TV", "2 Hunters (6tv each)"),
        *(
            "Hunter (6) x2",
            "2x Hunter (2 x 6 = 12)",
            "Hunter (2x6 TV)",
            "Hunter x2 = 12",
            "2x Hunter – 12 pts.",
            "2x Hunter (TV: 12)",
        ),
        *("2x\u00a0Hunter", "\t2\tHunter\t12", "**2x Hunter**", "`2x Hunter`", "2x *Hunter*"),
        *("2x Hunter\u200b", "\ufeff2x Hunter", "2x Hunter (12 TV, 2 actions)", "Hunter, x2"),
    ],
)
def test_ways_to_write_two_hunters(line):
    result = understood(line)
    assert summary(result.document) == ["GP: 2 hunter"]
    assert "name" not in result.document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 × Grizzlies", "2 grizzly"),
        ("3 Lynxes", "3 lynx"),
        ("2 hunter gunners", "2 hunter-gunner"),
        ("Ferret Mk. 2 Gunner x2", "2 ferret-mk-2-gunner"),
        ("2 Infantry Squads", "2 infantry-squad"),
        ("Hunter (CO)", "hunter co"),
        ("Hunter - 2iC", "hunter 2ic"),
        ("CO: Hunter", "hunter co"),
        ("Hunter CGL", "hunter cgl"),
        ("Hunter (CO) x2", "2 hunter co"),
        ("Hunter w/ Headhunter (CO)", "hunter co +headhunter"),
        ("Hunter (CO, Headhunter) [7]", "hunter co +headhunter"),
        ("Hunter (Headhunter) x2", "2 hunter +headhunter"),
        ("Hunter + Headhunter (+1 TV)", "hunter +headhunter"),
        ("Hunter with Headhunter and Recon Drone", "hunter +headhunter +recon-drone"),
        ("Hunter (CO)\nHeadhunter", "hunter co +headhunter"),
        ("Hunter\n  Headhunter\n  CO", "hunter co +headhunter"),
        ("Hunter\n+ Headhunter\nUpgrades: Recon Drone", "hunter +headhunter +recon-drone"),
        ("Hunter\nw/ Headhunter", "hunter +headhunter"),
        ("3x Hunter\nHeadhunter (CO)", "3 hunter, hunter co +headhunter"),
        ("3x Hunter\n1x Headhunter", "3 hunter, hunter +headhunter"),
        ("2 Veteran Hunters", "2 hunter +veteran"),
        ("Hunter Gunner w/ Anti-Air on MAC", "hunter-gunner +anti-air@MAC"),
        ("Hunter Gunner, anti-air (MAC)", "hunter-gunner +anti-air@MAC"),
        ("4x Hunter\nLight Grenades", "4 hunter, +light-grenades"),
        ("4x Hunter, one is CO", "3 hunter, hunter co"),
        ("4x Hunter (1 CO, 1 with Recon Drone)", "2 hunter, hunter co, hunter +recon-drone"),
        ("Hunter (CO), 3x Hunter Gunner; Jaguar", "hunter co, 3 hunter-gunner, jaguar"),
        ("Hunter x2, Jaguar x2", "2 hunter, 2 jaguar"),
        ("a Hunter w Headhunter upgrade", "hunter +headhunter"),
        ("Hunter upgraded to Headhunter (Force Commander)", "hunter co +headhunter"),
        ("Hunter -> Headhunter, with a Recon Drone", "hunter +headhunter +recon-drone"),
        ("Thunder Grizzly\nThunder Grizzly", "grizzly +thunder-grizzly, grizzly +thunder-grizzly"),
        ("2x Jäger", "2 jager"),
    ],
)
def test_models_ranks_and_upgrades(text, expected):
    assert summary(understood(f"Group 1 (GP)\n{text}").document) == [f"GP: {expected}"]


@pytest.mark.parametrize(
    ("group", "support"),
    [
        ("Group 1 (SK)", "Support: FS"),
        ("GROUP 1: SK", "support unit (fs)"),
        ("Combat Group 1 - Primary Unit: UA: SK", "Combat Group 1 - Support Unit: UA: FS"),
        ("CG1 [Strike] 24 TV", "Support - Fire Support (12 TV)"),
        ("Primary: SK", "Attached Support Unit (UA:FS):"),
        ("Group 1\nPrimary Unit (SK)", "  Support (FS)"),
        ("Strike Squad", "Support FS"),
        ("SK:", "**Support:** FS"),
        ("## Group 1 (SK)", "### Support (FS)"),
        ("== Group #1 — SK ==", "-- Support: FS --"),
    ],
)
def test_headings(group, support):
    result = understood(
        f"{group}\n4x Hunter\n{support}\nGrizzly\n{group.replace('1', '2')}\nJaguar"
    )
    assert summary(result.document) == ["SK: 4 hunter", "support FS: grizzly", "SK: jaguar"]
    assert result.assumed == ()
    assert all("name" not in group for group in result.document["groups"])


@pytest.mark.parametrize(
    "heading",
    [
        "Alpha (GP)",
        "Alpha: GP",
        "Group 1: Alpha (GP)",
        "Group Alpha",
        "Group 1 “Alpha”",
        "Alpha:",
        "## Alpha",
        "Alpha Group",
    ],
)
def test_named_groups(heading):
    document = understood(f"Group 1\nJaguar\n{heading}\n4x Hunter").document
    assert document["groups"][1]["name"] == "Alpha"
    assert summary(document)[1] == "GP: 4 hunter"


def test_the_style_of_the_books_example():
    text = (
        "Primary unit 1 (UA:GP): 5x Hunter Gears (30TV), one upgraded to Headhunter (+1TV) "
        "attached Support Unit (UA:FS): 2x Grizzly (24TV)\n\n"
        "Primary unit 2 (UA:SK): 3x Jaguar (30TV), 1x Hunter (6TV), on Jaguar upgrade to Thunder "
        "(+1TV). attached Support unit (UA:RC): 2x Ferret MK.2 Gunner (12TV)\n\n"
        "Primary Unit 3 (UA:LT): 2x Klemm light tank (44TV), plus 2x Recon Drones (2TV)\n\n"
        "Total: 30+1+24+30+6+1+12+44+2 = 150 total Threat point Value army list."
    )
    result = understood(text)
    assert summary(result.document) == [
        "GP: 4 hunter, hunter +headhunter",
        "support FS: 2 grizzly",
        "SK: 2 jaguar, hunter, jaguar +thunder-jaguar",
        "support RC: 2 ferret-mk-2-gunner",
        "LT: 2 klemm +recon-drone",
    ]
    assert verdict_of(result.document)[0] == 150
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("7th Northern Guard", "7th Northern Guard"),
        ("My list (100 TV)", "My list"),
        ("# The Wolves", "The Wolves"),
        ("**The Wolves**", "The Wolves"),
        ("=== The Wolves ===", "The Wolves"),
        ("“Hunter”", "Hunter"),
        ("The Wolves:", "The Wolves"),
        ("1st Strike Group", "1st Strike Group"),
        ("Grizzly Company", "Grizzly Company"),
        ("Sam’s army, with love", "Sam’s army, with love"),
        ("The Wolves - North - 100 TV", "The Wolves"),
        ("Army Name: The Wolves", "The Wolves"),
        ("Tournament list 2026", "Tournament list 2026"),
        ("100 TV tournament list", "tournament list"),
        ("[WIP] Wolves", "[WIP] Wolves"),
        ("北方部隊", "北方部隊"),
    ],
)
def test_titles(title, name):
    document = understood(f"{title}\n\nGroup 1 (GP)\n4x Hunter").document
    assert (document["name"], summary(document)) == (name, ["GP: 4 hunter"])


def test_a_title_straight_above_the_models():
    result = understood("Zorblax\n4x Hunter")
    assert (assumptions(result)["name"], summary(result.document)) == ("Zorblax", ["GP: 4 hunter"])


def test_names_in_smart_quotes_and_notes():
    document = understood(
        "Player: Sam\nHunter “Old Bess” (CO)\nNote: red one\nHunter 'Tom'"
    ).document
    first, second = document["groups"][0]["primary"]["models"]
    assert (first["name"], first["notes"], second["name"]) == ("Old Bess", "red one", "Tom")
    assert document["notes"] == "Player: Sam"


@pytest.mark.parametrize(
    "head",
    [
        "Faction: South\nSub-list: MILICIA\nLimit: 150",
        "faction - south (milicia)\nlimit 150 TV",
        "Faction / Sub-List: South / MILICIA\nTotal: 24/150 TV",
        "South - MILICIA\n24 of 150 TV",
        "Sublist: milicia\nTV limit = 150",
    ],
)
def test_the_rosters_word_wins_over_the_arguments(head):
    result = understood(f"{head}\nGroup 1 (GP)\n4x Jager")
    fields = [result.document[key] for key in ("faction", "sublist", "limit")]
    assert (fields, result.assumed) == (["south", "milicia", 150], ())


def test_options():
    document = understood("Allies: South\nElite: yes\nHunter").document
    assert document["options"] == {"allies": "south", "elite": True}


def test_what_is_unsaid_is_reported():
    result = imported("Jager (CO)\n3x Jager")
    assert assumptions(result) == {
        "game": "blitz-beta",
        "faction": "south",
        "limit": shipped("blitz-beta").game.default_limit,
        "groups": 1,
        "/groups/0/primary/ua": "GP",
    }
    assert verdict_of(result.document) == (24, set())


@pytest.mark.parametrize("line", ["Hunter (Commander)", "Support:\nGrizzly", "Elite: yes"])
def test_one_word_does_not_change_the_game(line):
    assert imported(f"4x Hunter\n{line}").document["game"] == "blitz-beta"


@pytest.mark.parametrize("total", ["TV: 24/80", "24 of 80 TV", "Total: 24 TV / 80 TV"])
def test_a_limit_under_the_models(total):
    assert understood(f"4x Hunter\n{total}").document["limit"] == 80


def test_an_assumed_ua_is_one_that_makes_the_squad_legal():
    result = understood("Jaguar (CO)\n3x Jaguar")
    assert verdict_of(result.document)[1] == set()


def test_points_in_a_title_are_a_limit_only_when_nothing_else_is():
    text = "Wolves, 150 TV\nHunter"
    assert assumptions(imported(text))["limit"] == 150
    assert understood(text).document["limit"] == 100


def test_a_title_does_not_choose_a_sublist():
    result = understood("Northern Guard\nHunter")
    assert "sublist" not in result.document
    assert "Sub-list: Northern Guard" in result.warnings[0]


def test_ranks_are_never_invented():
    assert verdict_of(understood("4x Hunter").document)[1] == {"force-commander", "group-leader"}


def test_a_total_that_does_not_add_up_is_a_warning():
    (warning,) = understood("Total: 36 TV\n4x Hunter").warnings
    assert "36" in warning and "24" in warning


@pytest.mark.parametrize(
    ("text", "game", "expected"),
    [
        (
            "3x Medium Assault\nM.AR\nScope (M.AR)\nLight Recon: L.SMG (Bayonet), Frag Grenade",
            "brutality",
            [": 3 medium-assault +mar +scope@mar, light-recon +lsmg +bayonet@lsmg +frag-grenade"],
        ),
        (
            'Cadre 1\nGear "Boss" (Company Commander) 40 pts\n4 Gears @ 25\n'
            "Cadre 2\n2x Aller (Tank) [120]\nGun, 12,5 points each",
            "schnell",
            [": gear company-commander =40, 4 gear =25", ": 2 tank =60, gun =12.5"],
        ),
        (
            "Core Group\nHunter (CO), Veteran\n3x Hunter\nSupport Group\nBadger APC [214]",
            "silcore",
            ["core: hunter co +veteran, 3 hunter", "support: badger-apc"],
        ),
    ],
)
def test_other_games_are_recognised_by_their_words(text, game, expected):
    result = understood(text, limit=5000)
    assert (assumptions(result)["game"], summary(result.document)) == (game, expected)
