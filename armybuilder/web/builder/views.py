"""The builder: one address that shows a force with a panel open, and takes commands."""

from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from armybuilder import tokens
from armybuilder.events import ties
from armybuilder.forces.rows import Roster
from armybuilder.forces.workspace import Workspace
from armybuilder.shelves import store as shelves
from armybuilder.web import visitors
from armybuilder.web.builder import picker, replies
from armybuilder.web.builder.editing import Post
from armybuilder.web.builder.overview import overview
from armybuilder.web.builder.paging import Part
from armybuilder.web.builder.panels import PANELS, Context
from armybuilder.web.builder.screen import Screen
from armybuilder.web.pages import inputs
from rules.checking.checker import check
from rules.document import limits
from rules.editing.commands.change import NotSavedError
from rules.editing.commands.fields import field_values


@require_http_methods(["GET", "HEAD", "POST"])
def builder(request: HttpRequest, force_id: str) -> HttpResponse:
    editor, screen = visitors.editor_of(request), Screen.read(request.GET)
    post = Post.read(request.POST if request.method == "POST" else request.GET)
    columns = shelves.columns_beside_force(editor) + ties.COLUMN_BESIDE_FORCE
    workspace = Workspace.open(force_id, editor, post, columns)
    show = partial(_show, request, workspace, shelves.found_beside(workspace.stored))
    if request.method != "POST":
        return show(screen.since(post.base or workspace.stored.head, workspace))
    try:
        done = workspace.run(post)
    except NotSavedError as refusal:
        return show(screen.since(post.base, workspace), refusal=refusal)
    screen = screen.after(post, done, workspace)
    if replies.is_swap(request):
        return show(screen, done.label)
    screen, _ = _with_part(request, workspace, screen)
    address = request.path + screen.href.rstrip("?")
    if screen.place.level != "force":
        address += f"#{screen.place.anchor}"
    return replies.private(request, HttpResponseRedirect(address, status=303))


def _with_part(
    request: HttpRequest, workspace: Workspace, screen: Screen
) -> tuple[Screen, Part | None]:
    part = Part.showing(workspace.force, screen.place, inputs.number(request.GET, "part") or 1)
    return replace(screen, part=part.number if part else 0), part


def _show(
    request: HttpRequest,
    workspace: Workspace,
    shelf: shelves.Contents,
    screen: Screen,
    label: str = "",
    refusal: NotSavedError | None = None,
) -> HttpResponse:
    force, stored = workspace.force, workspace.stored
    game = force.ruleset.game
    report = check(force)
    roster = Roster(force, report)
    if screen.panel == "add":
        panel: Context | None = picker.picker(roster, screen, shelf)
    else:
        panel = PANELS[screen.panel](roster, screen) if screen.panel else None
    if screen.panel and panel is None:
        screen = Screen()
    screen, part = _with_part(request, workspace, screen)
    drawn = set(request.headers.get("Builder-Drawn", "").split())
    can_undo, can_redo = workspace.can_undo_and_redo()
    typed = refusal.typed if refusal else {}
    stamp = {
        "csrfmiddlewaretoken": get_token(request),
        "base": stored.head,
        "token": tokens.new_id(),
    }
    context = {
        "title": force.title,
        "stored": stored,
        "force": force,
        "game": game,
        "words": game.words,
        "ruleset": force.ruleset,
        "report": report,
        "limits": limits,
        "outdated": workspace.outdated,
        "shelf": shelf,
        "groups": roster.groups(drawn, part.window if part else None),
        "part": part,
        "drawn": drawn,
        "overview": None if panel else overview(roster),
        "can_fill": any(unit.cost is not None for unit in roster.catalogue.data.units),
        "screen": screen,
        "panel": panel,
        "panel_template": f"builder/panels/{screen.panel}.html",
        "values": field_values(force, screen.place) | typed if panel else {},
        "method": "post",
        "stamp": replies.hidden_fields(stamp),
        "can_undo": can_undo,
        "can_redo": can_redo,
        "label": label,
        "refusal": refusal,
    }
    return replies.workbench(
        request, "builder", context, replies.status_of(refusal), workspace.saved
    )
