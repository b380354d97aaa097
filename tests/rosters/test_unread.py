"""Nothing is guessed or dropped in silence."""

import pytest

from tests.rosters.support import imported, summary

NORTH = {"game": "blitz-beta", "faction": "north", "limit": 100}


@pytest.mark.parametrize(
    ("line", "meant", "rewrite"),
    [
        ("Huntr", "north/hunter", "Hunter"),
        ("hnuter", "north/hunter", "Hunter"),
        ("- 2x Huntr (12 TV)", "north/hunter", "- 2x Hunter (12 TV)"),
        ("Huntr (CO)", "north/hunter", "Hunter (CO)"),
        ("Huntr (GP)", "north/hunter", "Hunter (GP)"),
        ("Grizly x2", "north/grizzly", "Grizzly x2"),
        ("2 Grizlies", "north/grizzly", "2 Grizzly"),
        ("Hunter Gunnr", "north/hunter-gunner", "Hunter Gunner"),
        ("Asault Hunter", "north/assault-hunter", "Assault Hunter"),
        ("Hunter w/ Headhuntr", "north/headhunter", "Hunter w/ Headhunter"),
        ("Hunter (CO, Hedhunter)", "north/headhunter", "Hunter (CO, Headhunter)"),
        ("Hunter, Recon Dron", "recon-drone", "Hunter, Recon Drone"),
        ("Hunter (Commander)", "co", "Hunter (CO)"),
        ("Hunter (2)", "north/hunter", "Hunter (x2)"),
        ("Hunter 3", "north/hunter", "Hunter x3"),
    ],
)
@pytest.mark.parametrize(
    "above", ["", "My list\n", "Group 1 (GP)\n"], ids=["first", "title", "group"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"], ids=["close", "spaced"])
def test_a_slip_is_shown_with_its_nearest_names(above, gap, line, meant, rewrite):
    result = imported(f"{above}{line}{gap}Jaguar", **NORTH)
    (unread,) = result.unread
    assert (unread.line, unread.text) == (above.count("\n") + 1, line)
    assert (unread.nearest[0], unread.rewrites[0]) == (meant, rewrite)
    assert unread.path == "/groups/0/primary/models/0"
    assert summary(result.document)[0].endswith(": jaguar")
    assert imported(rewrite, **NORTH).unread == ()


@pytest.mark.parametrize(
    "line",
    [
        *("2x Zorblax", "Zorblax x2", "Zorblax (CO)", "Zorblax (6 TV)", "Zorblax w/ Headhunter"),
        *(
            "0x Hunter",
            "2001x Hunter",
            "1.5x Hunter",
            "9" * 5000 + "x Hunter",
            "2x Hunter x3",
            "2 - Hunter",
            "Sniper Hunter",
            "Hunter Deluxe",
        ),
        *("Hunter (CO) (XO)", "Hunter (Sergeant)", "Hunter or Jaguar", "Hunter Jaguar", "Hunter?"),
        *("~~2x Hunter~~", "// 2x Hunter", "Hunter w/o Headhunter", "2x Hun\0ter", "Hunter \ud800"),
        *(
            "+ Recon Drone",
            "Hunter w/ Anti-Air on",
            f'Hunter "{"n" * 201}"',
            "3x Hunter, 4 with Veteran",
        ),
        *(
            "Hunter w/ Jaguar",
            "Hunter xNaN",
            "Hunter x1e9",
            "Hunter x-1",
            "Limit: NaN",
            "Limit: -5",
        ),
        *("Limit: 1e3", "Limit: 0", "Limit: 99999999", "Option: Flying", "Elite: maybe"),
    ],
    ids=lambda line: ascii(line[:30]),
)
def test_what_cannot_be_read_adds_nothing(line):
    result = imported(f"{line}\nJaguar", **NORTH)
    assert [unread.line for unread in result.unread] == [1]
    assert summary(result.document)[0].endswith(": jaguar")
    assert result.document["limit"] == 100


@pytest.mark.parametrize("line", ["Zorblax", "see you Saturday", "7", "Adjustment of 2 Hunters"])
def test_only_the_top_may_be_a_title(line):
    assert [unread.line for unread in imported(f"Hunter\n{line}\nJaguar", **NORTH).unread] == [2]


@pytest.mark.parametrize(
    ("line", "path", "meant"),
    [
        ("Faction: Nroth", "/faction", "north"),
        ("Sub-list: Northern Gaurd", "/sublist", "ng"),
        ("Game: Chess", "/game", "blitz-beta"),
        ("Group 1 (Stirke)", "/groups/0/primary/ua", "SK"),
    ],
)
def test_a_slip_above_the_models(line, path, meant):
    (unread,) = imported(f"{line}\nHunter", **NORTH).unread
    assert (unread.path, unread.nearest[0]) == (path, meant)
    assert imported(f"{unread.rewrites[0]}\nHunter", **NORTH).unread == ()


def test_an_upgrade_on_its_own_line_points_at_its_model():
    result = imported("Hunter\n+ Headhuntr\n+ Recon Drone", **NORTH)
    (unread,) = result.unread
    assert (unread.path, unread.nearest[0]) == (
        "/groups/0/primary/models/0/upgrades/0",
        "north/headhunter",
    )
    assert summary(result.document) == ["GP: hunter +recon-drone"]


def test_an_unread_models_upgrades_do_not_go_on_another():
    result = imported("Hunter\nHuntr\n+ Headhunter\nNotes: the boss", **NORTH)
    assert [unread.line for unread in result.unread] == [2, 3, 4]
    assert result.document["groups"][0]["primary"]["models"] == [{"unit": "north/hunter"}]


def test_a_heading_counts_though_its_line_fails():
    result = imported("Group 1 (GP): Hunter\nSupport (FS): 2x Grizly\nKodiak", **NORTH)
    assert summary(result.document) == ["GP: hunter", "support FS: kodiak"]
    assert result.unread[0].path == "/groups/0/support/models/0"


def test_a_misspelt_model_after_a_heading_is_not_its_name():
    (unread,) = imported("Group 1: Huntr\nJaguar", **NORTH).unread
    assert unread.nearest[0] == "north/hunter"


def test_an_upgrade_that_may_be_another_model():
    (unread,) = imported("3x Hunter\nHeadhunter", **NORTH).unread
    assert unread.rewrites[0] == "Hunter w/ Headhunter"


def test_a_name_that_several_other_factions_share():
    (unread,) = imported("Infantry Squad", game="blitz-beta", faction="eden").unread
    assert {"north/infantry-squad", "south/infantry-squad"} <= set(unread.nearest)
    assert "North/Infantry Squad" in unread.rewrites


def test_a_list_of_nothing_but_slips_is_still_shown():
    result = imported("2x Jagr")
    assert (result.document["faction"], result.unread[0].nearest[0]) == ("south", "south/jager")


def test_two_rosters_in_one_text():
    result = imported("Faction: North\nLimit: 100\nHunter\nFaction: South\nLimit: 150\nJager")
    assert [unread.line for unread in result.unread] == [4, 5]
