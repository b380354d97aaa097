import pytest
from msgspec.structs import replace

from armybuilder.catalogue.models import Sublist, Unit
from armybuilder.catalogue.records import tables
from tests.catalogue.admin.support import errors, form_at, page_of, submit, text_at, url
from tests.catalogue.support import (
    BLITZ,
    GAMES,
    HUNTER,
    drafted,
    edit,
    game_id,
    live,
    pending,
    row,
)

ADD_UNIT = f"/admin/catalogue/unit/add/?game={BLITZ.id}"


@pytest.mark.parametrize("game", GAMES, ids=game_id)
def test_saving_an_untouched_form_changes_nothing(keeper, game):
    for model in tables.MODELS.values():
        rows = model.objects.filter(game=game.id)
        if one := max(rows, key=lambda one: len(str(vars(one))), default=None):
            assert submit(keeper, page_of(one)).status_code == 302
    assert pending(game) == []


def test_stats_are_plain_fields(keeper):
    assert form_at(keeper, page_of(row()))["stat_traits"] == "Arms; SMS:G"
    submit(keeper, page_of(row()), cost="6,5", stat_armor="7", stat_traits="Arms\r\nAgile")
    assert list(drafted().stats) == list(live().stats)
    assert pending() == [
        "Hunter: armor 6 → 7",
        "Hunter (traits) gains Agile and loses SMS:G",
        "Hunter 6 → 6.5 TV",
    ]


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("cost", "-1", "negative"),
        ("cost", "NaN", "not a number"),
        ("stat_armor", "thick", "not a number"),
        ("stat_weapons", "XYZ", "XYZ"),
        ("stats", "a: [", "line 1"),
        ("stats", "just words", "a colon"),
        ("mended", "cost: [1]", "str"),
        ("notes", "a\x07", "U+0007"),
    ],
)
def test_an_error_stands_beside_its_field(keeper, field, typed, cause):
    assert cause in errors(submit(keeper, page_of(row()), **{field: typed}))[field]
    assert pending() == []


def test_availabilities_are_edited_inline_and_checked(keeper):
    twice = submit(keeper, page_of(row()), **{"availabilities-4-ua": "GP"})
    assert "GP is listed twice" in errors(twice)["__all__"]
    changes = {"availabilities-4-ua": "RC", "availabilities-1-DELETE": "on"}
    submit(keeper, page_of(row()), **changes)
    assert pending() == ["Hunter gains the UA RC", "Hunter loses the UA SK"]


def test_a_new_unit_takes_its_id_from_its_name(keeper):
    assert f"?game={BLITZ.id}" in text_at(keeper, url("unit_add"))
    taken = submit(keeper, ADD_UNIT, name="Hunter", faction="north")
    assert "already has the id" in errors(taken)["key"]
    submit(keeper, ADD_UNIT, name="Snow Hunter", faction="north", cost="8")
    assert (drafted("north/snow-hunter").cost, row("north/snow-hunter").faction) == (8, "north")


def test_a_new_unit_may_start_as_a_copy(keeper):
    submit(keeper, f"{ADD_UNIT}&copy={HUNTER}", name="Snow Hunter")
    expected = replace(live(), id="north/snow-hunter", name="Snow Hunter", source="")
    assert drafted("north/snow-hunter") == expected


def test_a_sub_lists_rules_are_checked_beside_their_field(keeper):
    address = f"{url('sublist_add')}?game={BLITZ.id}"
    assert "An example of each kind of effect" in text_at(keeper, address)
    wrong = submit(keeper, address, name="Militia", faction="north", rules="R:\n- nonsense: 1")
    assert "nonsense" in errors(wrong)["rules"]
    submit(keeper, address, name="Town Watch", faction="north", rules="R:\n- note: Be brave.")
    assert Sublist.objects.get(key="town-watch").rules == {"R": [{"note": "Be brave."}]}


def test_a_published_record_keeps_its_id_and_cannot_be_deleted(keeper):
    submit(keeper, page_of(row()), key="south/other", faction="south")
    assert keeper.post(url("unit_delete", row().pk), {"post": "yes"}).status_code == 403
    listing = {"action": "delete_selected", "_selected_action": row().pk, "post": "yes"}
    keeper.post(url("unit_changelist"), listing)
    assert pending() == []
    keeper.post(url("unit_changelist"), listing | {"action": "retire"})
    assert pending() == ["Retired unit: Hunter"]


def test_an_unpublished_record_can_change_its_id_or_be_deleted(keeper):
    unit = Unit.objects.create(game=BLITZ.id, key="north/typo", name="New", cost=1)
    submit(keeper, page_of(unit), key="fixed", faction="south")
    assert drafted("south/fixed").name == "New"
    keeper.post(url("unit_delete", unit.pk), {"post": "yes"})
    assert pending() == []


def test_a_stale_form_does_not_overwrite_a_newer_edit(keeper):
    stale = form_at(keeper, page_of(row()))
    edit(cost=7)
    assert "changed after you opened it" in errors(keeper.post(page_of(row()), stale))["__all__"]
    assert drafted().cost == 7


def test_a_fault_in_another_record_warns_but_does_not_block(keeper):
    Unit.objects.create(game=BLITZ.id, key="nowhere/new", name="New")
    submit(keeper, page_of(row()), cost="7")
    assert "no faction nowhere" in text_at(keeper, url("unit_changelist"))
    assert drafted().cost == 7


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("q=hunter+gunner&game=blitz-beta&faction=north&in=DG", "north/hunter-gunner"),
        ("draft=pending", HUNTER),
    ],
)
def test_lists_have_search_and_filters(keeper, query, found):
    edit(cost=7)
    listed = keeper.get(f"{url('unit_changelist')}?{query}").context["cl"].result_list
    assert found in [one.key for one in listed] and len(listed) < 5


def test_an_availability_is_found_in_a_list_and_edited_with_its_unit(keeper):
    address = f"{url('unitavailability_changelist')}?game=blitz-beta&in=DG&q={HUNTER}"
    first = keeper.get(address).context["cl"].result_list[0]
    assert (first.owner, first.limit) == (row(), "0-1")
    assert keeper.get(page_of(first)).url == page_of(row())
