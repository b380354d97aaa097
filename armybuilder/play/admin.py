"""The host's list of games."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.moderation.admin import PageAdmin
from armybuilder.play import games
from armybuilder.play.models import PlayedGame


@admin.register(PlayedGame)
class _GameAdmin(PageAdmin):
    kind = games.KIND.name
    list_display = ("__str__", "page", "outcome", "length", "created", "updated")
    list_filter = ("updated",)
    search_fields = ("=id", "=force_id", "=source_id", "name", "outcome", "seats__user__username")
    search_help_text = "By link, id, name, outcome or player, or by its force's link."
    fields = ("name", "page", "source", "outcome", "length", "created", "updated")

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlayedGame]:
        return super().get_queryset(request).defer("table", "public_table")

    def erase(self, page: str) -> None:
        games.erase([page])
