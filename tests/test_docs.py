import json
import re

import pytest

from scripts import rule_docs
from tests.support import verdict_of

PAGES = [rule_docs.DOCS.parent / "README.md", *sorted(rule_docs.DOCS.glob("*.md"))]


def test_generated_pages_are_current():
    for path, text in rule_docs.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run python -m scripts.rule_docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#|/)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_find_their_headings(page):
    links = re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / (name or page.name), anchor) for name, anchor in links]
    assert [(path.name, anchor) for path, anchor in targets if anchor not in anchors_of(path)] == []


def test_the_documented_force_is_legal():
    text = (rule_docs.DOCS / "force-format.md").read_text(encoding="utf-8")
    assert verdict_of(json.loads(text.split("```json")[1].split("```")[0])) == (41, set())
