"""The host's lists of events and entries."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from armybuilder.events import judging, removals
from armybuilder.events.models import Entry, Event
from armybuilder.moderation import takedowns
from armybuilder.moderation.admin import PageAdmin


@admin.register(Event)
class _EventAdmin(PageAdmin):
    kind = removals.EVENT.name
    list_display = ("name", "page", "game", "deadline", "created", "updated")
    list_filter = ("game", "updated")
    search_fields = ("=id", "name", "notes", "keys__user__username")
    search_help_text = "By link, id, name, notes, or the account of an organiser or a player."
    fields = ("name", "page", "game", "limit", "lists", "notes", "deadline", "reveal", "created")

    def erase(self, page: str) -> None:
        # Games of its lists outlive it, and know only their entry's id.
        for entry_id in Entry.objects.filter(event=page).values_list("pk", flat=True):
            takedowns.take_down(removals.ENTRY.name, entry_id)
        removals.erase([page])


@admin.register(Entry)
class _EntryAdmin(PageAdmin):
    kind = removals.ENTRY.name
    list_display = ("player", "page", "event", "handed_in", "removed")
    list_select_related = ("event",)
    search_fields = ("=id", "=event__id", "player", "event__name")
    search_help_text = "By link, id or player, or by its event's link or name."
    fields = ("player", "page", "event", "created", "handed_in", "removed", "contents")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).defer("body")

    def contents(self, entry: Entry) -> str:
        """A host may be a player too, and so sees only what may have been reported."""
        if not entry.event.is_revealed:
            return "Hidden until the event reveals its lists."
        lists = judging.judge(entry.event, entry.documents, public=True).lists
        return Truncator(str([one.force.document for one in lists])).chars(20_000)
