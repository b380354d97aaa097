"""The Fleet scale's rules, against the book's figures written out."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.rosters.sheet import build_sheet
from rules.document.errors import UnreadableError
from rules.editing.families import figures
from rules.editing.offers import Offers
from tests.rules import invariants
from tests.rules.games.silcore_fleet.build import errors, fleet, unit
from tests.support import force_of, report_of, shipped, verdict_of

DATA = shipped("silcore-fleet").catalogue.data
AGREED = {"agreed": True}


def test_the_printed_prices():
    stands = {
        "north": {"general-purpose": 63, "strider": 87, "heavy-infantry": 72, "interceptor": 215}
        | {"strike-fighter": 106, "attack-vtol": 116},
        "south": {"recon": 118, "general-purpose": 63, "strike": 79, "heavy-armor": 209}
        | {"heavy-infantry": 72, "interceptor": 252, "strike-fighter": 203, "attack-vtol": 78},
        "generic": dict.fromkeys(("gear", "strider", "armor", "infantry", "air")),
    }
    typed = "north/typhoon north/vortex north/tornado north/storm south/empereur south/khan"
    assert {entry.id: entry.cost for entry in DATA.units} == {
        **{f"{side}/{name}-squad": tv for side in stands for name, tv in stands[side].items()},
        **dict.fromkeys([*typed.split(), "south/alexander"]),
        "south/caesar": 1607,
    }


@pytest.mark.parametrize(
    ("faction", "names", "carriers"),
    [
        ("north", ("typhoon", "vortex", "tornado", "storm"), lambda escorts: escorts // 3),
        ("south", ("empereur", "khan", "caesar", "alexander"), lambda escorts: 1 + escorts // 2),
    ],
)
def test_every_mix_of_landships(faction, names, carriers):
    for mix in product(range(3), range(7), (0, 1, 4, 5), range(8)):
        big, carrier, cruisers, destroyers = mix
        lines = [unit(name, count=count) for name, count in zip(names, mix, strict=True) if count]
        escorts = cruisers + destroyers
        fits = big <= escorts // 6 and carrier <= carriers(escorts)
        legal = fits and cruisers <= 4 and destroyers <= 6
        found = errors(fleet(*([line] for line in lines), faction=faction))
        assert found - {"empty-force"} == (set() if legal else {"composition"}), mix


def test_escorts_past_their_cap_still_count():
    document = fleet([unit("typhoon", count=2), unit("storm", count=12)], faction="north")
    messages = [e.message for e in report_of(document).errors if e.code == "composition"]
    assert messages == ["The fleet has 12 Storms; it may have 6."]


@pytest.mark.parametrize(
    ("faction", "ship", "air", "found"),
    [
        ("north", "vortex", "air-squad", {"composition"}),
        ("north", "south/khan", "air-squad", {"unit-unavailable", "faction-rule"}),
        ("north", "storm", "south/interceptor-squad", {"unit-unavailable"}),
        ("south", "khan", "attack-vtol-squad", set()),
        ("south", "caesar", "strike-fighter-squad", {"faction-rule"}),
        ("earth", "gear-squad", "air-squad", set()),
        ("earth", "north/typhoon", "air-squad", {"unit-unavailable"}),
    ],
)
def test_carriers(faction, ship, air, found):
    lines = [unit(ship), unit(air, count=2)]
    assert errors(fleet(lines, faction=faction)) == found
    assert errors(fleet(lines, faction=faction, options=AGREED)) == found - {"composition"}


def test_another_faction_s_stand_counts_in_a_squadron_and_may_command():
    lines = [unit("recon-squad", rank="2ic"), unit("north/strider-squad", rank="co")]
    assert verdict_of(fleet(lines, [])) == (205, {"unit-unavailable"})
    assert errors(fleet([unit("caesar"), lines[1]])) == {"unit-unavailable", "primary-size"}


@pytest.mark.parametrize(
    ("upgrades", "times", "found"),
    [
        (["rookie"], 0.5, set()),
        ([{"id": "legendary", "on": "anything"}], 5, set()),
        ([{"id": "veteran", "count": 2}], 3, {"upgrade-limit"}),
        (["rookie", "rookie"], 0.5, {"upgrade-limit"}),
        (["elite", "veteran"], 4, {"upgrade-limit"}),
    ],
)
def test_experience(upgrades, times, found):
    document = fleet([unit("strike-squad", *upgrades, count=3)])
    assert (verdict_of(document)[0], errors(document)) == (3 * 79 * times, found)


def test_a_missing_price_warns_and_zero_does_not():
    report = report_of(fleet([unit("khan", rank="co"), unit("alexander", cost=0, rank="2ic")]))
    assert report.legal
    assert [(v.code, v.path) for v in report.violations] == [
        ("unpriced", "/groups/0/primary/models/0")
    ]


@pytest.mark.parametrize("line", [unit("caesar", rank="xo"), unit("caesar", "regular")])
def test_other_ranks_and_upgrades_are_refused(line):
    with pytest.raises(UnreadableError):
        force_of(fleet([line]))


def test_the_picker_allows_a_ship_whose_escorts_can_still_be_added():
    def barred(*lines):
        force = force_of(fleet(lines, faction="north"))
        offers = Offers(force).units(force.groups[0].primary)
        return {entry.unit.name for entry in offers if not entry.offer.allowed}

    assert barred() == set()
    assert barred(unit("typhoon"), unit("tornado", count=4)) == {"Typhoon", "Tornado"}


def test_a_landship_s_card():
    row = report_of(fleet([unit("storm", "elite")], faction="north")).groups[0].primary.models[0]
    card = row.stats
    assert (card.values["Skill"], card.values["Hull armor"]) == ("4", "10/20/30")
    assert card.weapons[-1].label == "Guided Mortars (W9)"
    boxes = {"Hull sinks": 1, "Crew sinks": 2, "Crew": 5, "Gear Bay": 2, "W9 sinks": 2, "W9": 4}
    assert boxes.items() <= card.damage.items()


def test_each_landship_has_a_card_of_its_own_and_stands_share_one():
    document = fleet([unit("storm", count=3), unit("strider-squad", count=8)], faction="north")
    sheet = build_sheet(force_of(document), report_of(document))
    assert [len(card.numbers) for card in sheet.cards] == [1, 1, 1, 8]


def test_a_stand_is_listed_without_a_landship_s_columns():
    ruleset = shipped("silcore-fleet")

    def columns(name):
        return dict(figures(ruleset, ruleset.stat_line(ruleset.catalogue.units[name])))

    assert "Hull armor" not in columns("south/recon-squad")
    assert columns("south/caesar")["Movement armor"] == "–"


def test_every_trait_is_explained_and_every_card_with_a_gap_says_so():
    ruleset = shipped("silcore-fleet")
    for entry in DATA.units:
        card = ruleset.stat_line(entry)
        for trait in (*card.traits, *(t for weapon in card.weapons for t in weapon.traits)):
            assert ruleset.explain(trait), trait
        if entry.faction != "generic" and not {"Size", "Actions", "Move"} <= card.values.keys():
            assert entry.mended.keys() - {"name", "cost"}, entry.id


UPGRADES = st.lists(st.sampled_from([upgrade.id for upgrade in DATA.upgrades]), max_size=2)
LINES = st.builds(
    lambda name, upgrades, **fields: unit(name, *upgrades, **fields),
    st.sampled_from([entry.id for entry in DATA.units]),
    UPGRADES,
    count=st.sampled_from([1, 1, 2, 5]),
    rank=st.sampled_from([None, None, "co", "2ic"]),
    cost=st.sampled_from([None, 101]),
)
SQUADS = st.builds(dict, models=st.lists(LINES, max_size=3), upgrades=UPGRADES.map(lambda u: u[1:]))
FLEETS = st.builds(
    lambda groups, **fields: fleet(**fields) | {"groups": groups},
    st.lists(st.builds(dict, primary=SQUADS, support=st.none() | SQUADS), min_size=1, max_size=3),
    faction=st.sampled_from(["north", "south", "earth"]),
    limit=st.sampled_from([1500, 100_000]),
)


@invariants.seeded(50)
@given(FLEETS, st.randoms(use_true_random=False))
def test_any_fleet_gets_a_sound_report(document, random):
    invariants.assert_order_and_splitting_do_not_matter(document, random)
    invariants.assert_report_is_sound(document)
