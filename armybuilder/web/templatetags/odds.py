"""`{% load odds %}`: chances in words, and the ways into the odds pages from other pages."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from armybuilder.web.odds import addresses
from armybuilder.web.odds.refusals import games_with_odds
from rules.catalogue.records import Unit
from rules.combat.attack import combat_of, why_no_odds
from rules.combat.comparing import Comparison, compare
from rules.combat.loadouts import Loadout
from rules.combat.overview import overview
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.report import Report, StatLine

register = template.Library()
register.simple_tag(games_with_odds)
# Past this, a force's firepower is left to its own page, so that the builder stays quick.
_MOST_LINES_AT_A_GLANCE = 60


@register.filter
def percent(chance: float, decimals: int = 0) -> str:
    """What is merely unlikely never reads as 0%, nor what is merely likely as 100%."""
    step, figure = 10.0**-decimals, round(100 * chance, 10)
    if chance > 0 and figure < step / 2:
        return f"<{step:g}%"
    if 100 - step / 2 <= figure < 100:
        return f">{100 - step:g}%"
    return f"{figure:.{decimals}f}%"


@register.filter
def has_odds(ruleset: Ruleset) -> bool:
    return not why_no_odds(ruleset)


@register.simple_tag
def bar(part: float, whole: float) -> SafeString:
    width = f"{100 * part / whole:.0f}" if whole else "0"
    return format_html(
        '<svg class="bar" aria-hidden="true"><rect width="{}%" height="100%"/></svg>', width
    )


@register.simple_tag
def unit_odds(ruleset: Ruleset, unit: Unit) -> SafeString:
    """A link to the calculator for each weapon."""
    return _links(ruleset, unit.id, ruleset.stat_line(unit), pinned=False)


@register.simple_tag
def line_odds(ruleset: Ruleset, report: Report, group: int, role: str, line: int) -> SafeString:
    """The same for a force's model, with its own upgrades and its squad's."""
    squad = getattr(report.groups[group], role)
    model = squad.models[line]
    return _links(ruleset, addresses.model_word(model, squad), model.stats, pinned=True)


def _links(ruleset: Ruleset, model: str, card: StatLine, *, pinned: bool) -> SafeString:
    parts = combat_of(ruleset).parts(card).values() if has_odds(ruleset) else ()
    words = (addresses.weapon_word(w, part) for part in parts if part.damage for w in part.weapons)
    weapons = tuple(dict.fromkeys(words))
    return _odds_links(ruleset, model, weapons, pinned) if weapons else SafeString()


@lru_cache(maxsize=256)
def _odds_links(ruleset: Ruleset, model: str, weapons: tuple[str, ...], pinned: bool) -> SafeString:
    links = (
        (addresses.calculator_url(ruleset, model, pinned=pinned, weapon=w), w) for w in weapons
    )
    link = '<a href="{}" rel="nofollow"><span class="sr">Odds for </span>{}</a>'
    return format_html(
        '<p class="odds-links"><span class="eyebrow" aria-hidden="true">Odds</span> {}</p>',
        format_html_join(" ", link, links),
    )


@register.simple_tag
def weapon_addresses(report: Report, ruleset: Ruleset) -> dict[str, str]:
    """By weapon code, the calculator's address for the first of a force's models that has it."""
    found: dict[str, str] = {}
    for squad in report.squads() if has_odds(ruleset) else ():
        for model in squad.models:
            parts = combat_of(ruleset).parts(model.stats).values()
            for code in {weapon.code for part in parts for weapon in part.weapons} - found.keys():
                found[code] = _address(ruleset, addresses.model_word(model, squad), code)
    return found


@register.simple_tag
def what_if(model: object, upgrade: str, on: str = "") -> str:
    """Compare's query for a unit or a line, without and with an upgrade."""
    return addresses.columns_query([str(model), f"{model},{upgrade}:{on}".rstrip(":")])


@register.simple_tag
def variant_damage(units: Sequence[Unit], ruleset: Ruleset) -> str:
    """`damage_rows` for the builder's table of a family's variants."""
    return _variant_damage(tuple(units), ruleset) if has_odds(ruleset) else ""


@lru_cache(maxsize=16)
def _variant_damage(units: tuple[Unit, ...], ruleset: Ruleset) -> str:
    loadouts = [Loadout(unit) for unit in units]
    comparison = compare(ruleset, [loadout.contender(ruleset) for loadout in loadouts])
    return render_to_string("odds/damage_rows.html", damage_rows(comparison, loadouts, ruleset))


@lru_cache(maxsize=512)
def _address(ruleset: Ruleset, model: str, code: str) -> str:
    return addresses.calculator_url(ruleset, model, weapon=code)


@register.simple_tag
def firepower(report: Report, ruleset: Ruleset, force_id: str, frozen: object = False) -> str:
    """A force at a glance, with a link to the rest. Nothing in a game without odds."""
    try:
        if ruleset.combat() is None:
            return ""
    except UnreadableError as refusal:
        return format_html('<p class="notice small">{}</p>', refusal.problems[0].message)
    address = reverse("frozen-compare" if frozen else "force-compare", args=[force_id])
    small = sum(len(squad.models) for squad in report.squads()) <= _MOST_LINES_AT_A_GLANCE
    context = {"overview": overview(ruleset, report) if small else None, "address": address}
    return render_to_string("odds/firepower.html", context)


@register.inclusion_tag("odds/damage_rows.html")
def damage_rows(
    comparison: Comparison, models: Sequence[Loadout], ruleset: Ruleset, pinned: bool = True
) -> dict[str, Any]:
    """A table's bodies, with a column for each model. Each figure opens the calculator."""
    rows = []
    for row in comparison.damage:
        cells = []
        for cell, model in zip(row.cells, models, strict=True):
            address = ""
            if cell.shot:
                shot = {"weapon": cell.shot.weapon, "ammo": cell.shot.ammo, "range": row.inches}
                shot["airborne"] = row.target.airborne
                address = addresses.calculator_url(
                    ruleset, model, row.target.unit, pinned=pinned, **shot
                )
            cells.append((cell, address))
        unit = ruleset.catalogue.units[row.target.unit]
        rows.append({"target": row.target, "unit": unit, "row": row, "cells": cells})
    most = max((cell.mean for row in comparison.damage for cell in row.cells), default=0)
    context = {"rows": rows, "most": most, "span": len(models) + 1, "method": comparison.method}
    return context | {"words": ruleset.game.words}
