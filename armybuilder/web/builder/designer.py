"""Designing one model from parts. The design lives in the address until it is added to a force."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.forces import access, store
from armybuilder.forces.rows import Roster
from armybuilder.forces.workspace import Workspace
from armybuilder.hosting.ratelimits import throttle
from armybuilder.web import visitors
from armybuilder.web.builder import replies
from armybuilder.web.builder.editing import Post
from armybuilder.web.pages.inputs import game_or_404, to_number
from rules.catalogue.game import Game
from rules.checking.checker import check
from rules.document import limits, values
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.editing.applying import apply_command
from rules.editing.commands import fields, upgrades
from rules.editing.commands.change import NotSavedError
from rules.editing.designs import DESIGN, caveat, designable, lone_model, why_barred
from rules.editing.offers import Offers
from rules.editing.places import Place
from rules.editing.upgrade_sections import upgrade_sections

_MOST_FORCES = 20


@require_http_methods(["GET", "HEAD", "POST"])
def designer(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    if game.designer is None:
        raise Http404(f"{game.name} has no rules for designing models.")
    post = Post.read(request.POST if request.method == "POST" else request.GET)
    home = _home(game, post.arguments.get("from", ""))
    ruleset = home.ruleset if home else versions.ruleset(game)
    force, refusal = None, None
    units = designable(ruleset)
    if len(units) == 1 and not post.arguments.get("unit"):
        post = replace(post, arguments={**post.arguments, "unit": units[0].id})
    try:
        if post.arguments.get("unit"):
            faction, options = (home.faction.id, home.options) if home else ("", {})
            force = lone_model(ruleset, post.arguments, faction, options)
            if request.method == "POST":
                return _add_to_force(request, force, post)
            if post.name == "upgrade":
                force, _ = apply_command(force, "upgrade", DESIGN, post.arguments)
    except NotSavedError as error:
        refusal = error
    except UnreadableError as error:
        refusal = NotSavedError(fields.explain(error))
    context = {
        "title": game.designer.title,
        "game": game,
        "words": game.words,
        "ruleset": ruleset,
        "limits": limits,
        "refusal": refusal,
        "origin": post.arguments.get("from", ""),
        "chassis": [
            (ruleset.catalogue.factions[unit.faction].name, unit)
            for unit in sorted(units, key=lambda unit: unit.faction)
        ],
        **(_design(request, force, post.arguments.get("from", ""), home) if force else {}),
    }
    return replies.workbench(request, "designer", context, replies.status_of(refusal))


def _home(game: Game, origin: str) -> Force | None:
    """The force that the design is for. Its catalogue sets the prices, and its faction the army."""
    stored = access.find(origin.partition(".")[0])
    return Workspace(stored).force if stored and stored.game == game.id else None


def _design(request: HttpRequest, force: Force, origin: str, home: Force | None) -> dict[str, Any]:
    """`origin` is the force's id and the squad whose picker led here, as "id.0-primary"."""
    roster = Roster(force, check(force, fixes=False))
    row = roster.line(DESIGN)
    design = {"unit": row.line.unit.id, "parts": upgrades.write_parts(row.line.upgrades)}
    if origin:
        design["from"] = origin
    force_id, _, place = origin.partition(".")
    sections = upgrade_sections(Offers(force), force.groups[0].primary, row.line)
    mine = access.forces_of(visitors.editor_of(request))
    mine = mine.filter(game=force.ruleset.game.id, deleted=None)
    # The force that it is for is on offer however long ago that was edited.
    targets = dict.fromkeys([*mine[:_MOST_FORCES], *(mine.filter(pk=force_id) if home else ())])
    current = versions.ruleset(force.ruleset.game)
    forces = [(stored, Workspace(stored).force) for stored in targets]
    # Its other errors are about the stand-in squad, not the design.
    faults = [flag for flag in row.flags if flag.violation.code.startswith("upgrade-")]
    return {
        "row": row,
        "barred": why_barred(force, home),
        "flags": [*faults, *(flag for flag in row.flags if flag.violation.severity == "warning")],
        "faults": faults,
        # The parts proper come before the upgrades that any model may have.
        "sections": sorted(
            sections,
            key=lambda section: not all(i.choice.on and i.choice.counted for i in section.items),
        ),
        "design": design,
        "href": f"?{urlencode(design, safe='/:,')}",
        "method": "get",
        "stamp": replies.hidden_fields(design),
        "home": {"force": force_id, "group": Place.parse(place).group},
        "token": tokens.new_id(),
        "forces": [
            (
                stored,
                other.groups,
                caveat(force, design, other.ruleset, other.faction.id, other.options),
            )
            for stored, other in forces
        ],
        "new_caveat": caveat(force, design, current, force.faction.id),
    }


def _add_to_force(request: HttpRequest, design: Force, post: Post) -> HttpResponse:
    """`into` is a force's id, the revision on offer and a squad; or empty, for a new force."""
    force_id, base, place = [*post.arguments.get("into", "").split(), "", "", ""][:3]
    values.text(post.arguments.get("name"), "/name")
    if force_id:
        stored = visitors.own_force(request, force_id)
    else:
        throttle(request, "create")
        game = design.ruleset.game
        empty = {**design.document, "limit": game.default_limit, "options": {}, "groups": []}
        stored = store.create(empty, visitors.with_browser(request), submission=post.submission)
    arguments = {**post.arguments, "at": place}
    command = replace(post, name="add-design", arguments=arguments, base=to_number(base) or 1)
    done = Workspace(stored).run(command)
    address = f"{reverse('builder', args=[stored.pk])}#{(done.place or Place()).anchor}"
    return replies.private(request, HttpResponseRedirect(address, status=303))
