"""`{% load parts %}`: pieces of a report, shown the same way on every page."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armybuilder.catalogue.dates import date_of
from armybuilder.forces.listing import force_title
from armybuilder.rosters.liveries import Livery, livery_of
from armybuilder.web.long_lists import MOST_VIOLATIONS, RosterPages
from armybuilder.web.templatetags import _chart, _icons, _terms
from rules import registry
from rules.catalogue import points, sources
from rules.catalogue.game import Game
from rules.catalogue.records import Record
from rules.document.force import Ruleset
from rules.document.report import ModelReport, PricePart, Report, StatLine, WeaponLine
from rules.editing import families
from rules.editing.places import Place

register = template.Library()
register.filter("signed", points.signed)
register.simple_tag(_icons.icon)
register.simple_tag(livery_of, name="livery")
register.simple_tag(_terms.trait_term)
register.simple_tag(_terms.weapon_term)
register.simple_tag(_terms.term)
register.simple_tag(_terms.availability)
register.simple_tag(_terms.upgrade_term)
register.simple_tag(_terms.upgrade_terms)
register.simple_tag(_terms.card_weapon_term)
register.simple_block_tag(_terms.explained)
register.filter(force_title)
register.filter(sources.without_lines)


@register.filter
def summary(record: Record, within: Game | Ruleset) -> str:
    """A faction, a sub-list or (given a Ruleset) an upgrade, in one line."""
    return within.summary_of(record)


@register.simple_tag
def catalogue_date(game: Game, version: str, timed: bool = False) -> str:
    """`timed` tells apart two versions of one day."""
    date = date_of(game, version)
    return dateformat.format(date, r"j M Y, H:i \U\T\C" if timed else "j M Y") if date else version


@register.filter
def anchor(path: str) -> str:
    """The id of the element for the model, squad or group that a JSON Pointer leads into:
    "/groups/0/primary/models/2/upgrades/0" gives "at-0-primary-2". Anything else is "at-force".
    """
    return Place.of(path).anchor


@register.simple_tag
def mark(livery: Livery) -> SafeString:
    drawing = '<svg class="mark" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(drawing, livery.mark)


@register.simple_tag
def default_game(game: object) -> Game:
    return game if isinstance(game, Game) else registry.default()


@register.simple_tag
def games_by_book() -> list[tuple[Game, list[Game]]]:
    return list(registry.by_book().items())


@register.inclusion_tag("parts/verdict.html")
def verdict(report: Report, calm: bool = False) -> dict[str, Any]:
    """`calm` is for a force that can still be built on: merely unfinished, it is not red."""
    return {"report": report, "calm": calm}


def violations(
    report: Report, game: Game, linked: bool = False, pages: RosterPages | None = None
) -> dict[str, Any]:
    """The first ones, and a count of the rest. With `linked`, each message leads to the element
    whose id is its path's `anchor`, on whichever of the `pages` has it.
    """
    href = (pages or RosterPages(report)).href
    first = report.violations[:MOST_VIOLATIONS]
    entries = [(each, href(Place.of(each.path)) if linked else "") for each in first]
    return {"entries": entries, "more": len(report.violations) - len(first), "game": game}


@register.inclusion_tag("parts/violations.html", takes_context=True, name="violations")
def _violations_on_this_page(
    context: template.Context, report: Report, game: Game, linked: bool = False, calm: bool = False
) -> dict[str, Any]:
    return violations(report, game, linked, context.get("roster_pages")) | {"calm": calm}


@register.inclusion_tag("parts/stat_line.html")
def stat_line(stats: StatLine, ruleset: Ruleset) -> dict[str, Any]:
    terms = [_terms.weapon_term(weapon, ruleset, _by_name(weapon)) for weapon in stats.weapons]
    terms += [_terms.trait_term(trait, ruleset) for trait in stats.traits]
    figures = dict(families.figures(ruleset, stats))
    return {
        "values": figures.items(),
        # Words, such as its type, which would put the figures out of line.
        "described": [pair for pair in stats.values.items() if pair[0] not in figures],
        "terms": terms,
        "components": stats.components.items(),
        "ruleset": ruleset,
    }


def _by_name(weapon: WeaponLine) -> str:
    """Its label with the code spelt out: "Light Autocannon (Arm)" for "LAC (Arm)"."""
    if weapon.name in weapon.label:
        return weapon.label
    return weapon.label.replace(weapon.code, weapon.name, 1) if weapon.code else weapon.label


@register.inclusion_tag("parts/price.html")
def price_parts(
    parts: Iterable[PricePart], game: Game, total: points.Points | None = None, label: str = "Total"
) -> dict[str, Any]:
    return {"parts": parts, "game": game, "total": total, "label": label}


@register.inclusion_tag("parts/price.html")
def model_price(model: ModelReport, ruleset: Ruleset, label: str = "Each") -> dict[str, Any]:
    """How one model's price adds up. The upgrades and weapons that it names explain themselves."""
    parts = [PricePart(_terms.purchase(p.label, model, ruleset), p.cost) for p in model.price]
    return price_parts(parts, ruleset.game, model.each, label)


@register.inclusion_tag("parts/chart.html")
def cost_chart(report: Report, game: Game) -> dict[str, Any]:
    return {"slices": _chart.slices(report), "limit_at": _chart.limit_at(report), "game": game}
