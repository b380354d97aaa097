"""The document doesn't say which allowance pays for a veteran, so the checker must find out."""

import pytest

from rules.catalogue.records import Sublist
from tests.rules.games.blitz_beta.forces import errors, extended, force, report

CO = "GP veteran-unit: jager co, 3 jager"
SMALL_MP = "MP: iguana-mp cgl veteran, 3 iguana-mp"
LARGE_MP = "MP: iguana-mp cgl veteran, 3 iguana-mp veteran"


def with_rules(*entries):
    return extended(sublists=[Sublist(id="x", name="X", faction="north", rules={"R": entries})])


@pytest.mark.parametrize("step", [1, -1])
def test_the_police_squad_that_saves_most_gets_the_price(step):
    groups = [SMALL_MP.replace("cgl", "co"), LARGE_MP][::step]
    result = report(force("south/mk", *groups))
    savings = [[part.cost for part in group.primary.price] for group in result.groups]
    assert result.legal
    assert savings[::step] == [[], [-4]]


def test_a_second_police_squad_needs_the_ordinary_slot():
    assert errors(force("south/mk", CO, LARGE_MP)) == set()
    assert errors(force("south/mk", CO, LARGE_MP, SMALL_MP)) == {"veteran"}


def test_legality_comes_before_the_saving():
    # The GP squad saves most in the cheap slot, but only that slot can take the SK squad.
    rules = with_rules(
        {"extra_veteran": {"squads": {"ua": ["GP", "SK"]}, "price": 0}},
        {"extra_veteran": {"squads": {"ua": "GP"}}},
    )
    gp, sk = "GP: hunter co veteran, 3 hunter veteran", "SK: jaguar cgl veteran, 3 jaguar"
    fs = "FS veteran-unit: grizzly cgl, 3 grizzly"
    two, three = (report(force("north/x", *groups), rules) for groups in ([gp, sk], [gp, sk, fs]))
    assert (two.legal, two.cost) == (True, 24 + 42)
    assert (three.legal, three.cost) == (True, 32 + 40 + 48)


@pytest.mark.parametrize("rank", ["2ic", ""])
def test_overlapping_personal_allowances_are_shared_out(rank):
    rules = with_rules(
        {"personal_veteran": {"max": 1}},
        {"personal_veteran": {"models": {"rank": "co"}, "max": 1}},
    )
    squads = [
        report(force("north/x", f"GP: {lines}"), rules).groups[0].primary.veteran
        for lines in (
            f"hunter co veteran, hunter {rank} veteran, 2 hunter",
            f"hunter co, hunter {rank} veteran, hunter veteran, hunter",
        )
    ]
    assert squads == [False, True]


def test_a_personal_allowance_is_waived_when_the_squad_must_be_veteran():
    marked = "GP: warrior-iv co veteran ace-gunner, 3 warrior"
    other = "GP veteran-unit: warrior cgl ace-gunner, 3 warrior"
    assert errors(force("peace-river/psbm", marked)) == set()
    assert errors(force("peace-river/psbm", marked, other)) == {"veteran"}
    assert (
        errors(force("peace-river/psbm", marked.replace("warrior-iv", "warrior"), other)) == set()
    )
