"""Numbers that label models or groups, and so must not pass for a count or a price."""

import pytest

from tests.imports.test_headings import GROUP, guesses, replaced
from tests.imports.test_kinds import reading, squads
from tests.rosters.support import patrol, sheet_of


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        *((line, "3 hunter") for line in ("Hunters #2-4", "Hunter #2–#4", "3x Hunter #2-4")),
        ("Hunter #2-11 60 TV", "10 hunter"),
        ("Hunter #2-4 w/ Headhunter", "3 hunter +headhunter"),
        *((line, "hunter") for line in ("Hunter #2", "Hunter #2 - 6", "Hunter #2-6 TV")),
        *((line, "3 hunter") for line in ("Hunter 3-18", "Hunter 3-21", "3x Hunter 6-18")),
        *((line, "2 hunter") for line in ("Hunter-2-12", "2x Hunter 6-12")),
    ],
)
def test_what_is_read(line, expected):
    result = reading(f"Tiger\n{line}")
    assert (squads(result), result.unread) == (f"tiger, {expected}", ())


@pytest.mark.parametrize(
    ("line", "guessed"), [("Hunter #1-6", True), ("Hunters #1-6", False), ("6x Hunter #1-6", False)]
)
def test_a_range_that_alone_gives_the_count_is_a_guess(line, guessed):
    assert ('"#1-6" is taken to number 6 models' in guesses(reading(line))) == guessed


def test_a_printouts_numbers_give_its_counts():
    document = patrol()
    document["groups"][0]["primary"]["models"] = [
        {"unit": "north/hunter", "count": count} for count in (1, 2, 9)
    ]
    models = sheet_of(document).groups[0].squads[0].models
    result = reading("\n".join(f"{model.unit} {model.serials}" for model in models))
    assert (squads(result), result.unread) == ("hunter, 2 hunter, 9 hunter", ())


@pytest.mark.parametrize(
    "line",
    [
        *("2x Hunter #2-4", "Hunters #2 #3", "Hunters #2, #3, #4", "Hunters #2 & #3"),
        *("#2-4 Hunters", "#7-9 Hunters", "5-6 Hunters", "Hunters 2-4", "Hunters (2-4)"),
        *("2-4: Hunters", "Hunter #1-9999", f"Hunter #1-{'9' * 5000}"),
    ],
    ids=lambda line: line[:20],
)
def test_numbers_that_give_no_one_count_are_unread(line):
    result = reading(f"Tiger\n{line}")
    assert (squads(result), [unread.line for unread in result.unread]) == ("tiger", [2])


@pytest.mark.parametrize(
    "heading", ["Groups 2-3 (FS)", "Group 2 & 3", "Groups 2 and 3 FS", "Group #2, #3", "CG 2/3"]
)
def test_one_heading_for_several_groups_is_unread(heading):
    text = f"{GROUP}{heading}\n2x Grizzly"
    (unread,) = reading(text).unread
    assert unread.reason.startswith("Give each group a heading of its own")
    assert squads(replaced(text, unread, *unread.headings)) == "4 hunter / 2 grizzly"


@pytest.mark.parametrize(
    "rest", [" - 24\n3x Tiger", " - 6 TV\n3x Tiger", " - 3 actions\n3x Tiger", ", 3 Tigers"]
)
def test_a_headings_price_or_count_is_no_other_group(rest):
    result = reading(f"{GROUP}Group 2{rest}")
    assert (squads(result), result.unread) == ("4 hunter / 3 tiger", ())
