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
