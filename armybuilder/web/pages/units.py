"""The unit browser, and each unit's own page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.catalogue import versions
from armybuilder.rosters.cards import profiles_of, trait_entries
from armybuilder.web.pages import inputs
from rules.editing import browsing
from rules.editing.designs import upgrades_for

PAGE_SIZE = 30


@require_safe
def units(request: HttpRequest, game_id: str) -> HttpResponse:
    game = inputs.game_or_404(game_id)
    ruleset = versions.ruleset(game)
    catalogue = ruleset.catalogue
    in_use = browsing.in_use(catalogue)
    factions = {unit.faction for unit in in_use}
    uas = {availability.ua for unit in in_use for availability in unit.availabilities}
    chosen = {
        name: inputs.text(request.GET, name)
        for name in ("faction", "ua", "type", "min", "max", "sort")
    }
    wanted = browsing.UnitFilter(
        faction=chosen["faction"],
        ua=chosen["ua"],
        type=chosen["type"],
        least_cost=inputs.to_number(chosen["min"]),
        most_cost=inputs.to_number(chosen["max"]),
    )
    query = inputs.text(request.GET, "q")
    found = browsing.browse(ruleset, wanted, query, chosen["sort"])
    page = inputs.page_of(request, found, PAGE_SIZE)
    context = {
        "game": game,
        "ruleset": ruleset,
        "page": page,
        "rows": [
            (unit, catalogue.factions[unit.faction], ruleset.stat_line(unit)) for unit in page
        ],
        "factions": [faction for faction in catalogue.data.factions if faction.id in factions],
        "uas": [ua for ua in catalogue.data.uas if ua.id in uas],
        "types": sorted({kind for unit in in_use for kind in browsing.types_of(unit)}),
        "query": query,
        "chosen": chosen,
        "is_filtered": any(chosen.values()),
    }
    return render(request, "pages/units.html", context)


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
    offers = [pair for pair in upgrades_for(ruleset, found) if pair[0].upgrade not in printed]
    uas = [(catalogue.uas[one.ua], game.guide.limits(one.limit)) for one in found.availabilities]
    context = {
        "game": game,
        "ruleset": ruleset,
        "unit": found,
        "faction": catalogue.factions[found.faction],
        "stats": stats,
        "profiles": profiles,
        "uas": uas,
        "has_limits": any(limit for _, limit in uas),
        "printed": printed,
        "allowed": [pair for pair in offers if pair[1].allowed],
        "conditional": [pair for pair in offers if not pair[1].allowed],
        "traits": trait_entries(profiles, ruleset),
        "siblings": catalogue.siblings(found),
    }
    return render(request, "pages/unit.html", context)
