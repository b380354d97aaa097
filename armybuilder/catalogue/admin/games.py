"""A page for each game: its draft, previews, versions, conflicts and spreadsheets."""

import base64
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_http_methods

from armybuilder.catalogue import conflicts, drafts, releases, versions
from armybuilder.catalogue.admin.overview import GameState, game_states
from armybuilder.catalogue.changes import Change, compare, history
from armybuilder.catalogue.loading import load_fixtures
from armybuilder.catalogue.models import Head
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.releases import Candidate
from armybuilder.catalogue.review import impact
from armybuilder.catalogue.review.cautions import cautions
from armybuilder.catalogue.review.reverting import reverts
from armybuilder.catalogue.sheets.exporting import to_csv, to_xlsx
from armybuilder.catalogue.sheets.grid import LARGEST_FILE, SheetError, read_grid
from armybuilder.catalogue.sheets.storing import into_draft
from armybuilder.slow_views import slow
from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Game
from rules.catalogue.records import CatalogueData
from rules.registry import games

View = Callable[..., HttpResponse]

_MOST_MESSAGES = 20
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def overview(request: HttpRequest) -> HttpResponse:
    states = game_states(request)
    missing = [game for game in games().values() if game.id not in states]
    return _page(request, "games", "Drafts and versions", states=states.values(), missing=missing)


def game_page(request: HttpRequest, state: GameState) -> HttpResponse:
    fault = drafts.fault(state.game, state.draft) if state.changes else None
    return _page(
        request,
        "game",
        state.game.name,
        state=state,
        lender=games().get(state.game.borrows),
        changes=_linked(state.game, state.changes),
        fault=fault,
        fault_url=_fault_url(state.game, fault),
        history=history(state.game),
        kinds=[
            (model._meta, len(getattr(state.draft, kind)), _list_url(model))
            for kind, model in tables.MODELS.items()
        ],
    )


@slow
def preview(request: HttpRequest, state: GameState) -> HttpResponse:
    if request.method == "GET":
        return _preview(request, state, state.draft, f"Preview the draft of {state.game.name}")
    note = " ".join("".join(filter(str.isprintable, request.POST.get("note", ""))).split())
    author = request.user.get_username()
    return _confirm(request, state, lambda seal: drafts.publish(state.game, seal, note, author))


@slow
def roll_back(request: HttpRequest, state: GameState, version: str) -> HttpResponse:
    game, author = state.game, request.user.get_username()
    try:
        target = versions.own_data(game, version)
    except versions.UnknownVersionError:
        raise Http404("There is no such version.") from None
    if request.method == "GET":
        return _preview(request, state, target, f"Roll {game.name} back to {version}", version)
    return _confirm(request, state, lambda seal: drafts.roll_back(game, version, seal, author))


def discard(request: HttpRequest, state: GameState) -> HttpResponse:
    if request.method == "GET":
        title = f"Discard the draft of {state.game.name}?"
        seal, changes = drafts.seal(state.game, state.draft), _linked(state.game, state.changes)
        return _page(request, "discard", title, state=state, changes=changes, seal=seal)
    try:
        drafts.discard(state.game, request.POST.get("seal", ""))
    except drafts.OutdatedError:
        return _look_again(request)
    messages.success(request, "The draft was discarded.")
    return _back(state)


def resolve(request: HttpRequest, state: GameState, conflict: int) -> HttpResponse:
    if conflict in [one.pk for one in state.conflicts]:
        if "shipped" in request.POST:
            conflicts.take_shipped(state.game, conflict)
            messages.success(request, "The shipped value is in the draft.")
        else:
            conflicts.keep_edit(state.game, conflict)
            messages.success(request, "Your value stays.")
    return _back(state)


def retry(request: HttpRequest, state: GameState) -> HttpResponse:
    if state.game.id in load_fixtures(retry=True):
        messages.error(request, "The shipped data still can't be merged.")
    else:
        messages.success(request, "The shipped data has been merged.")
    return _back(state)


def export(request: HttpRequest, state: GameState, ending: str) -> HttpResponse:
    if ending == "xlsx":
        response = HttpResponse(to_xlsx(state.game, state.whole), _XLSX)
    else:
        # Without the byte-order mark, Excel reads UTF-8 as the local code page.
        text = to_csv(state.game, state.whole)
        response = HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{state.game.id}-units.{ending}"'
    return response


def import_sheet(request: HttpRequest, state: GameState) -> HttpResponse:
    outcome: dict[str, Any] = {}
    if request.method == "POST":
        dry_run = "apply" not in request.POST
        try:
            content = _uploaded(request)
            changes, remarks = into_draft(state.game, read_grid(content), dry_run=dry_run)
        except SheetError as error:
            outcome = {"problems": error.problems}
        else:
            if not dry_run:
                for remark in remarks[:_MOST_MESSAGES]:
                    messages.warning(request, remark)
                if unshown := remarks[_MOST_MESSAGES:]:
                    messages.warning(request, f"There are {len(unshown)} more warnings.")
                messages.success(request, f"Changes imported into the draft: {len(changes)}.")
                return _back(state)
            # The page carries the file, so that it needn't be chosen a second time.
            carried = base64.urlsafe_b64encode(content)
            outcome = {
                "tried": True,
                "changes": _linked(state.game, changes),
                "warnings": remarks,
                "carried": carried.decode(),
            }
    return _page(request, "import", f"Import units into {state.game.name}", state=state, **outcome)


