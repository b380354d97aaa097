"""The filters beside a list of records."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from armybuilder.catalogue.admin.overview import GameState, game_states


class _Filter(admin.SimpleListFilter):
    # The lookup that a chosen value is matched against, on a record's table.
    lookup = ""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is None:
            return queryset
        if self.value() not in dict(self.lookup_choices):
            return queryset.none()
        lookup = self.lookup
        if hasattr(queryset.model, "owner"):
            lookup = f"owner__{lookup}".removeprefix("owner__availabilities__")
        return queryset.filter(**{lookup: self.value()})


class GameFilter(_Filter):
    title = parameter_name = lookup = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, state.game.name) for key, state in game_states(request).items()]


class FactionFilter(_Filter):
    title = parameter_name = lookup = "faction"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        names: dict[str, str] = {}
        for state in _chosen(request):
            for faction in state.whole.factions:
                names.setdefault(faction.id, faction.name)
        return list(names.items())


class UaFilter(_Filter):
    title, parameter_name, lookup = "UA", "in", "availabilities__ua"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list({ua.id: ua.id for state in _chosen(request) for ua in state.whole.uas}.items())


class DraftFilter(admin.SimpleListFilter):
    title, parameter_name = "draft", "draft"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("pending", "Not yet published")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is None:
            return queryset
        pending = Q(pk=None)
        for game, state in game_states(request).items():
            pending |= Q(game=game, key__in=pending_changes(state, queryset.model.kind))
        return queryset.filter(pending)


def pending_changes(state: GameState, kind: str) -> dict[str, str]:
    """The ids of this kind that the draft changes, each with how."""
    return {one.id: one.change for one in state.changes if f"{one.kind}s" == kind}


def _chosen(request: HttpRequest) -> list[GameState]:
    states = game_states(request)
    chosen = states.get(request.GET.get("game", ""))
    return [chosen] if chosen else list(states.values())
