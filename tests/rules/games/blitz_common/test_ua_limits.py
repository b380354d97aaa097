import pytest

from rules.games.blitz_beta.fielding.permissions import least_of, most_of
from rules.games.blitz_common.ua_limits import parse_limit


@pytest.mark.parametrize(
    ("text", "primary", "support"),
    [
        ("", 2, 1),
        ("Vet", 2, 1),
        ("0-1", 1, 0),
        ("0-3", 3, 2),
        ("0+", None, None),
        ("0+ Vet", None, None),
        ("SU", 0, None),
        ("SU 0-1", 0, 1),
        ("CMD", None, None),
        ("CMD 0-2", 2, None),
    ],
)
def test_the_most_that_a_mark_allows(text, primary, support):
    mark = parse_limit(text)
    assert (most_of(mark, "primary"), most_of(mark, "support")) == (primary, support)
    assert str(mark) == text


def test_a_compulsory_mark_asks_one_fewer_of_support():
    mark = parse_limit("2-3")
    assert (least_of(mark, "primary"), least_of(mark, "support")) == (2, 1)


@pytest.mark.parametrize("text", ["0-1 cmd", "(CMD:0-1)", " CMD, 0 – 1 "])
def test_a_mark_may_be_typed_loosely(text):
    assert parse_limit(text) == parse_limit("CMD 0-1")


@pytest.mark.parametrize("text", ["2", "lots", "3-1", "0-1 0+", "CDM", "0-", "-1", "0-١"])
def test_what_is_not_a_mark_is_refused(text):
    with pytest.raises(ValueError, match="is not a limit"):
        parse_limit(text)
