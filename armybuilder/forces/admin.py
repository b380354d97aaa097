"""The host's lists of forces and frozen pages."""

from django.contrib import admin
from django.utils.text import Truncator

from armybuilder.forces.listing import force_title
from armybuilder.forces.models import FrozenForce, HoldsDocument, StoredForce
from armybuilder.forces.store import removals
from armybuilder.moderation.admin import PageAdmin

_SEARCH_HELP = "By link, id, owner, or any words in the list, such as its name or notes."


class _DocumentAdmin(PageAdmin):
    search_help_text = _SEARCH_HELP

    @admin.display(description="name")
    def title(self, row: HoldsDocument) -> str:
        return Truncator(force_title(row)).chars(60)

    def notes(self, row: HoldsDocument) -> str:
        return Truncator(row.document.get("notes") or "").chars(120)

    def contents(self, row: HoldsDocument) -> str:
        return Truncator(row.body).chars(20_000)


@admin.register(StoredForce)
class _ForceAdmin(_DocumentAdmin):
    kind = removals.FORCE.name
    list_display = ("title", "notes", "page", "game", "owner", "head", "updated", "deleted")
    list_filter = ("game", ("owner", admin.EmptyFieldListFilter), "updated")
    list_select_related = ("owner",)
    search_fields = ("=id", "name", "owner__username", "body")
    fields = ("title", "page", "game", "owner", "head", "created", "updated", "deleted", "contents")

    def erase(self, page: str) -> None:
        removals.erase_force(page)


@admin.register(FrozenForce)
class _FrozenAdmin(_DocumentAdmin):
    kind = removals.FROZEN.name
    list_display = ("title", "notes", "page", "force_id", "number", "created")
    list_filter = ("created",)
    search_fields = ("=id", "=force__id", "force__owner__username", "body")
    fields = ("title", "page", "force", "number", "created", "contents")

    def erase(self, page: str) -> None:
        removals.erase_frozen(page)
