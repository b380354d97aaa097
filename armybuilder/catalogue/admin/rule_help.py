"""Help for writing rules, made of examples from the game's own data."""

from typing import Any

from django.template.loader import render_to_string

from armybuilder.catalogue.cells.typed import Inline, to_yaml
from rules.catalogue.records import CatalogueData


def rule_help(data: CatalogueData) -> str:
    """The shortest example in the catalogue of each word that a rule can start with."""
    examples: dict[str, str] = {}
    for rules in [one.rules for one in data.sublists] + [one.rules for one in data.factions]:
        for title, rule in rules.items():
            entries = rule if isinstance(rule, list) else []
            for entry in (one for one in entries if isinstance(one, dict) and one):
                word, text = next(iter(entry)), to_yaml({title: [_compact(entry)]})
                examples[word] = min(examples.get(word, text), text, key=len)
    return render_to_string(
        "admin/catalogue/rule_help.html", {"examples": sorted(examples.items())}
    )


def _compact(entry: dict[str, Any]) -> dict[str, Any]:
    return {
        key: Inline(value) if isinstance(value, list) else value for key, value in entry.items()
    }
