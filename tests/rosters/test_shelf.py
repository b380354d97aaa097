import pytest

from armybuilder.rosters.shelf import read_shelf
from armybuilder.rosters.text import to_text
from tests.rosters.support import patrol, sheet_of
from tests.support import shipped


def shelf(text, faction="north"):
    return read_shelf(text, shipped("blitz-beta"), faction)


@pytest.mark.parametrize(
    "text",
    [
        "6 Hunters",
        "Hunter x6",
        "Hunter: 6",
        "Hunter (6)",
        "hunter\t6",
        "Hunter,6",
        "- 4 Hunters\r\n- 2x hunter",
        "5 Hunters, 1 Headhunter",
        "My shelf:\n6 Hunters",
    ],
)
def test_ways_to_own_six_hunters(text):
    read = shelf(text)
    assert (read.owned, read.unread) == ({"north/hunter": 6}, ())


def test_a_slip_is_shown_and_the_rest_is_kept():
    read = shelf("Huntr\n2 Grizzlies\nRecon Drone\n0 Jaguars\nKodiak: 2.5\n2000 Grizzlies")
    assert read.owned == {"north/grizzly": 2}
    assert [unread.line for unread in read.unread] == [1, 3, 4, 5, 6]
    assert read.unread[0].nearest[0] == "north/hunter"


def test_a_shared_name_needs_a_faction():
    assert shelf("2 Infantry Squads\nJager", "").owned == {"south/jager": 1}
    assert shelf("Infantry Squad\nSouth:\n2 Infantry Squads").owned == {
        "north/infantry-squad": 1,
        "south/infantry-squad": 2,
    }


def test_a_roster_reads_as_the_shelf_that_it_needs():
    read = shelf(to_text(sheet_of(patrol("Wolves", "notes"))), "")
    assert (read.owned, read.unread) == ({"north/hunter": 4, "north/grizzly": 1}, ())


def test_nothing():
    assert shelf("").owned == {}
