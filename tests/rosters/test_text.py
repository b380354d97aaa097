"""The text and Markdown exports."""

import html

import pytest
from markdown_it import MarkdownIt

from armybuilder.catalogue.fixtures import read_example
from armybuilder.rosters.markdown import to_markdown
from armybuilder.rosters.text import to_text
from rules import registry
from tests.rosters.support import HOSTILE_NAMES, patrol, sheet_of

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def test_the_text_of_a_small_force():
    lines = to_text(sheet_of(patrol("Bob"), link="https://example.com/f/1")).splitlines()
    assert [line for line in lines if line and not line.startswith(("Game:", "Reminder:"))] == [
        'Roster: "Bob"',
        "Faction: North",
        "Total: 37 of 100 TV",
        "Verdict: legal",
        "Catalogue: shipped",
        "Link: https://example.com/f/1",
        'Group 1 "Bob" [37 TV]',
        "Primary Unit (GP) [25 TV]",
        '- 1x Hunter "Bob" (CO) w/ Headhunter [7 TV]',
        "- 3x Hunter [18 TV]",
        "Support Unit (FS) [12 TV]",
        "- 1x Grizzly [12 TV]",
    ]


@pytest.mark.parametrize("export", [to_text, to_markdown])
@pytest.mark.parametrize("game_id", registry.games())
def test_every_export_says_its_verdict_limit_catalogue_and_notes(export, game_id):
    document = read_example(game_id)
    assert "not legal" not in export(sheet_of(document))
    sheet = sheet_of(document | {"limit": 7}, frozen_at="1 May 2026")
    shown = html.unescape(export(sheet).replace("\\", ""))
    expected = ["not legal", "of 7 ", "shipped", "1 May 2026", sheet.errors[0].message]
    for words in expected + [" ".join(note.text.split()) for note in sheet.notes]:
        assert words in shown


@pytest.mark.parametrize("export", [to_text, to_markdown])
@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_a_name_adds_no_line(export, name):
    def starts(words):
        document = patrol(words, models=[{"unit": "north/hunter", "name": words}])
        return [line[:6] for line in export(sheet_of(document)).splitlines()]

    assert starts(name) == starts("Bob")


@pytest.mark.parametrize(
    "name", [name for name in HOSTILE_NAMES if name.isprintable() and "‹" not in name]
)
def test_a_name_comes_out_as_typed(name):
    sheet = sheet_of(patrol(name, name))
    assert to_text(sheet).count(name) >= 6
    inlines = [token for token in MARKDOWN.parse(to_markdown(sheet)) if token.type == "inline"]
    children = [child for token in inlines for child in token.children]
    assert {child.type for child in children} == {"text", "strong_open", "strong_close"}
    assert sum(name in child.content for child in children) >= 6


def test_markdown_nests_a_models_notes_under_it():
    page = MARKDOWN.render(to_markdown(sheet_of(patrol("Bob", "red"))))
    assert "[7 TV]\n<ul>\n<li><strong>Notes:</strong> &quot;red&quot;</li>" in page
