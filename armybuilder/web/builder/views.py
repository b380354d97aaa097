"""The builder: one address that shows a force with a panel open, and takes commands."""

from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.views.decorators.http import require_http_methods

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.web.builder import replies
from armybuilder.web.builder.commands.change import NotSavedError
from armybuilder.web.builder.commands.fields import field_values
from armybuilder.web.builder.editing import Post, Workspace, whole
from armybuilder.web.builder.opening import open_force
from armybuilder.web.builder.panels import PANELS
from armybuilder.web.builder.roster import Roster
from armybuilder.web.builder.screen import Screen
from rules import limits
from rules.engine import check

_MOST_LISTED = 30


@require_http_methods(["GET", "HEAD", "POST"])
def builder(request: HttpRequest, force_id: str) -> HttpResponse:
    stored, current_versions = open_force(request, force_id)
    workspace = Workspace(stored)
    show = partial(_show, request, workspace, current_versions)
    screen = Screen.read(request.GET)
    if request.method != "POST":
        revision = whole(request.GET.get("base", "")) or workspace.stored.head
        return show(screen.since(revision, workspace))
    post = Post.read(request.POST)
    try:
        done = workspace.run(post)
    except NotSavedError as refusal:
        return show(screen.since(post.base, workspace), refusal=refusal)
    screen = screen.after(post, done, workspace)
    if replies.is_swap(request):
        return show(screen, done.label)
    address = request.path + screen.href.rstrip("?")
    if screen.place.level != "force":
        address += f"#{screen.place.anchor}"
    return replies.private(request, HttpResponseRedirect(address, status=303))


def _show(
    request: HttpRequest,
    workspace: Workspace,
    current_versions: dict[str, str],
    screen: Screen,
    label: str = "",
    refusal: NotSavedError | None = None,
) -> HttpResponse:
    force, stored = workspace.force, workspace.stored
    game = force.ruleset.game
    report = check(force)
    current = current_versions.get(game.id) or versions.current_version(game)
    roster = Roster(force, report)
    panel = PANELS[screen.panel](roster, screen) if screen.panel else None
    if screen.panel and panel is None:
        screen = Screen()
    can_undo, can_redo = workspace.can_undo_and_redo()
    stamp = {
        "csrfmiddlewaretoken": get_token(request),
        "base": stored.head,
        "token": tokens.new_id(),
    }
    context = {
        "title": force.name or f"Unnamed {game.words.force.lower()}",
        "stored": stored,
        "force": force,
        "game": game,
        "words": game.words,
        "ruleset": force.ruleset,
        "report": report,
        "limits": limits,
        "outdated": report.catalogue != current,
        "groups": roster.groups(set(request.headers.get("Builder-Drawn", "").split())),
        "flags": roster.flags[:_MOST_LISTED],
        "more_flags": len(roster.flags[_MOST_LISTED:]),
        "screen": screen,
        "panel": panel,
        "panel_template": f"builder/panels/{screen.panel}.html",
        "values": field_values(force, screen.place) | (refusal.typed if refusal else {})
        if panel
        else {},
        "method": "post",
        "stamp": replies.hidden_fields(stamp),
        "can_undo": can_undo,
        "can_redo": can_redo,
        "label": label,
        "refusal": refusal,
    }
    status = refusal.status if refusal else 200
    return replies.workbench(request, "builder", context, status, workspace.saved)
