"""`{% load parts %}`: pieces of a report, shown the same way on every page."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.safestring import SafeString

from armybuilder.web.templatetags import _chart, _icons, _terms
from rules import points, registry
from rules.game import Game, Ruleset
from rules.report import PricePart, Report, StatLine

register = template.Library()
register.filter("signed", points.signed)
register.simple_tag(_icons.icon)
register.simple_tag(_terms.trait_term)
register.simple_tag(_terms.weapon_term)


@register.filter
def anchor(path: str) -> str:
    """The id of the element for the model, squad or group that a JSON Pointer leads into:
    "/groups/0/primary/models/2/upgrades/0" gives "at-0-primary-2". Anything else is "at-force".
    """
    steps = path.split("/")[1:]
    if len(steps) < 2 or steps[0] != "groups":
        return "at-force"
    place = [steps[1]]
    if steps[2:3] in (["primary"], ["support"]):
        place.append(steps[2])
        if steps[3:4] == ["models"]:
            place += steps[4:5]
    return "-".join(["at", *place])


@register.simple_tag
def default_game(game: object) -> Game:
    return game if isinstance(game, Game) else registry.default()


@register.inclusion_tag("parts/verdict.html")
def verdict(report: Report) -> dict[str, Any]:
    return {"report": report}


@register.inclusion_tag("parts/violations.html")
def violations(report: Report, game: Game, linked: bool = False) -> dict[str, Any]:
    """With `linked`, each message leads to the element whose id is its path's `anchor`."""
    entries = [(each, f"#{anchor(each.path)}" if linked else "") for each in report.violations]
    return {"entries": entries, "game": game}


@register.inclusion_tag("parts/stat_line.html")
def stat_line(stats: StatLine, ruleset: Ruleset) -> dict[str, Any]:
    terms: list[SafeString] = [_terms.weapon_term(weapon, ruleset) for weapon in stats.weapons]
    terms += [_terms.trait_term(trait, ruleset) for trait in stats.traits]
    return {
        "values": stats.values.items(),
        "terms": terms,
        "components": stats.components.items(),
        "ruleset": ruleset,
    }


@register.inclusion_tag("parts/price.html")
def price_parts(
    parts: Iterable[PricePart], game: Game, total: points.Points | None = None, label: str = "Total"
) -> dict[str, Any]:
    return {"parts": parts, "game": game, "total": total, "label": label}


@register.inclusion_tag("parts/chart.html")
def cost_chart(report: Report, game: Game) -> dict[str, Any]:
    return {"slices": _chart.slices(report), "limit_at": _chart.limit_at(report), "game": game}
