"""Taking public pages down. A page is known by its id from `tokens.new_id`, which no two share."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.http import Http404
from django.urls import reverse

from armybuilder import tokens
from armybuilder.moderation.models import PageReport, Takedown


class Kind(NamedTuple):
    """What an app tells `register` about one kind of public page. Each function takes its id."""

    name: str
    # The page's route, whose one argument is the id.
    route: str
    is_public: Callable[[str], bool]
    # Makes every route of it not found, and keeps its data. Both are given the take-down's date.
    hide: Callable[[str, datetime], None] = lambda page, date: None
    show: Callable[[str, datetime], None] = lambda page, date: None
    # The page that it goes down and comes back with. None for an id of any other kind.
    part_of: Callable[[str], str | None] = lambda page: None


class GoneError(Http404):
    """Pages and the API answer it with 410."""


_kinds: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    _kinds[kind.name] = kind


def kind_of(page: str) -> str | None:
    """None unless the page is public now."""
    if not tokens.is_id(page):
        return None
    return next((kind.name for kind in _kinds.values() if kind.is_public(page)), None)


def path_of(kind: str, page: str) -> str:
    return reverse(_kinds[kind].route, args=[page])


@transaction.atomic
def take_down(kind: str, page: str, *, by_owner: bool = False) -> None:
    """It settles the page's reports too."""
    fields = {"kind": kind, "by_owner": by_owner}
    takedown, _ = Takedown.objects.get_or_create(page=page, defaults=fields)
    _kinds[kind].hide(page, takedown.created)
    PageReport.objects.filter(page=page).delete()


@transaction.atomic
def put_back(takedown: Takedown) -> None:
    Takedown.objects.filter(pk=takedown.pk).delete()
    _kinds[takedown.kind].show(takedown.page, takedown.created)


def is_hidden_by_host(page: str) -> bool:
    """It, or the page that it is part of."""
    wholes = filter(None, (kind.part_of(page) for kind in _kinds.values()))
    return Takedown.objects.filter(pk__in=[page, *wholes], by_owner=False).exists()


def gone(page: str) -> GoneError | None:
    """The answer for a page that was taken down, or None for any other."""
    takedown = Takedown.objects.filter(pk=page).first() if tokens.is_id(page) else None
    if takedown is None:
        return None
    how = "withdrawn by its owner" if takedown.by_owner else "taken down by this site's host"
    return GoneError(f"This {takedown.kind} was {how} on {takedown.created:%Y-%m-%d %H:%M} UTC.")
