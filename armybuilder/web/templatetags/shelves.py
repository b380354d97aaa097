"""The visitor's shelf, for the builder's templates."""

from typing import Any

from django import template

from armybuilder.shelves import store
from armybuilder.web import visitors
from rules.catalogue.records import Unit
from rules.completion.stock import Stock
from rules.document.force import Force

register = template.Library()


@register.simple_tag(takes_context=True)
def shelf_stock(context: Any, force: Force) -> Stock | None:
    """None for a visitor who keeps no shelf."""
    contents = context.get("shelf")
    if contents is None:
        contents = store.contents(visitors.editor_of(context["request"]), force.ruleset.game)
    return contents.against(force) if contents.owned else None


@register.inclusion_tag("finishing/left.html")
def shelf_left(stock: Stock | None, unit: Unit) -> dict[str, Any]:
    if stock is None or not stock.owned[stock.box(unit)]:
        return {}
    return {"owned": True, "left": stock.left(unit), "short": -stock.left(unit)}
