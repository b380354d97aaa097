"""Designing one model from parts. The design lives in the address until it is added to a force."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.forces import access, store
from armybuilder.hosting.ratelimits import throttle
from armybuilder.web import visitors
from armybuilder.web.builder import replies
from armybuilder.web.builder.commands import fields, upgrades
from armybuilder.web.builder.commands.change import Change, NotSavedError
from armybuilder.web.builder.editing import Post, Workspace, whole
from armybuilder.web.builder.glossary import game_or_404
from armybuilder.web.builder.places import Place
from armybuilder.web.builder.roster import Roster
from armybuilder.web.builder.sections import upgrade_sections
from rules import limits, values
from rules.draft import Draft
from rules.engine import check
from rules.errors import UnreadableError
from rules.force import Force
from rules.game import Ruleset
from rules.offers import Offers
from rules.reader import read

_DESIGN = Place(0, "primary", 0)
_MOST_FORCES = 20


@require_http_methods(["GET", "HEAD", "POST"])
def designer(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    if game.designer is None:
        raise Http404(f"{game.name} has no rules for designing models.")
    ruleset = versions.ruleset(game)
    post = Post.read(request.POST if request.method == "POST" else request.GET)
    force, refusal = None, None
    try:
        if post.arguments.get("unit"):
            force = _lone_model(ruleset, post.arguments)
            if request.method == "POST":
                return _add_to_force(request, force, post)
            if post.name == "upgrade":
                force = _with_upgrade(force, post)
    except NotSavedError as error:
        refusal = error
    except UnreadableError as error:
        refusal = NotSavedError(fields.explain(error))
    units = ruleset.catalogue.data.units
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
            if game.designer.unit_tag in unit.tags and not unit.retired
        ],
        **(_design(request, force, post.arguments.get("from", "")) if force else {}),
    }
    return replies.workbench(request, "designer", context, refusal.status if refusal else 200)


def _lone_model(ruleset: Ruleset, arguments: Mapping[str, str]) -> Force:
    """A force of just the design, so that the ordinary checker prices and judges it."""
    unit = values.record(ruleset.catalogue.units, arguments["unit"], "/unit")
    playable = [each.id for each in ruleset.catalogue.data.factions if each.playable]
    line = {"unit": unit.id, "upgrades": upgrades.read_parts(arguments.get("parts", ""))}
    squad: dict[str, Any] = {"models": [line]}
    document = {
        "game": ruleset.game.id,
        "faction": unit.faction if unit.faction in playable else playable[0],
        "limit": limits.LIMIT,
        "groups": [{"primary": squad}],
    }
    force = read(document, ruleset)
    uas = [ua.id for ua in Offers(force).uas(force.groups[0].primary)]
    squad["ua"] = next(iter([*ruleset.uas_of(force, unit), *uas]), None)
    return read(document, ruleset)


def _with_upgrade(force: Force, post: Post) -> Force:
    draft = Draft(force.document)
    upgrades.upgrade(
        Change(
            force=force,
            place=_DESIGN,
            draft=draft,
            base=force,
            base_place=_DESIGN,
            arguments=post.arguments,
        )
    )
    return read(draft.document, force.ruleset)


def _design(request: HttpRequest, force: Force, origin: str) -> dict[str, Any]:
    """`origin` is the force's id and the squad whose picker led here, as "id.0-primary"."""
    roster = Roster(force, check(force, fixes=False))
    row = roster.line(_DESIGN)
    design = {"unit": row.line.unit.id, "parts": upgrades.write_parts(row.line.upgrades)}
    if origin:
        design["from"] = origin
    force_id, _, place = origin.partition(".")
    sections = upgrade_sections(Offers(force), force.groups[0].primary, row.line)
    mine = access.forces_of(visitors.editor_of(request))
    mine = mine.filter(game=force.ruleset.game.id, deleted=None)
    return {
        "row": row,
        # The rest are about the stand-in squad, not the design.
        "flags": [flag for flag in row.flags if flag.violation.code.startswith("upgrade-")],
        # The parts proper come before the upgrades that any model may have.
        "sections": sorted(
            sections, key=lambda section: not any(i.choice.on for i in section.items)
        ),
        "design": design,
        "href": f"?{urlencode(design, safe='/:,')}",
        "method": "get",
        "stamp": replies.hidden_fields(design),
        "home": {"force": force_id, "group": Place.parse(place).group},
        "token": tokens.new_id(),
        "forces": [(stored, Workspace(stored).force.groups) for stored in mine[:_MOST_FORCES]],
    }


def _add_to_force(request: HttpRequest, design: Force, post: Post) -> HttpResponse:
    """`into` is a force's id, the revision on offer and a squad; or empty, for a new force."""
    force_id, base, place = [*post.arguments.get("into", "").split(), "", "", ""][:3]
    values.text(post.arguments.get("name"), "/name")
    if force_id:
        stored = visitors.own_force(request, force_id)
    else:
        throttle(request, "create")
        empty = {**design.document, "limit": design.ruleset.game.default_limit, "groups": []}
        stored = store.create(empty, visitors.with_browser(request), submission=post.submission)
    arguments = {**post.arguments, "at": place}
    command = replace(post, name="add-design", arguments=arguments, base=whole(base) or 1)
    done = Workspace(stored).run(command)
    address = f"{reverse('builder', args=[stored.pk])}#{(done.place or Place()).anchor}"
    return replies.private(request, HttpResponseRedirect(address, status=303))
