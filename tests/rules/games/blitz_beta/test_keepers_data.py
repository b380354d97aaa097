"""What a data keeper may add or change, and what is refused when the catalogue compiles."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import Availability, CatalogueData, Faction, Sublist, Ua, Unit, Upgrade
from rules.games.blitz_beta import GAME
from rules.games.blitz_common.records import compile_unit, compile_upgrade
from rules.games.blitz_common.schema import ChangeStats, UnitStats
from rules.games.blitz_common.stat_lines import StatLines
from tests.rules.games.blitz_beta.forces import (
    RULES,
    edited,
    errors,
    extended,
    force,
    report,
    warnings,
)
from tests.rules.invariants import seeded

GP = "GP: hunter co, 3 hunter"
ANY_NUMBER = (Availability("GP", "0+"),)


def sublist(*entries):
    rules = {"House rule": list(entries)}
    return extended(sublists=[Sublist(id="x", name="X", faction="north", rules=rules)])


def test_a_catalogue_of_one_bare_faction_and_unit():
    data = CatalogueData(
        factions=(Faction(id="raiders", name="Raiders"),),
        uas=(Ua(id="GP", name="General Purpose"),),
        units=(Unit(id="raiders/mule", name="Mule", cost=3, availabilities=ANY_NUMBER),),
    )
    result = report(force("raiders", "GP: mule co, 3 mule"), GAME.compile(data))
    assert (result.legal, result.cost) == (True, 12)
    assert result.groups[0].primary.models[0].stats.values["MR"] == "-"


def test_a_unit_with_no_price_costs_what_is_typed():
    rules = extended(units=[Unit(id="north/mule", name="Mule", availabilities=ANY_NUMBER)])
    document = force("north", "GP: hunter co, 3 mule")
    document["groups"][0]["primary"]["models"][1]["cost"] = 2.5
    result = report(document, rules)
    assert (result.legal, result.cost) == (True, Decimal("13.5"))
    assert [model.typed for model in result.groups[0].primary.models] == [False, True]
    assert warnings(document, rules) == {"unpriced"}


def test_prices_come_from_the_catalogue():
    document = force("south/mk", "MP light-grenades veteran-unit: iguana-mp co, 3 iguana-mp")
    dearer = edited("upgrades", "light-grenades", cost=3)
    assert report(document, dearer).cost - report(document).cost == Decimal("0.5")


def test_a_trait_may_be_typed_by_any_of_its_names():
    rules = edited("units", "north/hunter", stats={"traits": ["veteran"]})
    assert errors(force("north", GP, GP.replace("co", "cgl")), rules) == {"veteran"}


def test_a_compulsory_unit():
    rules = edited("units", "north/hunter-gunner", availabilities=(Availability("GP", "1-2"),))
    (error,) = report(force("north", GP), rules).errors
    assert (error.code, bool(error.fixes)) == ("ua-limit", True)
    assert errors(force("north", f"{GP}, hunter-gunner | GP: hunter"), rules) == set()


def test_a_new_upgrade_is_closed_until_a_rule_allows_it():
    spikes = Upgrade(id="spikes", name="Spikes", cost=1)
    own = Sublist(id="x", name="X", faction="north", rules={"S": {"allow": {"upgrades": "spikes"}}})
    rules = extended(upgrades=[spikes], sublists=[own])
    assert errors(force("north", f"{GP} spikes"), rules) == {"upgrade-unavailable"}
    assert errors(force("north/x", f"{GP} spikes"), rules) == set()


def test_a_new_sub_list_needs_no_code():
    rules = sublist(
        {"access": {"models": {"faction": "south", "word": "Jager"}, "counts_as": "north"}},
        {"price": {"models": {"faction": "south"}, "more": 1}},
        {
            "count": {"models": {"faction": "south"}, "max": 2},
            "text": "Two captured Gears at most.",
        },
    )
    inside = report(force("north/x", "GP: hunter co, hunter, 2 south/jager"), rules)
    assert (inside.legal, inside.cost) == (True, 26)
    (error,) = report(force("north/x", "GP: hunter co, 3 south/jager"), rules).errors
    assert error.message.startswith("Two captured Gears at most. The force has 3")
    assert (error.code, error.ruling, bool(error.fixes)) == ("faction-rule", "B50", True)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"alow": {}}, "unknown field `alow`"),
        ({}, "exactly one of"),
        ({"note": "x", "check": "family-ties"}, "exactly one of"),
        ({"note": "x", "ruling": "B99"}, "no ruling B99"),
        ({"check": "anything"}, "Invalid enum value"),
        ({"lift": "Nothing"}, "names no more general rule"),
        ({"deny": {"models": {"word": "Jagaur"}}}, 'no unit has the word "Jagaur"'),
        ({"deny": {"models": {"unit": "north/huntr"}}}, "did you mean north/hunter"),
        ({"deny": {"models": {"faction": "north", "word": "Jager"}}}, "no unit matches"),
        ({"deny": {"models": {"not": {}}}}, "no unit matches"),
        ({"deny": {"models": {"word": []}}}, "length >= 1"),
        ({"deny": {"models": {"trait": "Wings"}}}, 'no trait "Wings"'),
        ({"deny": {"models": {"rank": "general"}}}, 'no rank "general"'),
        ({"deny": {"squads": {"ua": "ZZ"}}}, 'no UA "ZZ"'),
        ({"deny": {"squads": {"upgrade": "anti-air"}}}, "doesn't go on a squad"),
        ({"allow": {"upgrades": "wings"}}, 'no upgrade "wings"'),
        ({"allow": {"upgrades": "basilisk", "squads": {"any": {"rank": "co"}}}}, "by `any`"),
        ({"forbid": {"upgrades": "grenades", "models": {"type": "Gear"}}}, "takes `squads`"),
        ({"needs_veteran": {"squads": {"veteran": True}}}, "by `veteran`"),
        ({"availability": {"ua": "GP", "limit": "lots"}}, "is not a limit"),
        ({"price": {"to": 1, "less": 1}}, "needs one of"),
        ({"count": {"models": {"type": "Gear"}}}, "needs `min` or `max`"),
        ({"count": {"min": 3, "max": 2}}, "`min` is above `max`"),
        ({"modify": {"stats": {"add_weapons": ["XYZ"]}}}, 'no weapon "XYZ"'),
    ],
)
def test_a_bad_rule_is_refused_by_name(entry, words):
    with pytest.raises(CatalogueError) as caught:
        sublist(entry)
    assert (caught.value.record, caught.value.field) == ("x", "rules")
    assert caught.value.message.startswith("House rule: ")
    assert words in caught.value.message


@pytest.mark.parametrize(
    ("kind", "record", "fields", "field"),
    [
        ("units", "north/hunter", {"stats": {"armour": 6}}, "stats"),
        ("units", "north/hunter", {"stats": {"armor": "thick"}}, "stats.armor"),
        ("units", "north/hunter", {"stats": {"damage": "4-2"}}, "stats.damage"),
        ("units", "north/hunter", {"stats": {"weapons": ["LAC (Arm"]}}, "stats.weapons"),
        ("units", "north/hunter", {"stats": {"traits": ["Wings"]}}, "stats.traits"),
        ("units", "north/hunter", {"availabilities": (Availability("GP", "x"),)}, "availabilities"),
        ("upgrades", "anti-air", {"stats": {"chosen_weapon": {"ending": ["ZZ"]}}}, "stats"),
        ("upgrades", "north/headhunter", {"stats": {"grants": [{"ua": "ZZ"}]}}, "stats"),
        ("upgrades", "north/headhunter", {"level": "squad"}, "level"),
        ("weapons", "LAC", {"stats": {"traits": ["Wings"]}}, "stats"),
    ],
)
def test_bad_data_is_refused_at_its_field(kind, record, fields, field):
    with pytest.raises(CatalogueError) as caught:
        edited(kind, record, **fields)
    assert (caught.value.record, caught.value.field) == (record, field)


SCRAPS = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 12)
    | st.sampled_from(["", " ", "LAC", "Vet", "ECM:(", '5" W', "4/2", "4+", "()", "AA:x (,)"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["name", "act", "move", "add", "ending"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)
KEYS = st.sampled_from(UnitStats.__struct_fields__ + ChangeStats.__struct_fields__)
ARMOURY = StatLines(RULES.catalogue)


@seeded(300)
@given(st.dictionaries(KEYS, SCRAPS, min_size=1, max_size=1))
def test_any_stats_compile_or_are_refused(stats):
    for attempt in (
        lambda: ARMOURY.stat_line(
            compile_unit(Unit(id="a/b", name="B", stats=stats), ARMOURY).profile
        ),
        lambda: compile_upgrade(Upgrade(id="b", name="B", stats=stats), ARMOURY, frozenset()),
    ):
        try:
            assert attempt()
        except CatalogueError as error:
            assert error.field.startswith("stats")
