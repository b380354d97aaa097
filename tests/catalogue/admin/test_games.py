import io

import pytest
from django.contrib.auth.models import Group

from armybuilder.catalogue import versions
from armybuilder.catalogue.admin import games as game_pages
from armybuilder.catalogue.apps import KEEPERS
from armybuilder.catalogue.loading import load_fixtures
from armybuilder.catalogue.models import Conflict, Publication
from tests.catalogue.admin.support import form_at, submit, text_at, url
from tests.catalogue.support import BLITZ, JAGUAR, edit, live, pending, publish, row, seal

GAME, PREVIEW, DISCARD, IMPORT = (
    f"/admin/catalogue/head/{BLITZ.id}/{end}" for end in ("", "preview/", "discard/", "import/")
)


def test_a_banner_says_that_a_draft_is_pending(keeper):
    assert "Draft pending" not in text_at(keeper, "/admin/")
    edit(cost=7)
    for address in ("/admin/", url("unit_changelist"), url("head_changelist"), GAME):
        assert "Draft pending" in text_at(keeper, address)


def test_publishing_records_its_note_and_author(keeper):
    edit(cost=7)
    assert "Hunter 6 → 7 TV" in text_at(keeper, PREVIEW)
    submit(keeper, PREVIEW, note="Errata\0")
    newest = Publication.objects.filter(game=BLITZ.id).latest("pk")
    assert (live().cost, newest.note, newest.author) == (7, "Errata", "kim")


def test_an_edit_after_the_preview_sends_the_keeper_back_to_it(keeper):
    edit(cost=7)
    previewed = form_at(keeper, PREVIEW)
    edit(JAGUAR, cost=99)
    assert "changed while you were looking" in keeper.post(PREVIEW, previewed, follow=True).text
    assert live().cost == 6


def test_a_draft_that_will_not_compile_offers_no_button_and_is_refused(keeper):
    row().availabilities.create(ua="NOPE")
    assert "no UA NOPE" in text_at(keeper, PREVIEW) and "seal" not in form_at(keeper, PREVIEW)
    assert "Nothing was published" in keeper.post(PREVIEW, {"seal": seal()}, follow=True).text


def test_discard_and_roll_back(keeper):
    first = versions.current_version(BLITZ)
    edit(cost=7)
    publish()
    edit(cost=8)
    submit(keeper, DISCARD)
    assert "Hunter 7 → 6 TV" in text_at(keeper, url("roll_back", BLITZ.id, first))
    submit(keeper, url("roll_back", BLITZ.id, first))
    assert (versions.current_version(BLITZ), pending()) == (first, [])
    assert keeper.get(url("roll_back", BLITZ.id, "0" * 12)).status_code == 404


def test_an_import_is_tried_and_then_goes_into_the_draft(keeper):
    tried = keeper.post(IMPORT, {"file": io.BytesIO(b"id;cost\nnorth/hunter;7,0")})
    assert "Hunter 6 → 7 TV" in tried.text and pending() == []
    keeper.post(IMPORT, {"carried": tried.context["carried"], "apply": ""})
    assert (pending(), live().cost) == (["Hunter 6 → 7 TV"], 6)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_export_is_the_draft_and_imports_unchanged(keeper, ending):
    edit(cost=7)
    exported = io.BytesIO(keeper.get(url(ending, BLITZ.id)).content)
    assert "Dry run: no changes" in keeper.post(IMPORT, {"file": exported}).text


@pytest.mark.parametrize("sent", [{}, {"carried": "é"}, {"file": b"id,cost\n<b>,x"}])
def test_a_bad_upload_is_explained(keeper, sent):
    sent = {key: io.BytesIO(value) if key == "file" else value for key, value in sent.items()}
    page = keeper.post(IMPORT, sent | {"apply": ""}).text
    assert "The file was refused" in page and "<b>" not in page


@pytest.mark.parametrize(("button", "draft"), [("shipped", ["Hunter 7 → 8 TV"]), ("keep", [])])
def test_a_conflict_is_shown_and_settled(keeper, release, button, draft):
    edit(cost=7)
    publish()
    release.change("cost: 6", "cost: 8")
    load_fixtures(release.folder)
    assert "1 conflict" in text_at(keeper, "/admin/")
    assert "<td>7</td><td>8</td>" in text_at(keeper, GAME).replace("> <", "><")
    keeper.post(url("resolve", BLITZ.id, Conflict.objects.get().pk), {button: ""})
    assert pending() == draft and "Conflicts" not in text_at(keeper, GAME)


def test_a_failed_merge_is_explained_and_can_be_tried_again(keeper, release, monkeypatch):
    release.add("units: [{id: nowhere/new, name: New}]")
    load_fixtures(release.folder)
    assert "was not merged" in text_at(keeper, "/admin/")
    assert "no faction nowhere" in text_at(keeper, GAME)
    keeper.post(IMPORT, {"file": io.BytesIO(b"id,name,cost\nnowhere/a,A,1"), "apply": ""})
    publish()
    monkeypatch.setattr(
        game_pages, "load_fixtures", lambda retry: load_fixtures(release.folder, retry=retry)
    )
    keeper.post(url("retry", BLITZ.id))
    assert live("nowhere/new").name == "New" and "was not merged" not in text_at(keeper, GAME)


def test_a_keeper_has_rights_over_the_catalogue_and_nothing_else(keeper):
    rights = Group.objects.get(name=KEEPERS).permissions
    assert set(rights.values_list("content_type__app_label", flat=True)) == {"catalogue"}
    assert keeper.get("/admin/auth/group/").status_code == 403


def test_publishing_takes_its_own_right(keeper, django_user_model):
    rights = Group.objects.get(name=KEEPERS).permissions
    rights.remove(rights.get(codename="publish"))
    edit(cost=7)
    writes = [PREVIEW, DISCARD, IMPORT, url("retry", BLITZ.id), url("resolve", BLITZ.id, 1)]
    assert {keeper.post(address, {"seal": seal()}).status_code for address in writes} == {403}
    rights.clear()
    reads = [GAME, PREVIEW, url("csv", BLITZ.id), url("head_changelist"), url("unit_add")]
    assert {keeper.get(address).status_code for address in reads} == {403}
    keeper.logout()
    assert {keeper.get(address).status_code for address in reads} == {302}
    assert pending() == ["Hunter 6 → 7 TV"]
