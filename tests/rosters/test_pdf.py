import re
import shutil
import subprocess
import threading
from itertools import pairwise

import pypdfium2
import pytest
import segno
from msgspec.structs import replace

from armybuilder.catalogue.fixtures import read_example
from armybuilder.rosters import pdf
from armybuilder.rosters.pdf import PdfBusyError, PdfError, to_pdf
from rules import registry
from tests.rosters.support import HOSTILE_NAMES, patrol, sheet_of

LINK = "https://example.com/f/abc"


def has_noto_fonts():
    """Asked of the system, so that a fault in the PDF's own font search can't pass as a skip."""
    lister = shutil.which("fc-list")
    listed = subprocess.run([lister], capture_output=True, text=True).stdout if lister else ""
    families = ("Noto Sans CJK", "Noto Color Emoji", "Noto Sans Thai", "Noto Sans Arabic")
    return all(family in listed for family in families)


needs_fonts = pytest.mark.skipif(
    not has_noto_fonts(), reason="GLYPH TESTS NOT RUN: install fontconfig and the Noto fonts"
)


def pages(made):
    return [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(made.content)
    ]


@pytest.mark.parametrize("game_id", registry.games())
def test_every_page_says_the_verdict_limit_and_catalogue(game_id):
    sheet = sheet_of(read_example(game_id) | {"limit": 7})
    made = to_pdf(sheet, "letter")
    texts = pages(made)
    for text in texts:
        assert "not legal" in text and "of 7 " in text and "Catalogue shipped" in text
        assert sheet.title in text and "Printed 20" in text
    # Letter is the shorter paper.
    assert "quick reference" in texts[-1] and sheet.briefing.command_points in " ".join(texts)
    assert all(topic.rules[-1].title in texts[-1] for topic in sheet.briefing.reference)
    assert sheet.errors[0].message in texts[0]
    for words in [note.title for note in sheet.notes] + [term.name for term in sheet.glossary]:
        assert words in " ".join(texts)
    assert ("typed by the player" in " ".join(texts)) == sheet.typed
    assert made.missing_glyphs == ""


def test_the_parts():
    sheet = sheet_of(patrol())
    roster, cards = (" ".join(pages(to_pdf(sheet, parts=part))) for part in ("roster", "cards"))
    assert "QUANTITY" in roster and "Glossary" not in roster and '6-18/36"' not in roster
    assert "QUANTITY" not in cards and "Glossary" in cards and '6-18/36"' in cards
    assert "Verdict: legal" in cards


def test_a_list_handed_in_names_its_holder_on_every_page():
    sheet = replace(sheet_of(patrol(), link=LINK, frozen_at="noon"), holder="Ann, Spring Open")
    texts = pages(to_pdf(sheet))
    assert len(texts) > 1
    assert all("Ann, Spring Open" in text and "Frozen noon" in text for text in texts)


def test_names_are_text_and_never_markup():
    names = [name for name in HOSTILE_NAMES[:5] if name.isascii()]
    models = [{"unit": "north/hunter", "name": name} for name in names]
    text = " ".join(pages(to_pdf(sheet_of(patrol(names[0], models=models)), parts="roster")))
    for name in names:
        assert name in text


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_no_card_splits_and_nothing_leaves_the_page(paper, size):
    units = ["hunter", "kodiak", "aller", "thunderhammer", "mammoth", "infantry-squad"] * 4
    models = [
        {
            "unit": f"north/{unit}",
            "name": f"Top{at}z",
            "notes": f"End{at}z " + "word " * 900 * (at < 2),
        }
        for at, unit in enumerate(units)
    ]
    models[3]["count"] = 8
    models[4]["upgrades"] = ["recon-drone"] * 900
    sheet = sheet_of(patrol("W" * 200, "n" * 5000, models=models, limit=500))
    assert int(sheet.cost) >= 500
    # The errors name models too.
    made = to_pdf(replace(sheet, errors=(), warnings=()), paper, "cards")
    tops, ends = (
        [re.findall(rf"{mark}(\d+)z", text) for text in pages(made)] for mark in ("Top", "End")
    )
    assert tops == ends
    assert sum(map(len, tops)) == len(models) and len(tops) > 3
    for page in pypdfium2.PdfDocument(to_pdf(sheet, paper).content):
        assert tuple(map(round, page.get_size())) == size
        text = page.get_textpage()
        for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
            assert 30 < left < right < size[0] - 30 and 20 < bottom < top < size[1] - 20


