"""The lists and forms of records. Every edit here goes into the game's draft."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models as db
from django.db import transaction
from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from armybuilder.catalogue import models
from armybuilder.catalogue.admin import filters
from armybuilder.catalogue.admin.forms import Editing
from armybuilder.catalogue.admin.overview import GameState, game_states
from armybuilder.catalogue.admin.rule_help import rule_help
from armybuilder.catalogue.cells import typed
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.records.content import by_id
from rules.catalogue.points import tidy
from rules.registry import games

_FILTERS: list[Any] = [filters.GameFilter, filters.DraftFilter, "retired"]


def _state_of(request: HttpRequest, row: models.Row | None) -> GameState | None:
    """A row's game, or for a new one the game in the address or in the list's filter."""
    listed = QueryDict(request.GET.get("_changelist_filters", "")).get("game", "")
    return game_states(request).get(row.game if row else request.GET.get("game", listed))


def _editing(request: HttpRequest, kind: str, row: models.Row | None) -> Editing:
    """Made once, before the form has changed the row."""
    kept: dict[str, Any] = vars(request)
    if "editing" not in kept:
        if (state := _state_of(request, row)) is None:
            raise Http404("This game is not loaded.")
        kept["editing"] = Editing(state, kind, row.key if row else "", request.GET.get("copy", ""))
    editing: Editing = kept["editing"]
    return editing


class RecordAdmin(admin.ModelAdmin[Any]):
    list_display = ["name", "key", "game_name", "status"]
    list_filter = _FILTERS
    search_fields = ["name", "key"]
    ordering = ["game", "key"]
    actions = ["retire", "bring_back"]
    show_facets = admin.ShowFacets.NEVER
    save_on_top = True
    change_form_template = "admin/catalogue/record.html"
    formfield_overrides = {
        db.TextField: {"widget": forms.Textarea({"rows": 2, "class": "catalogue-text"})}
    }
    # The fields that stand first in the form, and those folded away at its end.
    main_fields: tuple[str, ...] = ("name", "key")
    rare_fields: tuple[str, ...] = ("aliases", "source", "notes")

    @admin.display(description="game", ordering="game")
    def game_name(self, row: models.Row) -> str:
        return games()[row.game].name if row.game in games() else row.game

    def status(self, row: Any) -> str:
        return f"{row.pending} in draft" if row.pending else "retired" if row.retired else ""

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        pending = {
            game: filters.pending_changes(state, self.model.kind)
            for game, state in game_states(request).items()
        }
        for row in listing.result_list:
            row.pending = pending.get(row.game, {}).get(row.key)
        return listing

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    @admin.action(description="Retire the selected %(verbose_name_plural)s", permissions=["change"])
    def retire(self, request: HttpRequest, rows: db.QuerySet[Any]) -> None:
        self.message_user(request, f"Retired {_set_retired(rows, True)} in the draft.")

    @admin.action(
        description="Bring back the selected %(verbose_name_plural)s", permissions=["change"]
    )
    def bring_back(self, request: HttpRequest, rows: db.QuerySet[Any]) -> None:
        self.message_user(request, f"Brought back {_set_retired(rows, False)} in the draft.")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        state = _state_of(request, obj) if obj else None
        if state and obj.key in by_id(state.published, obj.kind):
            return False
        return super().has_delete_permission(request, obj)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        if _state_of(request, None) or not self.has_add_permission(request):
            return super().add_view(request, form_url, extra_context)
        context = self.admin_site.each_context(request) | {
            "title": f"Add a {self.opts.verbose_name} to which game?",
            "states": game_states(request).values(),
        }
        return TemplateResponse(request, "admin/catalogue/choose_game.html", context)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST":
            return super().changeform_view(request, *args, **kwargs)
        with transaction.atomic():
            tables.lock()
            vars(request).pop("game_states", None)
            return super().changeform_view(request, *args, **kwargs)

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context["editing"] = _editing(request, self.model.kind, kw.get("obj"))
        return super().render_change_form(request, context, *args, **kw)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if not _editing(request, self.model.kind, obj).is_published:
            return []
        return ["key", "faction"] if isinstance(obj, models.Unit | models.Upgrade) else ["key"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        editing = _editing(request, self.model.kind, obj)
        fieldsets: list[Any] = [(None, {"fields": [*self.main_fields, "retired", "seen"]})]
        if hasattr(self.model, "rules"):
            description = rule_help(editing.state.whole)
            fieldsets.append(("Rules", {"fields": ["rules"], "description": description}))
        rare = list(self.rare_fields)
        if editing.stats:
            fieldsets.append(("Stats", {"fields": [*editing.stat_fields, "stats"]}))
        else:
            rare.append("stats")
        return [*fieldsets, ("Source and notes", {"fields": rare, "classes": ["collapse"]})]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        form = _editing(request, self.model.kind, obj).form_class()
        return super().get_form(request, obj, change, **kw | {"form": form})

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.other_fault:
            text = f"The draft can't be published until this is mended: {form.other_fault}"
            self.message_user(request, text, messages.WARNING)

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        response = super().response_add(request, obj, post_url_continue)
        another = "_addanother" in request.POST
        return redirect(f"{request.path}?game={obj.game}") if another else response


@transaction.atomic
def _set_retired(rows: db.QuerySet[Any], retired: bool) -> int:
    tables.lock()
    return rows.update(retired=retired)


@admin.register(models.Faction)
class FactionAdmin(RecordAdmin):
    main_fields = ("name", "key", "playable")


@admin.register(models.Sublist)
class SublistAdmin(RecordAdmin):
    list_display = ["name", "key", "faction", "game_name", "status"]
    list_filter = [*_FILTERS, filters.FactionFilter]
    main_fields = ("name", "faction", "key")


@admin.register(models.Ua, models.Weapon)
class CodeAdmin(RecordAdmin):
    pass


@admin.register(models.Trait)
class TraitAdmin(RecordAdmin):
    list_display = ["name", "key", "summary", "game_name", "status"]
    search_fields = ["name", "key", "summary"]
    main_fields = ("name", "key", "summary")


class AvailabilityForm(forms.ModelForm[Any]):
    def clean_limit(self) -> str:
        try:
            return typed.text(self.cleaned_data["limit"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class AvailabilityInline(admin.TabularInline[Any, Any]):
    verbose_name, verbose_name_plural = "UA", "Availabilities"

    def get_extra(self, request: HttpRequest, obj: Any = None, **_: Any) -> int:
        copied = _editing(request, self.parent_model.kind, obj).record.availabilities
        return 1 if obj else len(copied) + 1

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        editing = _editing(request, self.parent_model.kind, obj)
        uas = [(ua.id, f"{ua.id} · {ua.name}") for ua in editing.state.whole.uas]
        field = forms.ChoiceField(label="UA", choices=[("", "---------"), *uas])
        form = type("AvailabilityForm", (AvailabilityForm,), {"ua": field})
        return super().get_formset(request, obj, **kwargs | {"form": form})


class UnitAvailabilityInline(AvailabilityInline):
    model = models.UnitAvailability


class UpgradeAvailabilityInline(AvailabilityInline):
    model = models.UpgradeAvailability


class PurchaseAdmin(RecordAdmin):
    list_display = ["name", "key", "price", "uas", "game_name", "status"]
    list_filter = [*_FILTERS, filters.FactionFilter, filters.UaFilter]
    rare_fields = (*RecordAdmin.rare_fields, "mended")

    @admin.display(description="cost", ordering="cost")
    def price(self, row: Any) -> str:
        return "" if row.cost is None else str(tidy(row.cost))

    @admin.display(description="UAs")
    def uas(self, row: Any) -> str:
        return ", ".join(map(str, row.availabilities.all()))

    def get_queryset(self, request: HttpRequest) -> db.QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("availabilities")

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        return self.inlines if _editing(request, self.model.kind, obj).state.whole.uas else []

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> Any:
        kwargs = super().get_formset_kwargs(request, obj, inline, prefix)
        # Not for a POST, where a row that equals its initial value would go unsaved.
        if request.method == "GET" and obj.pk is None:
            copied = _editing(request, self.model.kind, None).record.availabilities
            kwargs["initial"] = [{"ua": entry.ua, "limit": entry.limit} for entry in copied]
        return kwargs


@admin.register(models.Unit)
class UnitAdmin(PurchaseAdmin):
    inlines = [UnitAvailabilityInline]
    search_fields = ["name", "key", "family"]
    main_fields = ("name", "faction", "key", "cost", "actions", "family", "tags")


@admin.register(models.Upgrade)
class UpgradeAdmin(PurchaseAdmin):
    inlines = [UpgradeAvailabilityInline]
    main_fields = ("name", "faction", "key", "cost", "level", "summary", "fits", "tags")


@admin.register(models.UnitAvailability)
class UnitAvailabilityAdmin(admin.ModelAdmin[Any]):
    """A list to search. An availability is edited on its unit's page, where it can be checked."""

    list_display = ["owner", "owner__key", "ua", "limit"]
    list_filter = [filters.GameFilter, filters.FactionFilter, filters.UaFilter]
    search_fields = ["owner__name", "owner__key", "ua", "limit"]
    show_facets = admin.ShowFacets.NEVER
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> Any:
        if (availability := self.get_object(request, object_id)) is None:
            raise Http404
        return redirect("admin:catalogue_unit_change", availability.owner_id)

    delete_view = change_view
