"""`{% load profiles %}`: a stat line as the builder's lists show it."""

from functools import lru_cache
from typing import Any

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from armybuilder.forces.rows import LineRow
from rules.catalogue.game import Choice
from rules.document.force import Ruleset
from rules.document.report import StatLine, WeaponLine
from rules.editing import families

register = template.Library()


@register.simple_tag
def profile(stats: StatLine, ruleset: Ruleset, lead: str = "") -> SafeString:
    """Figures in columns, then weapons by name, after the words of `lead`."""
    return _profile(ruleset, msgspec.json.encode(stats), lead)


@register.filter
def mounting(weapon: WeaponLine) -> str:
    """What its label adds to its code: "(Arm, Split:2)" of "LAC (Arm, Split:2)"."""
    return weapon.label.removeprefix(weapon.name).removeprefix(weapon.code).strip()


@register.inclusion_tag("builder/full_profile.html")
def full_profile(stats: StatLine, ruleset: Ruleset) -> dict[str, Any]:
    """Figures in columns, then each weapon with its own, the traits, and any parts."""
    return {
        "figures": families.figures(ruleset, stats),
        "description": families.description(ruleset, stats),
        "stats": stats,
        "parts": list(stats.components.items()),
        "ruleset": ruleset,
    }


@register.filter
def choice_title(choice: Choice, ruleset: Ruleset) -> str:
    name, on = choice.upgrade.name, ruleset.name_on(choice.upgrade, choice.on)
    return choice.title or (f"{name} on {on}" if on else name)


@register.filter
def live(row: LineRow, ruleset: Ruleset) -> list[tuple[str, str]]:
    """The figures of a designed model that change as its parts are chosen."""
    designer, values = ruleset.game.designer, row.report.stats.values
    if designer is None or designer.unit_tag not in row.line.unit.tags:
        return []
    return [(heading, values[heading]) for heading in designer.live if heading in values]


@register.inclusion_tag("builder/live_figures.html")
def live_figures(row: LineRow, ruleset: Ruleset, priced: bool = False) -> dict[str, Any]:
    figures = live(row, ruleset)
    price = [(ruleset.game.words.points, row.report.each)] if figures and priced else []
    return {"figures": [*price, *figures]}


@register.simple_tag
def weapon_row(
    weapon: WeaponLine, headings: list[str], ruleset: Ruleset, odds: dict[str, str]
) -> SafeString:
    """`odds` has the calculator's address for each code."""
    address = odds.get(weapon.code, "")
    return _weapon_row(ruleset, msgspec.json.encode(weapon), tuple(headings), address)


# These two are kept, so that a tap doesn't draw them again. A stat line can't be hashed; JSON can.
@lru_cache(maxsize=512)
def _profile(ruleset: Ruleset, encoded: bytes, lead: str) -> SafeString:
    stats = msgspec.json.decode(encoded, type=StatLine)
    context = {"figures": families.figures(ruleset, stats), "stats": stats, "ruleset": ruleset}
    return render_to_string("builder/profile.html", context | {"lead": lead})


@lru_cache(maxsize=512)
def _weapon_row(
    ruleset: Ruleset, encoded: bytes, headings: tuple[str, ...], odds: str
) -> SafeString:
    weapon = msgspec.json.decode(encoded, type=WeaponLine)
    cells = [weapon.stats.get(heading, "–") for heading in headings]
    context = {"weapon": weapon, "cells": cells, "ruleset": ruleset, "odds": odds}
    return render_to_string("builder/weapon_row.html", context)