@needs_fonts
def test_other_scripts_are_drawn_and_not_boxed():
    """Extracted text is right even when boxes are drawn, so this compares the ink."""
    characters = "北部한글กขبجЖЯ🐺🚀\U0010fffc\U0010fffd"
    lines = "".join(f"\n\n{character}" for character in characters)
    made = to_pdf(sheet_of(patrol(notes=f"start{lines}\n\nend", groups=[])))
    assert made.missing_glyphs == characters[-2:]
    page = pypdfium2.PdfDocument(made.content)[0]
    text = page.get_textpage()
    top, bottom = (text.get_charbox(text.search(word).get_next()[0]) for word in ("start", "end"))
    picture = page.render(scale=8).to_pil().convert("L").point(lambda shade: 255 * (shade < 200))
    edges = (bottom[0] - 1, page.get_height() - top[1] + 4, 80, page.get_height() - bottom[3] - 4)
    *glyphs, box, same_box = blots(picture.crop([round(8 * edge) for edge in edges]))
    assert len(glyphs) == len(characters) - 2
    assert difference(box, same_box) < 25
    assert all(difference(glyph, box) > 50 for glyph in glyphs)


def blots(picture):
    """The marks in a column, each scaled to one size."""
    inked = [
        y for y in range(picture.height) if picture.crop((0, y, picture.width, y + 1)).getbbox()
    ]
    tops = [y for before, y in pairwise([-99, *inked]) if y - before > 60]
    rows = [picture.crop((0, y, picture.width, y + 110)) for y in tops]
    return [row.crop(row.getbbox()).resize((24, 24)).tobytes() for row in rows]


def difference(one, other):
    return sum(abs(a - b) for a, b in zip(one, other, strict=True)) / len(one)


@needs_fonts
def test_a_character_in_no_font_is_reported():
    made = to_pdf(sheet_of(patrol("北 \U0010fffd 👩‍🚀 ❤️")), parts="roster")
    assert made.missing_glyphs == "\U0010fffd"
    assert "No font on the server has U+10FFFD" in pages(made)[0]


def test_the_qr_code_is_the_links():
    page = pypdfium2.PdfDocument(to_pdf(sheet_of(patrol(), link=LINK), parts="roster").content)[0]
    picture = page.render(scale=4).to_pil().convert("L")
    mm = 4 * 72 / 25.4
    corner = [
        round(edge) for edge in (picture.width - 41 * mm, 18 * mm, picture.width - 13 * mm, 46 * mm)
    ]
    rows = [list(row) for row in segno.make_qr(LINK, error="m").matrix_iter()]
    seen = picture.crop(corner).resize((len(rows), len(rows)), resample=0)
    assert [int(shade < 128) for shade in seen.tobytes()] == [dark for row in rows for dark in row]


@pytest.mark.parametrize(
    ("bound", "value", "cause"),
    [("MOST_SECONDS", 0, "took more than"), ("MOST_MEGABYTES", 20, "of memory")],
)
def test_a_job_past_its_bounds_is_a_clear_error(monkeypatch, bound, value, cause):
    monkeypatch.setattr(pdf, bound, value)
    with pytest.raises(PdfError, match=cause):
        to_pdf(sheet_of(patrol(models=[{"unit": "north/hunter"}] * 100)))


def test_a_job_that_only_the_clock_stops_may_be_tried_again(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_SECONDS_BY_THE_CLOCK", 0)
    with pytest.raises(PdfBusyError, match="too busy"):
        to_pdf(sheet_of(patrol()))


def test_a_card_taller_than_the_page_is_shrunk_to_fit():
    lines = [{"unit": "north/hunter", "upgrades": ["light-grenades"] * 600}]
    made = to_pdf(sheet_of(patrol(models=lines)), "a4", "cards")
    texts = [page.get_textpage() for page in pypdfium2.PdfDocument(made.content)]
    found = [(text, at) for text in texts if (at := text.search("STRUCTURE").get_next())]
    assert found and all(text.get_charbox(at[0])[1] > 40 for text, at in found)


def test_the_largest_force_is_refused_at_once_if_it_has_too_many_cards():
    with pytest.raises(PdfError, match=r"2,000 data cards.*without its cards"):
        to_pdf(sheet_of(patrol(models=[{"unit": "north/hunter"}] * 1999)))


def test_a_job_waits_for_a_slot_and_then_gives_up(monkeypatch):
    monkeypatch.setattr(pdf, "_slots", threading.Semaphore(0))
    monkeypatch.setattr(pdf, "MOST_SECONDS_WAITING", 0.01)
    with pytest.raises(PdfBusyError):
        to_pdf(sheet_of(patrol()))


@pytest.mark.parametrize("arguments", [{"paper": "a0"}, {"parts": "none"}])
def test_bad_arguments(arguments):
    with pytest.raises(PdfError, match="a4 or letter"):
        to_pdf(sheet_of(patrol()), **arguments)
