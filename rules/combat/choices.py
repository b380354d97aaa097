"""Which weapons, upgrades and situations apply. Each is tried, so none disagrees with the odds."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.catalogue.points import signed
from rules.combat.attack import (
    MOST_EXTRA_DICE,
    Attack,
    Combat,
    Combatant,
    Situation,
    combat_of,
)
from rules.combat.loadouts import Loadout, further_upgrades
from rules.combat.request import WORDS
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.parts import Bought
from rules.document.report import StatLine, WeaponLine

_LABELS = {
    "range": "Range in inches",
    "attacker_posture": "Attacker's posture",
    "target_posture": "Target's posture",
    "cover": "Cover",
    "flank": "From the flank or rear",
    "elevated": "From above",
    "hull_down": "Target is hull down",
    "indirect": "Indirect fire",
    "guided": "Guided by a target designator",
    "airborne": "Target is airborne",
    "attack_reroll": "Attacker has a re-roll",
    "defence_reroll": "Target has a re-roll",
    "ammo": "Ammunition",
    "attack_extra": "Extra attack dice",
    "defence_extra": "Extra defence dice",
}
_NAMES = {"combat": "Combat speed", "braced": "Braced", "top-speed": "Top speed"}
_NAMES |= {cover: cover.title() for cover in WORDS["cover"]}


class SituationChoice(Struct, frozen=True):
    # A field of Situation.
    key: str
    label: str
    # All that it may be: words, False and True, or numbers. For `range`, the least and the most.
    values: tuple[Any, ...]

    @property
    def options(self) -> list[tuple[Any, str]]:
        """Each value with its name for a player."""
        if self.key.endswith("_extra"):
            return [(dice, signed(dice) if dice else "None") for dice in self.values]
        return [(value, _NAMES.get(value) or str(value)) for value in self.values]


def usable_weapons(ruleset: Ruleset, attacker: Combatant, target: Combatant) -> list[WeaponLine]:
    """The attacker's weapons that can attack this target, one for each label."""
    combat = combat_of(ruleset)
    weapons = {weapon.label: weapon for weapon in attacker.card.weapons}.values()
    return [weapon for weapon in weapons if _effect(combat, Attack(attacker, weapon, target))]


def situation_choices(ruleset: Ruleset, attack: Attack) -> list[SituationChoice]:
    """Those that could change the dice or the damage, given the rest of the situation. One that
    is set already stays on offer while it is allowed, so that it can be cleared.
    """
    combat, asked = combat_of(ruleset), possible_situation(ruleset, attack)
    attack = replace(attack, situation=asked)
    if not _effect(combat, attack):
        attack = _with(attack, range=None)
    found = []
    for key in combat.situation_keys:
        chosen = getattr(asked, key) != getattr(Situation(), key)
        if key == "range":
            if chosen or _range_matters(combat, attack):
                reach = combat.handling(attack.weapon).reach
                found.append(SituationChoice(key, _LABELS[key], (0, reach)))
            continue
        if key == "airborne" and not (chosen or combat.can_fly(attack.target.card)):
            continue
        candidates = _candidates(combat, attack.weapon, key)
        tried = {value: _effect(combat, _with(attack, **{key: value})) for value in candidates}
        allowed = tuple(value for value, effect in tried.items() if effect)
        if len(allowed) > 1 and (chosen or len({tried[value] for value in allowed}) > 1):
            found.append(SituationChoice(key, _LABELS[key], allowed))
    return found


def possible_situation(ruleset: Ruleset, attack: Attack) -> Situation:
    """The situation less what the weapon can't do, as when a player has just changed weapon. A
    range that is refused stays, since being out of range is an answer.
    """
    combat = combat_of(ruleset)
    handling, inches = combat.handling(attack.weapon), attack.situation.range
    near = _with(attack, range=None)
    if handling.melee:
        near = _with(near, airborne=False)
    for _ in combat.situation_keys:
        try:
            combat.engage(near)
        except UnreadableError as refusal:
            key = refusal.problems[0].path.removeprefix("/situation/")
            if key in combat.situation_keys:
                near = _with(near, **{key: getattr(Situation(), key)})
                continue
        break
    far = _with(near, range=inches)
    meaningless = (inches or 0) > handling.reach and _effect(combat, far)
    return (near if meaningless else far).situation


def telling_upgrades(
    ruleset: Ruleset,
    loadout: Loadout,
    attack: Attack,
    role: Literal["attacker", "target"],
    part: str = "",
) -> list[Bought]:
    """What the model in this role holds, and what else would change an attack between the two.
    `part` is its component in the attack, if it fights in components.
    """
    combat = combat_of(ruleset)

    def effects(whole: StatLine) -> set[object]:
        card = combat.parts(whole).get(part, whole)
        changed = replace(attack, **{role: replace(getattr(attack, role), card=card)})
        tries = (replace(changed, weapon=weapon) for weapon in changed.attacker.card.weapons)
        return {(_effect(combat, each), _boxes(each)) for each in tries}

    before = effects(loadout.card(ruleset))
    further = further_upgrades(ruleset, loadout)
    return [*loadout.upgrades, *(bought for bought, card in further if effects(card) != before)]


def _boxes(attack: Attack) -> tuple[int, ...]:
    return tuple(attack.target.card.damage.values())


def _with(attack: Attack, **changes: Any) -> Attack:
    return replace(attack, situation=replace(attack.situation, **changes))


def _range_matters(combat: Combat, attack: Attack) -> bool:
    """Tried in cover, since in melee that is all that range decides."""
    reach = combat.handling(attack.weapon).reach
    near, far = (_with(attack, range=inches, cover="heavy") for inches in (None, reach + 1))
    return bool(reach) and _effect(combat, near) != _effect(combat, far)


def _candidates(combat: Combat, weapon: WeaponLine, key: str) -> Iterator[Any]:
    if key == "ammo":
        yield from combat.handling(weapon).loads
    elif key.endswith("_extra"):
        yield from range(-MOST_EXTRA_DICE, MOST_EXTRA_DICE + 1)
    else:
        yield from WORDS.get(key, (False, True))


def _effect(combat: Combat, attack: Attack) -> object:
    """What decides the odds, or None if the attack is refused."""
    try:
        engagement = combat.engage(attack)
    except UnreadableError:
        return None
    # The modifiers' sums too, since dice that are held at 0 would hide a choice that matters.
    sides = (engagement.attack_modifiers, engagement.defence_modifiers)
    sums = tuple(sum(modifier.dice for modifier in side) for side in sides)
    return engagement.contest, engagement.rule, sums
