"""Compare: units of any faction, or the models of a force, side by side.

Each `m` of the address is a column: a unit or a force's line ("0-primary-2"), then upgrades.
"""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from msgspec import Struct
from msgspec.structs import replace

from armybuilder.forces.checking import Checked, pinned_ruleset
from armybuilder.rosters.liveries import livery_of
from armybuilder.web.odds import addresses
from armybuilder.web.odds.refusals import refusal
from armybuilder.web.pages import inputs, subjects
from rules.combat.attack import combat_of
from rules.combat.comparing import Contender, compare
from rules.combat.loadouts import (
    Loadout,
    further_upgrades,
    line_name,
    model_contender,
    title_of,
)
from rules.combat.overview import overview
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.editing.browsing import in_use
from rules.editing.places import Place, squad_title

_MOST_COLUMNS = 4
_MOST_LINES_LISTED = 300


class _Column(Struct, frozen=True):
    word: str
    loadout: Loadout
    contender: Contender


@require_safe
def units(request: HttpRequest, game_id: str) -> HttpResponse:
    game, pin = inputs.game_or_404(game_id), inputs.text(request.GET, "catalogue")
    try:
        context = _page(request, pinned_ruleset(game, pin), pin)
    except UnreadableError as error:
        return refusal(request, game, error)
    return render(request, "odds/compare.html", context)


@require_safe
def force(request: HttpRequest, force_id: str, frozen: bool = False) -> HttpResponse:
    """Of the public view, so it shows no more than the share page does."""
    subject = subjects.find(force_id, frozen)
    checked = subject.check()
    ruleset = checked.force.ruleset
    try:
        context = _page(request, ruleset, "", checked)
    except UnreadableError as error:
        return refusal(request, ruleset.game, error)
    editor = not frozen and subject.is_owner(request)
    context |= {
        "back": reverse("builder", args=[force_id]) if editor else subject.path,
        "force": checked.force,
        "pinned": True,
        "worn": livery_of(ruleset.game, checked.force.faction.id),
        "overview": overview(ruleset, checked.report),
        "lines": list(_lines(checked))[:_MOST_LINES_LISTED],
    }
    response = render(request, "odds/compare.html", context)
    response["Cache-Control"] = "private, no-cache"
    return response


def _page(
    request: HttpRequest, ruleset: Ruleset, pin: str, checked: Checked | None = None
) -> dict[str, Any]:
    combat_of(ruleset)
    words = list(dict.fromkeys(filter(None, request.GET.getlist("m"))))
    if len(words) > _MOST_COLUMNS:
        raise UnreadableError.at("", f"Compare up to {_MOST_COLUMNS} at a time.")
    columns = [_column(word, ruleset, checked) for word in words]
    contenders = [replace(column.contender, base=_base(column.word, words)) for column in columns]
    catalogue = ruleset.catalogue
    return {
        "game": ruleset.game,
        "ruleset": ruleset,
        "pin": pin,
        "pinned": bool(pin),
        "columns": columns,
        "loadouts": [column.loadout for column in columns],
        "comparison": compare(ruleset, contenders) if columns else None,
        "removals": [
            (one.name, one.cost, addresses.columns_query([w for w in words if w != word], pin))
            for word, one in zip(words, contenders, strict=True)
        ],
        "has_room": len(words) < _MOST_COLUMNS,
        "units": [
            (catalogue.factions[unit.faction].name, unit.id, unit.name)
            for unit in in_use(catalogue, by_name=True)
        ],
        "upgrades": [
            (column.contender.name, f"{column.word},{addresses.upgrade_word(one)}", title)
            for column in columns
            for one, _ in further_upgrades(ruleset, column.loadout)
            if one.upgrade.level == "model"
            for title in [title_of(one, ruleset)]
        ],
        "link": request.build_absolute_uri(),
    }


def _column(word: str, ruleset: Ruleset, checked: Checked | None) -> _Column:
    head, _, rest = word.partition(",")
    place = Place.parse(head)
    if checked is None or place.level != "line":
        loadout = addresses.read_loadout(word, ruleset)
        return _Column(word, loadout, loadout.contender(ruleset))
    if not place.is_in(checked.force):
        raise UnreadableError.at(
            "", "That model has been moved or removed since this link was made."
        )
    line = checked.force.line_at(place.path)
    tried = addresses.read_words(rest, ruleset, line.unit.faction)
    contender = model_contender(checked.force, checked.report, place, list(tried))
    upgrades = (*line.upgrades, *checked.force.squad_at(place.path).upgrades, *tried)
    return _Column(word, Loadout(line.unit, upgrades), contender)


def _base(word: str, words: list[str]) -> int | None:
    """The column that this one adds upgrades to."""
    shorter = [other for other in words if word.startswith(f"{other},")]
    return words.index(max(shorter, key=len)) if shorter else None


def _lines(checked: Checked) -> Iterator[tuple[str, str, str]]:
    for squad in checked.force.squads():
        for line in squad.lines:
            name = line_name(line, checked.force.ruleset)
            yield squad_title(checked.force, squad), str(Place.of(line.path)), name
