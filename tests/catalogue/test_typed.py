from decimal import Decimal

import pytest

from armybuilder.catalogue.cells import typed


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[
            (text, 7)
            for text in ("7", " 7 ", "7.0", "7,0", "7.00", "+7", "07", "７", "7.", "7.00E+00")
        ],
        *[(text, Decimal("6.5")) for text in ("6,5", "6½", "6 ½", "6.499999999999999")],
        *[(text, 1520) for text in ("1 520", "1\u00a0520", "1,520.00", "1.520,0", "1'520")],
        ("0,125", Decimal("0.125")),
        ("−1", -1),
    ],
)
def test_numbers_are_read_as_people_write_them(text, number):
    assert typed.number(text) == number


@pytest.mark.parametrize("text", ["", "NaN", "inf", "1e999", "9" * 5000, "1_0", "1,2,3", "--1"])
def test_what_is_no_sensible_number_is_refused(text):
    with pytest.raises(ValueError, match="number"):
        typed.number(text)


def test_a_separator_that_could_be_either_is_never_guessed():
    assert (typed.number("1,520", 1520), typed.number("7.000", 7)) == (1520, 7)
    with pytest.raises(ValueError, match=r"could mean 1520 or 1\.52"):
        typed.number("1,520", 1500)


def test_lists_are_not_split_inside_brackets():
    assert typed.items("LAC (Arm, Split:2), LRP;\n APGL;") == ["LAC (Arm, Split:2)", "LRP", "APGL"]


def test_yaml_has_no_surprises():
    value = typed.from_yaml("on: no\nat: 1:30\nday: 2026-04-02\n1: [true, 2, 0.5, '3', 4+, .nan]")
    assert value == {
        "on": "no",
        "at": "1:30",
        "day": "2026-04-02",
        "1": [True, 2, 0.5, "3", "4+", ".nan"],
    }
    assert typed.from_yaml(typed.to_yaml(value)) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\n b: 2", "line 2"),
        ("a: 1\na: 2", "stands twice"),
        ("a: &x [1]\nb: *x", "anchor"),
        ("[" * 30 + "]" * 30, "nests"),
        ('a: "\\0"', "U.0000"),
        ('a: "\\ud800"', "U.D800"),
    ],
)
def test_bad_yaml_is_explained(text, cause):
    with pytest.raises(ValueError, match=cause):
        typed.from_yaml(text)
