from decimal import Decimal

import pytest

from armybuilder.catalogue import changes, drafts, versions
from armybuilder.catalogue.models import Publication, Snapshot, Unit
from armybuilder.forces.checking import check_document, check_today
from rules.catalogue.errors import CatalogueError
from tests.catalogue.support import (
    BLITZ,
    BRIGANDS,
    HUNTER,
    JAGUAR,
    drafted,
    edit,
    hunters,
    live,
    pending,
    publish,
    roll_back,
    row,
    seal,
    stored,
)

pytestmark = pytest.mark.django_db


def test_an_edit_reaches_players_only_when_published():
    edit(cost=7)
    assert (pending(), live().cost) == (["Hunter 6 → 7 TV"], 6)
    publish()
    assert (pending(), live().cost) == ([], 7)


@pytest.mark.parametrize("cost", [Decimal("6.5"), None, 0])
def test_a_cost_may_be_a_half_or_absent(cost):
    edit(cost=cost)
    publish()
    assert live().cost == cost


def test_a_stored_force_keeps_its_prices():
    force = stored(hunters())
    before = check_document(force.document).report
    edit(cost=7, stats={"armor": 9})
    publish()
    checked = check_document(force.document)
    assert (checked.report.cost, checked.report.groups) == (before.cost, before.groups)
    assert check_today(checked, force.document).report.cost == before.cost + 4


def test_a_draft_is_no_version_that_a_force_could_be_pinned_to():
    edit(cost=987)
    assert drafts.fault(BLITZ, drafts.read(BLITZ)) is None
    with pytest.raises(versions.UnknownVersionError):
        versions.ruleset(BLITZ, seal().partition("-")[2])


def test_only_what_was_previewed_is_published_or_discarded():
    edit(cost=7)
    previewed = seal()
    edit(JAGUAR, cost=99)
    for step in (drafts.publish, drafts.discard):
        with pytest.raises(drafts.OutdatedError):
            step(BLITZ, previewed)
    assert (live().cost, len(pending())) == (6, 2)


def test_data_that_will_not_compile_is_not_published():
    snapshots, version = Snapshot.objects.count(), versions.current_version(BLITZ)
    edit(cost=7)
    row().availabilities.create(ua="NOPE")
    with pytest.raises(CatalogueError, match="no UA NOPE"):
        publish()
    assert (Snapshot.objects.count(), versions.current_version(BLITZ)) == (snapshots, version)


def test_publishing_a_lender_versions_its_borrower_but_not_the_borrowers_draft():
    before = versions.current_version(BRIGANDS)
    Unit.objects.create(game=BRIGANDS.id, key="north/pending", name="Pending", cost=1)
    edit(cost=7)
    publish()
    after = versions.current_version(BRIGANDS)
    assert [one.text for one in changes.between(BRIGANDS, before, after)] == ["Hunter 6 → 7 TV"]
    assert pending(BRIGANDS) == ["New unit: Pending, 1 TV"]


def test_lender_and_borrower_are_published_together_or_not_at_all(monkeypatch):
    create = Publication.objects.create

    def fail_for_the_borrower(game, **fields):
        if game == BRIGANDS.id:
            raise OSError
        return create(game=game, **fields)

    monkeypatch.setattr(Publication.objects, "create", fail_for_the_borrower)
    edit(cost=7)
    with pytest.raises(OSError):
        publish()
    assert live().cost == live(game=BRIGANDS).cost == 6


def test_discarding_restores_the_tables():
    edit(cost=7, stats={"armor": 9})
    row().availabilities.all().delete()
    Unit.objects.create(game=BLITZ.id, key="north/new", name="New")
    drafts.discard(BLITZ, seal())
    assert (pending(), drafted()) == ([], live())


def test_rolling_back_restores_the_very_version_and_keeps_the_draft():
    first = [versions.current_version(game) for game in (BLITZ, BRIGANDS)]
    edit(cost=7)
    Unit.objects.create(game=BLITZ.id, key="north/new", name="New", cost=1)
    second = publish()
    edit(JAGUAR, notes="Pending")
    roll_back(first[0])
    assert [versions.current_version(game) for game in (BLITZ, BRIGANDS)] == first
    assert pending() == ["Jaguar: notes none → Pending"]
    roll_back(second)
    assert (live().cost, drafted("north/new").cost) == (7, 1)


def test_a_renamed_unit_answers_to_both_names():
    edit(JAGUAR, name="Ocelot X")
    publish()
    edit(JAGUAR, name="Margay X")
    assert pending() == ["Ocelot X is now called Margay X"]
    publish()
    units = versions.ruleset(BLITZ).catalogue.units
    assert {units.find(name, "north").id for name in ("Jaguar", "Ocelot X", "Margay X")} == {JAGUAR}


def test_a_published_row_that_is_deleted_is_retired_instead():
    force = stored(hunters())
    row().delete()
    assert pending() == ["Retired unit: Hunter"]
    publish()
    checked = check_document(force.document)
    today = check_today(checked, force.document).report
    assert checked.report.legal and row().retired
    assert {error.code for error in today.errors} == {"unit-unavailable"}


def test_the_same_edits_give_the_same_version_in_any_order():
    def add(*slugs):
        for slug in slugs:
            Unit.objects.create(game=BLITZ.id, key=f"north/{slug}", name=slug, cost=1)
        return seal()

    one_way = add("a", "b")
    drafts.discard(BLITZ, one_way)
    assert add("b", "a") == one_way


def test_an_edit_that_is_typed_back_is_no_new_version():
    unit = row(HUNTER)
    unit.stats = dict(reversed(unit.stats.items()))
    unit.save()
    assert versions.current_version(BLITZ) == publish()
