"""The unit browser, and each unit's own page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.catalogue import versions
from armybuilder.rosters.cards import Profile, profiles_of
from armybuilder.web.pages import inputs
from rules import limits, registry
from rules.errors import UnreadableError
from rules.game import Choice, Ruleset
from rules.offers import Offer, Offers
from rules.reader import read
from rules.records import Trait, Unit
from rules.search import search_units

PAGE_SIZE = 30
_ORDERS: dict[str, Any] = {
    "name": lambda unit: unit.name.casefold(),
    "cost": lambda unit: (unit.cost is None, unit.cost or 0),
    "-cost": lambda unit: (unit.cost is None, -(unit.cost or 0)),
}


@require_safe
def units(request: HttpRequest, game_id: str) -> HttpResponse:
    game = inputs.game_or_404(game_id)
    ruleset = versions.ruleset(game)
    catalogue = ruleset.catalogue
    place = {faction: index for index, faction in enumerate(catalogue.factions)}
    in_use = [unit for unit in catalogue.data.units if not unit.retired]
    in_use.sort(key=lambda unit: place[unit.faction])
    page = inputs.page_of(request, _filtered(ruleset, in_use, request.GET), PAGE_SIZE)
    factions = {unit.faction for unit in in_use}
    uas = {availability.ua for unit in in_use for availability in unit.availabilities}
    chosen = {
        name: inputs.text(request.GET, name)
        for name in ("faction", "ua", "type", "min", "max", "sort")
    }
    context = {
        "game": game,
        "games": registry.games().values(),
        "ruleset": ruleset,
        "page": page,
        "rows": [
            (unit, catalogue.factions[unit.faction], ruleset.stat_line(unit)) for unit in page
        ],
        "factions": [faction for faction in catalogue.data.factions if faction.id in factions],
        "uas": [ua for ua in catalogue.data.uas if ua.id in uas],
        "types": sorted({kind for unit in in_use for kind in _types(unit)}),
        "query": inputs.text(request.GET, "q"),
        "chosen": chosen,
        "is_filtered": any(chosen.values()),
    }
    return render(request, "pages/units.html", context)


def _types(unit: Unit) -> set[str]:
    """A "Gear (Hover)" is a "Gear" too."""
    printed = str(unit.stats.get("type") or "").split(", ")
    return {name for kind in printed if kind for name in (kind, kind.partition(" (")[0])}


def _filtered(ruleset: Ruleset, found: list[Unit], fields: QueryDict) -> list[Unit]:
    if faction := inputs.text(fields, "faction"):
        found = [unit for unit in found if unit.faction == faction]
    if ua := inputs.text(fields, "ua"):
        found = [unit for unit in found if any(one.ua == ua for one in unit.availabilities)]
    if kind := inputs.text(fields, "type"):
        found = [unit for unit in found if kind in _types(unit)]
    if (least := inputs.number(fields, "min")) is not None:
        found = [unit for unit in found if unit.cost is not None and unit.cost >= least]
    if (most := inputs.number(fields, "max")) is not None:
        found = [unit for unit in found if unit.cost is not None and unit.cost <= most]
    found = search_units(ruleset, inputs.text(fields, "q"), found)
    order = _ORDERS.get(inputs.text(fields, "sort"))
    return sorted(found, key=order) if order else found


@require_safe
def unit(request: HttpRequest, game_id: str, unit_id: str) -> HttpResponse:
    game = inputs.game_or_404(game_id)
    ruleset = versions.ruleset(game)
    catalogue = ruleset.catalogue
    found = catalogue.units.find(unit_id)
    if found is None:
        raise Http404(f"{game.name} has no such unit.")
    stats = ruleset.stat_line(found)
    profiles = list(profiles_of(stats))
    printed = [up for up in catalogue.data.upgrades if found.id in up.fits and not up.retired]
    offers = [pair for pair in _offers(ruleset, found) if pair[0].upgrade not in printed]
    context = {
        "game": game,
        "ruleset": ruleset,
        "unit": found,
        "faction": catalogue.factions[found.faction],
        "stats": stats,
        "profiles": profiles,
        "uas": [(catalogue.uas[one.ua], one.limit) for one in found.availabilities],
        "has_limits": any(one.limit for one in found.availabilities),
        "printed": printed,
        "allowed": [pair for pair in offers if pair[1].allowed],
        "conditional": [pair for pair in offers if not pair[1].allowed],
        "traits": _traits(ruleset, profiles),
        "siblings": catalogue.siblings(found),
    }
    return render(request, "pages/unit.html", context)


def _offers(ruleset: Ruleset, unit: Unit) -> list[tuple[Choice, Offer]]:
    """What the builder would offer the unit, alone in a plain force of its own faction."""
    playable = [faction.id for faction in ruleset.catalogue.data.factions if faction.playable]
    ua = unit.availabilities[0].ua if unit.availabilities else ""
    document = {
        "game": ruleset.game.id,
        "faction": unit.faction if unit.faction in playable else next(iter(playable), ""),
        "limit": limits.LIMIT,
        "groups": [{"primary": {"ua": ua, "models": [{"unit": unit.id}]}}],
    }
    try:
        force = read(document, ruleset)
    except UnreadableError:
        return []
    squad = force.groups[0].primary
    return Offers(force).upgrades(squad, squad.lines[0])


def _traits(ruleset: Ruleset, profiles: list[Profile]) -> list[Trait]:
    printed = (
        trait
        for profile in profiles
        for traits in (profile.traits, *(weapon.traits for weapon in profile.weapons))
        for trait in traits
    )
    return list(dict.fromkeys(entry for trait in printed for entry in ruleset.explain(trait)))
