import io

import pytest
from pypdf import PdfReader

from armybuilder.forces.checking import check_document
from armybuilder.forces.models import StoredForce
from armybuilder.rosters.pdf import Pdf, PdfBusyError, PdfError
from armybuilder.web.pages import printing
from tests.web.pages.support import GAMES, keep, patrol, url, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_the_print_page_has_the_verdict_the_limit_the_version_and_a_qr_code(client, game):
    stored = keep(client, game)
    checked = check_document(stored.document)
    report, page = checked.report, client.get(url("print", stored.pk))
    points = checked.force.ruleset.game.words.points
    assert f"{report.cost} of {report.limit} {points} Legal" in words(page)
    assert report.catalogue in page.text and 'class="qr"' in page.text
    assert f"Revision 1, {stored.updated:%Y-%m-%d}" in words(page)
    assert "Command Points:" in words(page) and "quick reference" in words(page)


def test_cards_have_damage_boxes_and_weapon_figures(client):
    stored = keep(client)
    cards = client.get(url("print", stored.pk, parts="cards"))
    # Four Hunters, each with a damage capacity of 5/1.
    assert cards.text.count("<i></i>") == 4 * 6
    assert "6-18/36" in words(cards) and "Glossary" in words(cards)
    assert 'class="army"' not in cards.text
    assert "Data cards" not in words(client.get(url("print", stored.pk, parts="roster")))


@pytest.mark.parametrize("to", ["text", "markdown", "json"])
def test_an_illegal_export_says_so(client, to):
    stored = keep(client, patrol(limit=7))
    response = client.get(url("export", stored.pk, to))
    assert "not legal" in response.text and stored.document["catalogue"] in response.text
    assert response["Content-Disposition"].startswith('attachment; filename="Patrol.')


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("to", ["text", "markdown", "json"])
def test_an_export_imports_as_the_same_force(client, game, to):
    stored = keep(client, game)
    upload = io.BytesIO(client.get(url("export", stored.pk, to)).content)
    assert client.post(url("import"), {"file": upload}).status_code == 302
    again = StoredForce.objects.exclude(pk=stored.pk).get().document
    assert check_document(again).report == check_document(stored.document).report
    assert "x-verdict" not in again


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_pdf_comes_on_either_paper(client, paper, width):
    response = client.get(url("export", keep(client).pk, "pdf", paper=paper))
    assert round(PdfReader(io.BytesIO(response.content)).pages[0].mediabox.width) == width


def test_the_player_is_told_of_missing_glyphs(client, monkeypatch):
    monkeypatch.setattr(printing, "to_pdf", lambda *_: Pdf(b"%PDF", "𓀀"))
    client.get(url("export", keep(client).pk, "pdf"))
    assert "shows boxes for 𓀀" in words(client.get(url("home")))


@pytest.mark.parametrize(("error", "status"), [(PdfError, 422), (PdfBusyError, 429)])
def test_a_pdf_that_fails_names_the_cause(client, monkeypatch, error, status):
    def fail(*_):
        raise error("The cause.")

    monkeypatch.setattr(printing, "to_pdf", fail)
    response = client.get(url("export", keep(client).pk, "pdf"))
    assert response.status_code == status and "The cause." in words(response)


@pytest.mark.parametrize(
    ("title", "name"),
    [('../a "b"\r\nc', "a-b-c"), ("🤖", "force"), ("Северная гвардия", "Северная-гвардия")],
)
def test_file_names_are_safe(title, name):
    assert printing.file_name(title) == name
