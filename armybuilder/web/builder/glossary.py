"""A game's traits, weapons, common upgrades and UAs, to look up."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.catalogue import versions
from armybuilder.web.templatetags._terms import glossary_anchor
from rules import registry
from rules.game import Game
from rules.records import Record


def game_or_404(game_id: str) -> Game:
    if game_id not in registry.games():
        raise Http404("There is no such game.")
    return registry.games()[game_id]


@require_safe
def glossary(request: HttpRequest, game_id: str) -> HttpResponse:
    ruleset = versions.ruleset(game_or_404(game_id))
    data = ruleset.catalogue.data
    context = {
        "game": ruleset.game,
        "ruleset": ruleset,
        "traits": [(glossary_anchor("trait", t.id), t) for t in sorted(data.traits, key=_name)],
        "weapons": [
            (glossary_anchor("weapon", weapon.id), weapon, weapon_figures(weapon))
            for weapon in sorted(data.weapons, key=_name)
        ],
        # A game with no weapon table sells its weapons as upgrades.
        "upgrades": [
            (
                glossary_anchor("upgrade", upgrade.id),
                upgrade,
                weapon_figures(upgrade) if not data.weapons else [],
            )
            for upgrade in sorted(data.upgrades, key=_name)
            if not upgrade.faction and not upgrade.retired
        ],
        "uas": data.uas,
    }
    return render(request, "builder/glossary.html", context)


def _name(record: Record) -> str:
    return record.name.casefold()


def weapon_figures(weapon: Record, heading: str = "") -> list[tuple[str, str]]:
    """Its row of the weapon table, less the `heading` that it is already listed under."""
    return [
        (key.replace("_", " ").upper(), _cell(value))
        for key, value in weapon.stats.items()
        if key != "traits" and value not in (None, "", [], heading)
    ]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_cell(part)}" for key, part in value.items())
    return ", ".join(map(_cell, value)) if isinstance(value, list | tuple) else str(value)
