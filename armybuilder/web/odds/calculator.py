"""The calculator. Its whole state is its address, which its form sends again with each change."""

from contextlib import suppress
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from msgspec.structs import asdict, replace

from armybuilder.catalogue import versions
from armybuilder.forces.checking import pinned_ruleset
from armybuilder.web.odds import addresses, chart
from armybuilder.web.odds.refusals import refusal
from armybuilder.web.odds.sides import Side, read_side
from armybuilder.web.pages import inputs
from rules.combat import choices
from rules.combat.attack import (
    Attack,
    Combat,
    Situation,
    TypicalTarget,
    attack_odds,
    combat_of,
    odds_of,
    overkill_of,
)
from rules.combat.loadouts import title_of
from rules.combat.request import read_situation
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset

_Context = dict[str, Any]


@require_safe
def calculator(request: HttpRequest, game_id: str) -> HttpResponse:
    game, pin = inputs.game_or_404(game_id), inputs.text(request.GET, "catalogue")
    try:
        context = _page(pinned_ruleset(game, pin), request.GET, pinned=bool(pin))
    except UnreadableError as error:
        return refusal(request, game, error)
    context["link"] = request.build_absolute_uri(context["address"])
    context["outdated"] = pin and pin != versions.current_version(game)
    response = render(request, "odds/calculator.html", context)
    response["HX-Replace-Url"] = context["address"]
    return response


def _page(ruleset: Ruleset, fields: QueryDict, *, pinned: bool) -> _Context:
    combat = combat_of(ruleset)
    # To open with, one typical target shoots at another.
    opening = [each.unit for each in combat.typical_targets] or list(ruleset.catalogue.units)
    attacker = read_side(fields, "attacker", ruleset, opening[:2][-1])
    target = read_side(fields, "target", ruleset, opening[0])
    situation = read_situation({key: fields.get(key) for key in combat.situation_keys}, ruleset)
    if not combat.can_fly(target.combatant.card):
        situation = replace(situation, airborne=False)
    usable = choices.usable_weapons(ruleset, attacker.combatant, target.combatant)
    weapons = usable or list(attacker.combatant.card.weapons[:1])
    wanted = inputs.text(fields, "weapon")
    asked = [Attack(attacker.combatant, each, target.combatant, situation) for each in weapons]
    attacks = [replace(a, situation=choices.possible_situation(ruleset, a)) for a in asked]
    means = [_mean(ruleset, each) for each in attacks]
    attack = _chosen(combat, attacks, means, wanted)
    state = _state(attacker, target, attack)
    pin = ruleset.catalogue.version if pinned else ""
    models = [addresses.model_word(side.loadout) for side in (attacker, target)]
    context = {
        "game": ruleset.game,
        "ruleset": ruleset,
        "pin": pin,
        "base_dice": combat.base_dice,
        "attacker": attacker,
        "target": target,
        "attack": attack,
        "weapons": list(zip(usable, means, strict=False)),
        "compare_address": reverse("compare", args=[ruleset.game.id])
        + addresses.columns_query(models, pin),
        "address": addresses.calculator_url(ruleset, pinned=pinned, **state),
        "typical": [
            (each, addresses.calculator_url(ruleset, pinned=pinned, **_aimed_at(each, state)))
            for each in combat.typical_targets
        ],
    }
    if attack is None:
        return context | {"refusal": f"{attacker.loadout.unit.name} has no weapon of its own."}
    return context | _form(ruleset, attack, attacker, target) | _result(ruleset, attack)


def _mean(ruleset: Ruleset, attack: Attack) -> float | None:
    with suppress(UnreadableError):
        return attack_odds(ruleset, attack).mean
    return None


def _chosen(
    combat: Combat, attacks: list[Attack], means: list[float | None], wanted: str
) -> Attack | None:
    """By label, or by code, since a sub-list may add to a label. Failing both, the best gun."""

    def merit(pair: tuple[Attack, float | None]) -> tuple[bool, bool, bool, float]:
        weapon, mean = pair[0].weapon, pair[1] or 0
        by_code = weapon.code == wanted.partition(" (")[0]
        return (
            weapon.label == wanted,
            by_code,
            combat.handling(weapon).ranged,
            0 if by_code else mean,
        )

    return max(zip(attacks, means, strict=True), key=merit)[0] if attacks else None


def _state(attacker: Side, target: Side, attack: Attack | None) -> _Context:
    state: _Context = {"attacker": attacker.loadout, "target": target.loadout}
    state |= {f"{side.role}_part": side.part for side in (attacker, target)}
    state |= {f"{side.role}_damage": side.combatant.damage for side in (attacker, target)}
    if attack:
        state["weapon"] = addresses.weapon_word(attack.weapon, attack.attacker.card)
        usual = asdict(Situation())
        state |= {key: v for key, v in asdict(attack.situation).items() if v != usual[key]}
    return state


def _aimed_at(typical: TypicalTarget, state: _Context) -> _Context:
    target = {"target": typical.unit, "target_part": "", "target_damage": 0}
    return state | target | {"airborne": typical.airborne}


def _form(ruleset: Ruleset, attack: Attack, attacker: Side, target: Side) -> _Context:
    def upgrades(side: Side, role: Literal["attacker", "target"]) -> list[tuple[str, str, bool]]:
        return [
            (addresses.upgrade_word(one), title_of(one, ruleset), one in side.loadout.upgrades)
            for one in choices.telling_upgrades(ruleset, side.loadout, attack, role, side.part)
        ]

    offered = [
        (choice, getattr(attack.situation, choice.key))
        for choice in choices.situation_choices(ruleset, attack)
    ]
    return {
        "attacker_upgrades": upgrades(attacker, "attacker"),
        "target_upgrades": upgrades(target, "target"),
        "switches": [pair for pair in offered if isinstance(pair[1], bool)],
        "settings": [pair for pair in offered if not isinstance(pair[1], bool)],
    }


def _result(ruleset: Ruleset, attack: Attack) -> _Context:
    try:
        engagement = combat_of(ruleset).engage(attack)
    except UnreadableError as error:
        return {"refusal": error.problems[0].message}
    odds = odds_of(engagement)
    columns = chart.columns(odds, engagement.thresholds or (0, 0))
    return {
        "odds": odds,
        "overkill": overkill_of(ruleset, attack, odds),
        "damage_steps": combat_of(ruleset).damage_steps(attack),
        "columns": columns,
        "states": list(dict.fromkeys(column.state for column in columns)),
        "rolls": [("Attack", odds.attack), ("Defence", odds.defence)],
    }
