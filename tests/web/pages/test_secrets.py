"""Nothing public tells a force that has a Holo-Copy from one that hasn't."""

import io

import pytest
from pypdf import PdfReader

from armybuilder.forces import store
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import StoredForce
from tests.web.pages.support import keep, publish, stranger, url, words

pytestmark = pytest.mark.django_db

ASSAULT = {"unit": "generic/medium-assault", "upgrades": ["mar"]}


def squad(secret, limit=100):
    models = [ASSAULT, {**ASSAULT, "upgrades": ["mar", "holo-copy"]}]
    groups = [{"primary": {"models": models if secret else [{**ASSAULT, "count": 2}]}}]
    return {"game": "brutality", "faction": "generic", "limit": limit, "groups": groups}


def public_answers(visitor, force_id, **query):
    paths = [url("share", force_id), url("print", force_id, **query)]
    paths += [url("export", force_id, to, **query) for to in ("text", "markdown", "json")]
    answers = [visitor.get(path) for path in paths]
    assert {answer.status_code for answer in answers} == {200}
    return [(a.content, a.get("ETag"), a.get("Content-Disposition")) for a in answers]


@pytest.mark.parametrize("repriced", [False, True])
def test_adding_the_secret_changes_no_public_byte(client, repriced):
    stored = keep(client, squad(secret=False))
    if repriced:
        publish("brutality", "holo-copy", cost=3)
    before = public_answers(stranger(), stored.pk)
    store.save(stored, squad(secret=True), label="Added Holo-Copy")
    assert public_answers(stranger(), stored.pk) == before
    assert public_answers(stranger(), stored.pk, view="full")[2:] == before[2:]
    assert public_answers(client, stored.pk, view="public")[2:] == before[2:]


def test_frozen_pages_pdfs_and_copies_leave_it_out(client):
    stored = keep(client, squad(secret=True))
    frozen = store.freeze(stored)
    for route in ("frozen", "frozen-print", "frozen-copy"):
        assert "holo" not in stranger().get(url(route, frozen.pk)).text.lower()
    pdf = PdfReader(io.BytesIO(stranger().get(url("export", stored.pk, "pdf")).content))
    text = "".join(page.extract_text() for page in pdf.pages)
    assert "Assault" in text and "holo" not in text.lower()
    stranger().post(url("copy", stored.pk))
    stranger().post(url("frozen-copy", frozen.pk))
    copies = StoredForce.objects.exclude(pk=stored.pk)
    assert ["holo" in copy.body for copy in copies] == [False, False]


def test_the_owner_prints_and_exports_both_versions(client):
    stored = keep(client, squad(secret=True))
    for route in (("print", stored.pk), ("export", stored.pk, "text")):
        full = client.get(url(*route))
        assert "Holo-Copy" in full.text and "no-store" in full["Cache-Control"]
        assert "Holo-Copy" not in client.get(url(*route, view="public")).text
    assert f'{url("print", stored.pk)}?view=public"' in client.get(url("share", stored.pk)).text
    client.post(url("copy", stored.pk))
    assert "holo-copy" in StoredForce.objects.exclude(pk=stored.pk).get().body


def test_a_force_that_only_its_secret_breaks_is_not_called_legal(client):
    cost = check_document(squad(secret=False)).report.cost
    said = words(stranger().get(url("share", keep(client, squad(secret=True, limit=cost)).pk)))
    assert f"{cost} / {cost} CV Not legal" in said
    assert "Holo" not in said


def post(path, body, content_type="application/json"):
    return stranger().post(f"/api/v1/{path}", body, content_type)


def codes(report):
    return [one["code"] for one in report["violations"] if one["severity"] == "error"]


@pytest.mark.parametrize("secret", [False, True])
def test_no_public_version_is_legal_on_its_own(client, secret):
    stored = keep(client, squad(secret, limit=check_document(squad(secret=False)).report.cost))
    frozen = store.freeze(stored)
    entries = [
        stranger().get(f"/api/v1/{p}/") for p in (f"forces/{stored.pk}", f"frozen/{frozen.pk}")
    ]
    assert [entry.json()["report"]["legal"] for entry in entries] == [not secret] * 2
    exports = [
        stranger().get(url(route, pk, to))
        for route, pk in (("export", stored.pk), ("frozen-export", frozen.pk))
        for to in ("json", "text", "markdown")
    ]
    for public in entries + exports:
        imported = post("import/", public.content, "text/plain").json()
        assert imported["force"]["secrets_withheld"] is True and not imported["unread"]
        assert codes(post("validate/", imported["force"]).json()) == ["secrets-withheld"]


def test_every_route_that_is_sent_a_public_version_says_so():
    public = squad(secret=False) | {"secrets_withheld": True}
    created = post("forces/", public).json()
    assert codes(created["report"]) == ["secrets-withheld"]
    assert "Not legal" in words(stranger().get(created["share_url"]))
    assert "Verdict: not legal\nSecrets withheld:" in post("export/", public).text
    completion = post("complete/", {"force": public}).json()
    assert not completion["suggestions"] and "public version" in completion["reason"]


def test_a_copy_drops_the_mark(client):
    stored = keep(client, squad(secret=True))
    assert "left out of your copy" in words(stranger().get(url("copy", stored.pk)))
    stranger().post(url("copy", stored.pk))
    copy = StoredForce.objects.exclude(pk=stored.pk).get().document
    assert "secrets_withheld" not in copy and check_document(copy).report.legal


def test_every_roster_says_which_version_it_is(client):
    stored = keep(client, squad(secret=True))
    assert "Secrets withheld" in words(client.get(url("share", stored.pk)))
    for visitor, mark in ((client, "Secrets included"), (stranger(), "Secrets withheld")):
        assert mark in words(visitor.get(url("print", stored.pk)))
        for to in ("text", "markdown"):
            assert mark in visitor.get(url("export", stored.pk, to)).text
        pdf = PdfReader(io.BytesIO(visitor.get(url("export", stored.pk, "pdf")).content))
        assert all(mark in page.extract_text() for page in pdf.pages)
    full = client.get(url("export", stored.pk, "text")).content
    imported = post("import/", full, "text/plain").json()
    assert not imported["unread"] and post("validate/", imported["force"]).json()["legal"]
    assert "Secrets" not in client.get(url("export", keep(client).pk, "text")).text
