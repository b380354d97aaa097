"""A weapon or a trait as a link to the glossary. It carries its meaning, for site.js to show."""

from collections.abc import Iterable
from functools import lru_cache

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import slugify

from rules.game import Ruleset
from rules.report import WeaponLine


def glossary_anchor(kind: str, record_id: str) -> str:
    return f"{kind}-{slugify(record_id)}"


def trait_term(trait: str, ruleset: Ruleset) -> SafeString:
    entries = ruleset.explain(trait)
    if not entries:
        return format_html('<span class="term">{}</span>', trait)
    lines = [(entry.name, entry.summary) for entry in entries]
    return _link("trait", entries[0].id, trait, lines, ruleset)


def weapon_term(weapon: WeaponLine, ruleset: Ruleset) -> SafeString:
    figures = " · ".join(f"{heading} {value}" for heading, value in weapon.stats.items())
    lines = [(weapon.name, figures)]
    for trait in weapon.traits:
        lines.append((trait, " ".join(entry.summary for entry in ruleset.explain(trait))))
    return _link("weapon", weapon.code, weapon.label, lines, ruleset)


def _link(
    kind: str, record_id: str, text: str, lines: Iterable[tuple[str, str]], ruleset: Ruleset
) -> SafeString:
    meaning = "\n".join("\t".join(" ".join(cell.split()) for cell in line) for line in lines)
    href = _href(ruleset.game.id, kind, record_id)
    link = '<a class="term {}" href="{}" data-meaning="{}">{}</a>'
    return format_html(link, kind, href, meaning, text)


@lru_cache(maxsize=2048)
def _href(game_id: str, kind: str, record_id: str) -> str:
    return f"{reverse('glossary', args=[game_id])}#{glossary_anchor(kind, record_id)}"
