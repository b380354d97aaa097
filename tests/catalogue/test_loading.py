from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.apps import apps
from django.db import connection

from armybuilder.catalogue import conflicts, drafts, loading, versions
from armybuilder.catalogue.fixtures import read_fixtures
from armybuilder.catalogue.loading import load_fixtures
from armybuilder.catalogue.models import Conflict, Publication, Unit
from armybuilder.catalogue.records.content import encode
from tests.catalogue.support import (
    BLITZ,
    BRIGANDS,
    GAMES,
    drafted,
    edit,
    live,
    pending,
    publish,
    roll_back,
    row,
    seal,
)

pytestmark = pytest.mark.django_db

NEW_UNIT = "units: [{id: north/new, name: New, cost: 1}]"


def open_conflicts():
    found = conflicts.open_conflicts(BLITZ, drafts.read(BLITZ))
    return [(one.name, one.field, one.kept, one.shipped) for one in found]


def test_a_restart_costs_one_query_and_parses_nothing(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(loading, "read_fixtures", None)
    with django_assert_num_queries(1):
        assert load_fixtures() == {}


def test_an_untouched_site_upgrades_to_what_a_new_site_has(release):
    release.change("cost: 6", "cost: 8")
    release.add(NEW_UNIT)
    assert load_fixtures(release.folder) == {}
    assert encode(versions.own_data(BLITZ)) == encode(read_fixtures(BLITZ.id, release.folder))
    assert (live(game=BRIGANDS).cost, pending()) == (8, [])


def test_an_upgrade_keeps_published_edits_and_leaves_the_draft_pending(release):
    edit(stats={"armor": 9})
    publish()
    edit(cost=7)
    release.change("ew: 6+", "ew: 5+")
    load_fixtures(release.folder)
    assert (live().cost, live().stats["armor"], live().stats["ew"]) == (6, 9, "5+")
    assert (pending(), open_conflicts()) == (["Hunter 6 → 7 TV"], [])


def test_where_both_changed_the_edit_stays_until_the_keeper_takes_the_shipped_value(release):
    edit(stats={"armor": 9})
    publish()
    release.change("armor: 6", "armor: 7")
    load_fixtures(release.folder)
    assert (live().stats["armor"], open_conflicts()) == (9, [("Hunter", "stats.armor", 9, 7)])
    conflicts.take_shipped(BLITZ, Conflict.objects.get().pk)
    assert (pending(), open_conflicts()) == (["Hunter: armor 9 → 7"], [])
    drafts.discard(BLITZ, seal())
    assert len(open_conflicts()) == 1


def test_a_pending_edit_can_conflict_too(release):
    edit(cost=7)
    release.change("cost: 6", "cost: 8")
    load_fixtures(release.folder)
    assert (pending(), open_conflicts()) == (["Hunter 8 → 7 TV"], [("Hunter", "cost", 7, 8)])


def test_a_restart_after_a_rollback_changes_nothing(release):
    first = versions.current_version(BLITZ)
    release.change("cost: 6", "cost: 8")
    release.add(NEW_UNIT)
    load_fixtures(release.folder)
    roll_back(first)
    load_fixtures(release.folder)
    release.add(f"# Only a comment is new.\n{NEW_UNIT}")
    load_fixtures(release.folder)
    assert (versions.current_version(BLITZ), pending()) == (first, [])


def test_what_a_release_drops_is_retired_and_what_it_renames_keeps_its_old_name(release):
    release.add(NEW_UNIT)
    load_fixtures(release.folder)
    release.add("")
    release.change("name: Hunter\n", "name: Huntsman\n")
    load_fixtures(release.folder)
    release.change("cost: 6", "cost: 8")
    load_fixtures(release.folder)
    assert live("north/new").retired
    assert (live().name, live().aliases, pending()) == ("Huntsman", ("Hunter",), [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("units: [{id: north/new, name: New, availabilities: [{ua: ZZ}]}]", "no UA ZZ"),
        ("units: [{id: north/hunter, name: Twin}]", "another unit has this id"),
        ("units: [", "blitz-beta/zz.yaml"),
    ],
)
def test_a_merge_that_will_not_compile_leaves_that_game_as_it_was(release, text, cause):
    version = versions.current_version(BLITZ)
    edit(cost=7)
    release.add(text)
    release.add("traits: [{id: New, name: New}]", "brutality/zz.yaml")
    assert cause in load_fixtures(release.folder)[BLITZ.id]
    assert (versions.current_version(BLITZ), pending()) == (version, ["Hunter 6 → 7 TV"])
    assert Publication.objects.filter(game="brutality").count() == 2
    assert load_fixtures(release.folder) == {}
    assert list(load_fixtures(release.folder, retry=True)) == [BLITZ.id]


@pytest.mark.django_db(transaction=True)
def test_two_servers_may_start_at_the_same_moment():
    before = [versions.current_version(game) for game in GAMES]
    for model in apps.get_app_config("catalogue").get_models():
        model.objects.all().delete()
    together = Barrier(2)

    def start(_):
        together.wait()
        try:
            return load_fixtures()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(start, range(2))) == [{}, {}]
    assert [versions.current_version(game) for game in GAMES] == before
    assert Publication.objects.count() == len(GAMES)
    assert Unit.objects.filter(game=BLITZ.id).count() == len(versions.own_data(BLITZ).units)
    assert (row().cost, drafted()) == (6, live())
