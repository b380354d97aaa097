"""The queue of reports, the list of take-downs, and the base of an app's list of its pages."""

import re
from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.html import format_html

from armybuilder import tokens
from armybuilder.moderation import takedowns
from armybuilder.moderation.models import PageReport, Takedown

_LINK = re.compile(rf"\S*?/({tokens.ID_PATTERN})(?:[/?#]\S*)?(?!\S)")


class _Listing(admin.ModelAdmin[Any]):
    """Read-only, but for its actions. A pasted link is searched for as its id."""

    ordering: ClassVar[tuple[str, ...]] = ("-created",)
    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("moderation.add_takedown")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, _LINK.sub(r"\1", search_term[:500]))

    def _done(self, request: HttpRequest, verb: str, count: int, noun: str = "page") -> None:
        self.message_user(request, f"{verb} {count} {noun}{pluralize(count)}.")


class PageAdmin(_Listing):
    """For a model whose primary key is its page's id. Deleting a row takes its page down first."""

    kind: str
    actions = ["take_down"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        down = Exists(Takedown.objects.filter(page=OuterRef("pk")))
        rows: QuerySet[Any] = super().get_queryset(request).annotate(is_down=down)
        return rows

    @admin.display(description="page", ordering="is_down")
    def page(self, row: Any) -> str:
        return "taken down" if row.is_down else _link(self.kind, row.pk)

    @admin.action(description="Take down the selected pages", permissions=["moderate"])
    def take_down(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        pages = list(queryset.values_list("pk", flat=True))
        for page in pages:
            takedowns.take_down(self.kind, page)
        self._done(request, "Took down", len(pages))

    def erase(self, page: str) -> None:
        """Remove the row of a page that has been taken down."""
        self.model.objects.filter(pk=page).delete()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would load and list every revision.
        names = [str(one) for one in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for page in list(queryset.values_list("pk", flat=True)):
            takedowns.take_down(self.kind, page)
            self.erase(page)


@admin.register(PageReport)
class _ReportAdmin(_Listing):
    list_display = ("created", "link", "reason")
    ordering = ("created",)
    search_fields = ("=page", "reason")
    actions = ["take_down", "dismiss"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="page", ordering="page")
    def link(self, report: PageReport) -> str:
        return _link(report.kind, report.page)

    @admin.action(description="Take down the reported pages", permissions=["moderate"])
    def take_down(self, request: HttpRequest, queryset: QuerySet[PageReport]) -> None:
        pages = set(queryset.values_list("kind", "page"))
        for kind, page in pages:
            takedowns.take_down(kind, page)
        self._done(request, "Took down", len(pages))

    @admin.action(description="Dismiss the selected reports", permissions=["moderate"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[PageReport]) -> None:
        self._done(request, "Dismissed", queryset.delete()[0], "report")


@admin.register(Takedown)
class _TakedownAdmin(_Listing):
    list_display = ("page", "kind", "created", "by_owner")
    list_filter = ("kind", "by_owner")
    search_fields = ("=page",)
    actions = ["put_back"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Put back the selected pages", permissions=["moderate"])
    def put_back(self, request: HttpRequest, queryset: QuerySet[Takedown]) -> None:
        # What an owner withdrew is not the host's to show again.
        chosen = list(queryset.filter(by_owner=False))
        for takedown in chosen:
            takedowns.put_back(takedown)
        self._done(request, "Lifted", len(chosen), "take-down")


def _link(kind: str, page: str) -> str:
    return format_html('<a href="{0}">{0}</a>', takedowns.path_of(kind, page))
