from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.catalogue.errors import CatalogueError
from rules.checking.checker import check
from rules.document.errors import UnreadableError
from rules.document.reader import read
from rules.editing.offers import Offers
from rules.games.schnell import GAME
from tests.rules import invariants
from tests.support import force_of, report_of, shipped, verdict_of

TYPES = ["infantry", "gun", "gear", "strider", "tank", "transport"]


def unit(kind="gear", count=1, rank=None, marks=(), cost=10):
    fields = {"count": count, "rank": rank, "upgrades": list(marks), "cost": cost}
    return {"unit": f"generic/{kind}", **fields}


def cadre(*models, support=(), **fields):
    return {"primary": {"models": list(models), **fields}, "support": {"models": list(support)}}


def company(*cadres, limit=1000):
    return {"game": "schnell", "faction": "generic", "limit": limit, "groups": list(cadres)}


CAPTAIN = unit(rank="company-commander")
LEADER = unit(rank="cadre-commander")
LONER = unit(marks=["independent"])
HQ = cadre(CAPTAIN)

RULES = {
    "at the limit": (company(HQ, limit=10), ""),
    "over the limit": (company(HQ, limit=9), "over-limit"),
    "no models hides the rest": (company(cadre(upgrades=["independent"])), "empty-force"),
    "any type commands": (company(cadre(unit("transport", rank="company-commander"))), ""),
    "no company commander": (company(cadre(LEADER)), "force-commander"),
    "two company commanders": (company(HQ, HQ), "force-commander"),
    "two on one line": (company(cadre({**CAPTAIN, "count": 2})), "force-commander"),
    "a led cadre": (company(HQ, cadre(LEADER, unit())), ""),
    "an unled cadre": (company(HQ, cadre(unit(count=2))), "group-leader"),
    "two leaders": (company(HQ, cadre({**LEADER, "count": 2})), "group-leader"),
    "a leader beside the captain": (company(cadre(CAPTAIN, LEADER)), ""),
    "two leaders beside the captain": (company(cadre(CAPTAIN, LEADER, LEADER)), "group-leader"),
    "a lone independent": (company(HQ, cadre(LONER)), ""),
    "an independent that leads": (company(HQ, cadre({**LONER, "rank": "cadre-commander"})), ""),
    "two independents": (company(HQ, cadre({**LONER, "count": 2})), "group-leader"),
    "an empty cadre": (company(HQ, cadre()), "primary-size"),
    "support": (company(cadre(CAPTAIN, support=[unit()])), "composition"),
    "support can lead": (company(HQ, cadre(unit(), support=[LEADER])), "composition"),
    "support alone is not empty": (company(cadre(support=[CAPTAIN])), "composition"),
    "support is company": (company(HQ, cadre(LONER, support=[unit()])), "composition group-leader"),
    "a captain's radio": (company(cadre({**CAPTAIN, "upgrades": ["command-unit"]})), ""),
    "a trooper's radio": (company(cadre(CAPTAIN, unit(marks=["command-unit"]))), "commander-only"),
    "two radios on a trooper": (
        company(cadre(CAPTAIN, unit(marks=[{"id": "command-unit", "count": 2}]))),
        "commander-only upgrade-limit",
    ),
    "a mark on a cadre does nothing": (
        company(HQ, cadre(unit(), upgrades=["independent"])),
        "upgrade-unavailable group-leader",
    ),
    "a UA is ignored": (company(cadre(CAPTAIN, ua="GP")), ""),
}


@pytest.mark.parametrize(("document", "errors"), RULES.values(), ids=RULES)
def test_rule(document, errors):
    assert verdict_of(document)[1] == set(errors.split())


