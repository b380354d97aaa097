import html
import io
import json
import re

import pytest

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
