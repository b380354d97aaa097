"""Reading what a request carries, whatever is in it."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, QueryDict

from rules import registry
from rules.catalogue.game import Game
from rules.document import limits

_MOST_DIGITS = 9


def text(fields: QueryDict, name: str) -> str:
    """A short field, without the NULs that PostgreSQL refuses."""
    return str(fields.get(name, ""))[: limits.NAME].replace("\0", "").strip()


def number(fields: QueryDict, name: str) -> int | None:
    return to_number(text(fields, name))


def to_number(digits: str) -> int | None:
    fits = digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS
    return int(digits) if fits else None


def game_or_404(game_id: str) -> Game:
    if game := registry.games().get(game_id):
        return game
    raise Http404("There is no such game.")


def page_of(request: HttpRequest, rows: Any, size: int) -> Page[Any]:
    """The page asked for, or the nearest one that exists."""
    return Paginator(rows, size).get_page(number(request.GET, "page") or 1)