@pytest.mark.parametrize(
    ("bases", "warnings"),
    [
        ({"infantry": 12}, 0),
        ({"infantry": 11}, 1),
        ({"infantry": 13}, 1),
        ({"gear": 5}, 0),
        ({"gear": 6}, 1),
        ({"strider": 1, "tank": 2}, 0),
        ({"strider": 2, "tank": 2}, 1),
        ({"infantry": 12, "gear": 5, "tank": 3, "gun": 20, "transport": 20}, 0),
        ({"infantry": 1, "gear": 6, "tank": 4}, 3),
    ],
)
def test_unusual_sizes_warn(bases, warnings):
    models = [unit(kind, count) for kind, count in bases.items()]
    report = report_of(company(cadre(unit("gun", rank="company-commander"), *models)))
    assert report.legal
    assert [violation.code for violation in report.violations] == ["unusual-cadre"] * warnings


@pytest.mark.parametrize(
    ("lone", "warned"),
    [({"rank": "company-commander"}, False), ({"marks": ["independent"]}, False), ({}, True)],
)
def test_a_lone_captain_or_independent_is_not_unusual(lone, warned):
    report = report_of(company(cadre(unit("infantry", **lone))))
    assert ("unusual-cadre" in {violation.code for violation in report.violations}) == warned


@pytest.mark.parametrize(("cost", "codes"), [(None, ["unpriced"]), (0, [])])
def test_a_missing_price_warns_and_a_typed_zero_does_not(cost, codes):
    report = report_of(company(cadre({**CAPTAIN, "cost": cost})))
    assert (report.legal, report.cost) == (True, 0)
    assert [violation.code for violation in report.violations] == codes
    assert report.groups[0].primary.models[0].typed == (cost is not None)


def test_typed_prices_are_exact_and_never_negative():
    tenths = company(cadre({**CAPTAIN, "cost": 0.1}, unit(count=2, cost=0.1)))
    assert verdict_of(tenths) == (Decimal("0.3"), set())
    with pytest.raises(UnreadableError):
        force_of(company(cadre(unit(cost=-1))))


@pytest.mark.parametrize(
    ("document", "rank"),
    [
        (company(cadre()), "company-commander"),
        (company(HQ), ""),
        (company(HQ, cadre()), "cadre-commander"),
        (company(HQ, cadre(LEADER)), ""),
    ],
)
def test_a_new_unit_takes_the_rank_that_is_missing(document, rank):
    force = force_of(document)
    assert {offer.rank for offer in Offers(force).units(force.groups[-1].primary)} == {rank}


def test_the_catalogue_has_six_unpriced_types():
    units = shipped("schnell").catalogue.data.units
    assert [(unit.id, unit.cost) for unit in units] == [(f"generic/{t}", None) for t in TYPES]


def with_gear(**changes):
    data = shipped("schnell").catalogue.data
    units = [replace(u, **changes) if u.id == "generic/gear" else u for u in data.units]
    return GAME.compile(replace(data, units=tuple(units)))


def test_a_keepers_price_replaces_the_typed_one():
    report = check(read(company(HQ), with_gear(cost=7, stats={})))
    assert (report.cost, report.groups[0].primary.models[0].typed) == (7, False)


@pytest.mark.parametrize("stats", [{"type": "Boat"}, {"type": []}, {"type": "Gear", "x": 1}])
def test_bad_stats_do_not_compile(stats):
    with pytest.raises(CatalogueError, match="generic/gear, stats"):
        with_gear(stats=stats)


marks = st.lists(st.sampled_from(["independent", "command-unit"]), max_size=2)
ranks = st.sampled_from([None, None, "cadre-commander", "company-commander"])
units = st.builds(unit, st.sampled_from(TYPES), st.integers(1, 3), ranks, marks)
cadres = st.builds(
    lambda models, support: cadre(*models, support=support),
    st.lists(units, max_size=3),
    st.lists(units, max_size=1),
)
companies = st.lists(cadres, max_size=3).map(lambda found: company(*found, limit=80))


@invariants.seeded(100)
@given(companies, st.randoms(use_true_random=False))
def test_any_company(document, random):
    invariants.assert_order_and_splitting_do_not_matter(document, random)
    invariants.assert_report_is_sound(document)


def test_offers_are_accepted():
    invariants.assert_offers_are_accepted(company(cadre(), cadre()), Random(1), 40)
