"""A weapon or a trait as a link to the glossary. It carries its meaning, for site.js to show."""

from collections.abc import Iterable
from functools import cache, lru_cache

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import slugify

from rules.game import Ruleset
from rules.report import WeaponLine


@lru_cache(maxsize=2048)
def glossary_anchor(kind: str, record_id: str) -> str:
    return f"{kind}-{slugify(record_id.replace('/', '-'))}"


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
    catalogue = ruleset.catalogue
    href = _glossary(ruleset.game.id)
    if record_id in (catalogue.weapons if kind == "weapon" else catalogue.traits):
        href += f"#{glossary_anchor(kind, record_id)}"
    elif record_id in catalogue.upgrades:
        href += f"#{glossary_anchor('upgrade', record_id)}"
    link = '<a class="term {}" href="{}" data-meaning="{}">{}</a>'
    return format_html(link, kind, href, meaning, text)


@cache
def _glossary(game_id: str) -> str:
    return reverse("glossary", args=[game_id])