def _uploaded(request: HttpRequest) -> bytes:
    if file := request.FILES.get("file"):
        content: bytes = file.read(LARGEST_FILE + 1)
        return content
    with suppress(ValueError):
        if carried := request.POST.get("carried"):
            return base64.urlsafe_b64decode(carried)
    raise SheetError("Choose a CSV or XLSX file.")


def _preview(
    request: HttpRequest, state: GameState, data: CatalogueData, title: str, rollback: str = ""
) -> HttpResponse:
    game = state.game
    changes, fault = compare(game, state.published, data), drafts.fault(game, data)
    candidates = releases.plan({game: data})
    differs = candidates[0].version != state.version
    warnings = []
    if differs and not fault:
        # To put older values back is the whole purpose of a rollback.
        warnings = [] if rollback else reverts(game, state.published, data, history(game))
        warnings += cautions(candidates, state.published)
    return _page(
        request,
        "preview",
        title,
        state=state,
        rollback=rollback,
        lender=games().get(game.borrows),
        differs=differs,
        warnings=warnings,
        changes=_linked(game, changes),
        fault=fault,
        fault_url=_fault_url(game, fault),
        impacts=impact.on_stored_forces(candidates) if differs and not fault else [],
        # From the version that this page compared against, which may be current no longer.
        seal=f"{state.version}-{candidates[0].version}",
    )


def _confirm(
    request: HttpRequest, state: GameState, step: Callable[[str], list[Candidate]]
) -> HttpResponse:
    try:
        released = step(request.POST.get("seal", ""))
    except drafts.OutdatedError:
        return _look_again(request)
    except CatalogueError as error:
        messages.error(request, f"Nothing was published, because the data won't compile: {error}")
        return _back(state)
    conflicts.forget_settled(state.game)
    for candidate in released:
        messages.success(request, f"{candidate.game.name} is now at version {candidate.version}.")
    return _back(state)


def _look_again(request: HttpRequest) -> HttpResponse:
    text = "Nothing was done: the catalogue changed while you were looking. This is how it is now."
    messages.warning(request, text)
    return redirect(request.path)


def _back(state: GameState) -> HttpResponse:
    return redirect("admin:catalogue_game", state.game.id)


def _page(request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title} | context
    return TemplateResponse(request, f"admin/catalogue/{name}.html", context)


def _list_url(model: Any) -> str:
    return reverse(f"admin:catalogue_{model._meta.model_name}_changelist")


def _row_urls(game: Game, kind: str, keys: set[str]) -> dict[str, str]:
    model = tables.MODELS[kind]
    rows = model.objects.filter(game=game.id, key__in=keys).values_list("key", "pk")
    return {key: f"{_list_url(model)}{pk}/change/" for key, pk in rows}


def _linked(game: Game, changes: list[Change]) -> list[tuple[Change, str | None]]:
    urls = {
        kind: _row_urls(game, f"{kind}s", {one.id for one in changes if one.kind == kind})
        for kind in {change.kind for change in changes}
    }
    return [(change, urls[change.kind].get(change.id)) for change in changes]


def _fault_url(game: Game, fault: CatalogueError | None) -> str | None:
    found = (_row_urls(game, kind, {fault.record}) for kind in tables.MODELS if fault)
    return next((url for urls in found for url in urls.values()), None)


def _guarded(view: View, methods: str, right: str) -> View:
    @wraps(view)
    def checked(request: HttpRequest, game: str = "", **arguments: Any) -> HttpResponse:
        needed = ["view_head", "publish" if request.method == "POST" else right]
        if not request.user.has_perms([f"catalogue.{name}" for name in needed]):
            raise PermissionDenied
        if not game:
            return view(request)
        if (state := game_states(request).get(game)) is None:
            raise Http404("This game is not loaded.")
        return view(request, state, **arguments)

    return require_http_methods(methods.split())(checked)


@admin.register(Head)
class GameAdmin(admin.ModelAdmin[Head]):
    def get_urls(self) -> list[URLPattern]:
        def route(
            pattern: str,
            view: View,
            name: str,
            methods: str,
            right: str = "view_head",
            **fixed: str,
        ) -> URLPattern:
            guarded = self.admin_site.admin_view(_guarded(view, methods, right))
            return path(pattern, guarded, fixed, name=f"catalogue_{name}")

        return [
            route("", overview, "head_changelist", "GET"),
            route("<slug:game>/", game_page, "game", "GET"),
            route("<slug:game>/preview/", preview, "preview", "GET POST"),
            route("<slug:game>/discard/", discard, "discard", "GET POST", "publish"),
            route("<slug:game>/roll-back/<slug:version>/", roll_back, "roll_back", "GET POST"),
            route("<slug:game>/conflicts/<int:conflict>/", resolve, "resolve", "POST"),
            route("<slug:game>/retry/", retry, "retry", "POST"),
            route("<slug:game>/units.csv", export, "csv", "GET", ending="csv"),
            route("<slug:game>/units.xlsx", export, "xlsx", "GET", ending="xlsx"),
            route("<slug:game>/import/", import_sheet, "import", "GET POST", "publish"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Head | None = None) -> bool:
        return False
