import html
import io
import json
import re
from pathlib import Path

import pytest

from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import StoredForce
from tests.web.pages.support import field, patrol, url, words

pytestmark = pytest.mark.django_db

TYPED = "Hunter (CO)\r\n3x Hunter\r\n2x Huntre Gunnr\r\n"
SETTING = {"game": "blitz-beta", "faction": "north", "limit": "100"}


def send(client, review, **choices):
    """Post the review page's form again, with these fields filled in."""
    hidden = {name: field(review, name) for name in ("text", "skipped", "seen", "submission")}
    choices = {name.replace("_", "-"): value for name, value in choices.items()}
    return client.post(url("import"), {**hidden, **SETTING, **choices})


def settle(client, review, **choices):
    response = send(client, review, **choices)
    if response.status_code == 200 and "Accept and import" in response.text:
        response = send(client, response)
    return response


def stored_units():
    force = check_document(StoredForce.objects.get().document).force
    return sorted(line.unit.name for line in force.lines() for _ in range(line.count))


@pytest.fixture
def review(client):
    return client.post(url("import"), {"text": TYPED, **SETTING})


def test_an_unread_line_blocks_storing_and_any_verdict(client, review):
    for page in (review, send(client, review), send(client, review, line_3="retype", typed_3="")):
        assert "1 line was not understood" in words(page)
        assert 'class="badge verdict' not in page.text
        assert field(page, "text") == TYPED.replace("\r", "")
    assert not StoredForce.objects.exists()


def test_choosing_the_nearest_name(client, review):
    nearest = html.unescape(re.search(r'name="line-3" value="(use:[^"]*)"', review.text)[1])
    assert settle(client, review, line_3=nearest).status_code == 302
    assert stored_units() == ["Hunter"] * 4 + ["Hunter Gunner"] * 2


def test_retyping_needs_no_radio_button(client, review):
    settle(client, review, typed_3="1 Jaguar")
    assert stored_units() == ["Hunter"] * 4 + ["Jaguar"]


def test_a_skipped_line_is_recorded_in_the_history(client, review):
    settle(client, review, line_3="skip")
    assert stored_units() == ["Hunter"] * 4
    assert "2x Huntre Gunnr" in StoredForce.objects.get().revisions.get().label


def test_a_skipped_line_leaves_its_heading(client):
    text = "Group 1 (GP)\n4x Hunter\nSupport: Grizly\n2x Jaguar"
    settle(client, client.post(url("import"), {"text": text, **SETTING}), line_3="skip")
    group = check_document(StoredForce.objects.get().document).force.groups[0]
    units = [[line.unit.name for line in squad.lines] for squad in group.squads]
    assert units == [["Hunter"], ["Jaguar"]]


def test_assumptions_are_shown_before_anything_is_stored(client):
    page = client.post(url("import"), {"text": "4x Hunter Gunner"})
    assert "This was assumed" in words(page)
    assert not StoredForce.objects.exists()
    assert send(client, page, game="", faction="", limit="").status_code == 302


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_in_any_usual_encoding(client, encoding):
    text = json.dumps(patrol(name="Légion"), ensure_ascii=False)
    client.post(url("import"), {"file": io.BytesIO(text.encode(encoding))})
    assert StoredForce.objects.get().name == "Légion"


def test_an_unknown_pin_is_pointed_out(client):
    page = client.post(url("import"), {"text": json.dumps(patrol(catalogue="0123456789ab"))})
    assert "is unknown here" in words(page)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"game": "blitz-beta", <b>', "not valid JSON"),
        (json.dumps(patrol({"unit": "hunterr"})), "north/hunter"),
        ("  ", "nothing to read"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_text(client, text, cause):
    response = client.post(url("import"), {"text": text})
    assert response.status_code == 400 and cause in words(response)
    assert html.unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", response.text)[1]) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"x" * 1_100_000, "larger than 1 MB"), (b"%PDF-1.7", "not text")],
    ids=["large", "pdf"],
)
def test_a_file_that_is_no_list_is_refused(client, content, cause):
    assert cause in words(client.post(url("import"), {"file": io.BytesIO(content)}))


def test_pasted_text_is_never_taken_for_another_encoding(client):
    client.post(url("import"), {"text": json.dumps(patrol(name="Ñandú €5"), ensure_ascii=False)})
    assert StoredForce.objects.get().name == "Ñandú €5"


@pytest.mark.parametrize("to", ["json", "text", "markdown"])
def test_it_asks_before_dropping_the_mark_of_a_public_version(client, to):
    public = read_example("brutality") | {"secrets_withheld": True}
    text = json.dumps(public)
    if to != "json":
        text = client.post(f"/api/v1/export/?to={to}", public, "application/json").text
    page = client.post(url("import"), {"text": text})
    assert "Import it without its secrets?" in words(page)
    assert not StoredForce.objects.exists()
    assert send(client, page, game="", faction="", limit="").status_code == 302
    assert check_document(StoredForce.objects.get().document).report.legal


def test_skipping_a_model_takes_its_upgrade_along(client):
    text = "Hunter (CO)\n2x Hunter\nHunter Gunner\n1x Zorblax\n+ Headhunter\n"
    page = client.post(url("import"), {"text": text, **SETTING})
    assert "1 line was not understood" in words(page)
    assert "what goes with it: + Headhunter" in words(page)
    settle(client, page, line_4="skip")
    stored = StoredForce.objects.get()
    assert stored_units() == ["Hunter"] * 3 + ["Hunter Gunner"]
    assert "headhunter" not in stored.body
    assert "1x Zorblax; + Headhunter" in stored.revisions.get().label


def test_another_tools_list_is_said_to_be_repriced(client):
    text = (Path(__file__).parents[2] / "imports" / "battlescribe.txt").read_text()
    assert "repriced" in words(client.post(url("import"), {"text": text}))
    assert not StoredForce.objects.exists()


def test_an_accounts_download_is_sent_to_its_own_page(client):
    download = json.dumps({"account": {}, "forces": [patrol(notes="x" * 2**20)]}).encode()
    page = client.post(url("import"), {"file": io.BytesIO(download)})
    assert 'href="/account/import/"' in page.text
    assert not StoredForce.objects.exists()
