import pytest

from armybuilder.catalogue import drafts, releases, versions
from armybuilder.catalogue.fixtures import read_example
from armybuilder.catalogue.models import Unit
from armybuilder.catalogue.review import impact
from armybuilder.catalogue.review.impact import Impact
from armybuilder.forces import store
from armybuilder.forces.checking import check_document
from tests.catalogue.support import BLITZ, BRIGANDS, edit, hunters, publish, stored

pytestmark = pytest.mark.django_db


def impacts(data=None):
    return impact.on_stored_forces(releases.plan({BLITZ: data or drafts.read(BLITZ)}))


def test_forces_are_counted_by_what_would_happen_to_them(monkeypatch):
    monkeypatch.setattr(impact, "_BATCH", 2)
    cost = check_document(hunters()).report.cost
    for document in (hunters(), hunters(cost), hunters(cost - 1), hunters(unit="Hunter Gunner")):
        stored(document)
    store.delete(stored(hunters()))
    edit(cost=7)
    assert impacts()[0] == Impact(BLITZ, forces=4, repriced=3, turn_illegal=1)
    edit(cost=5)
    assert impacts()[0] == Impact(BLITZ, forces=4, repriced=3, turn_legal=1)


def test_a_borrowers_forces_are_counted_too():
    document = stored(read_example(BRIGANDS.id)).document
    edit(check_document(document).report.groups[0].primary.models[0].unit, cost=900)
    assert impacts()[1] == Impact(BRIGANDS, forces=1, repriced=1, turn_illegal=1)


def test_a_rollback_counts_the_forces_that_it_would_strand():
    first = versions.own_data(BLITZ)
    Unit.objects.create(game=BLITZ.id, key="north/new", name="New", cost=1)
    publish()
    stored(hunters(unit="north/new"))
    assert impacts(first)[0] == Impact(BLITZ, forces=1, stranded=1)


def test_forces_are_read_a_batch_at_a_time(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(impact, "_BATCH", 2)
    for _ in range(5):
        stored(hunters())
    documents = impact.stored_documents(BLITZ)
    with django_assert_num_queries(2):
        assert [next(documents)["game"] for _ in range(3)] == [BLITZ.id] * 3
