"""A question about an attack, as JSON. Everything here raises UnreadableError."""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import Any, get_args

from rules.catalogue import names
from rules.catalogue.records import Unit
from rules.combat.attack import (
    MOST_EXTRA_DICE,
    Attack,
    Combatant,
    Cover,
    Engagement,
    Odds,
    Posture,
    Situation,
    attack_odds,
    combat_of,
    odds_of,
)
from rules.combat.dice import NEVER, Contest, Pool
from rules.document import keys, limits, values
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.parts import Bought
from rules.document.report import StatLine, WeaponLine

MOST_DICE, MOST_FIGURE, MOST_UPGRADES, MOST_INCHES = 20, 1000, 50, 1000
# The fields of a Situation that take one of a few words, default first.
WORDS: dict[str, tuple[str, ...]] = {
    "attacker_posture": get_args(Posture),
    "target_posture": get_args(Posture),
    "cover": get_args(Cover),
}
_BARE = ("attack", "defence", "pen", "armor")
_FULL = ("faction", "attacker", "weapon", "target", "situation")
_NUMBER = re.compile(r"[+-]?([0-9]{1,9}(\.[0-9]{0,20})?|\.[0-9]{1,20})")


def odds(request: object, ruleset: Ruleset) -> Odds:
    """The answer to a request in either form. `rules.identify` gives its game and catalogue."""
    combat = combat_of(ruleset)
    if not isinstance(request, dict):
        raise values.wrong("", "a request for odds (an object)", request)
    if request.keys().isdisjoint(_BARE) or "attacker" in request:
        return attack_odds(ruleset, _read_attack(request, ruleset))
    _fields(request, ("game", "catalogue", *_BARE), "")
    attack, defence = (_pool(request.get(side), f"/{side}") for side in ("attack", "defence"))
    pen, armor = (_whole(request.get(key), f"/{key}", 0, MOST_FIGURE) for key in ("pen", "armor"))
    return odds_of(Engagement(Contest(attack, defence), combat.bare_rule(pen, armor)))


def _read_attack(request: object, ruleset: Ruleset) -> Attack:
    fields = _fields(request, ("game", "catalogue", *_FULL), "")
    faction = values.record(ruleset.catalogue.factions, fields.get("faction"), "/faction").id
    attacker = _read_combatant(fields.get("attacker"), ruleset, "/attacker", faction)
    target = _read_combatant(fields.get("target"), ruleset, "/target", faction)
    weapon = _find_weapon(attacker.card, values.text(fields.get("weapon"), "/weapon"))
    return Attack(attacker, weapon, target, read_situation(fields.get("situation"), ruleset))


def _read_combatant(raw: object, ruleset: Ruleset, path: str = "", faction: str = "") -> Combatant:
    """From `{"unit", "upgrades", "damage"}`. A unit's name is looked for in `faction` first."""
    fields = _fields(raw, ("unit", "upgrades", "damage"), path)
    unit = read_unit(fields.get("unit"), ruleset, f"{path}/unit", faction)
    upgrades = read_upgrades(fields.get("upgrades"), ruleset, f"{path}/upgrades", unit.faction)
    damage = _whole(fields.get("damage"), f"{path}/damage", 0, MOST_FIGURE, default=0)
    return Combatant(combat_of(ruleset).card(unit, upgrades), damage)


def read_upgrades(raw: object, ruleset: Ruleset, path: str, faction: str) -> tuple[Bought, ...]:
    entries = values.items(raw, path)
    if len(entries) > MOST_UPGRADES:
        message = f"This has {len(entries):,} upgrades; the most allowed is {MOST_UPGRADES}."
        raise UnreadableError.at(path, message)
    return tuple(
        _upgrade(entry, ruleset, f"{path}/{index}", faction) for index, entry in enumerate(entries)
    )


def _find_weapon(card: StatLine, text: str) -> WeaponLine:
    """By its code, which means its first mount, or else by its whole label."""
    wanted = "".join(text.casefold().split())
    for field in ("code", "label"):
        for weapon in card.weapons:
            if "".join(getattr(weapon, field).casefold().split()) == wanted:
                return weapon
    labels = list(dict.fromkeys(weapon.label for weapon in card.weapons))
    fault = f"The attacker has no weapon {names.quoted(text)}." if text else "Name a weapon."
    has = f"It has {'; '.join(labels)}." if labels else "It has none."
    if not labels and card.components:
        has = "Its weapons are on components, which odds leave out."
    raise UnreadableError.at("/weapon", f"{fault} {has}", labels)


def read_situation(raw: object, ruleset: Ruleset) -> Situation:
    """Numbers and flags may be text, as a form sends them."""
    given = values.mapping(raw, "/situation")
    found: dict[str, Any] = {}
    for key, value in _fields(given, combat_of(ruleset).situation_keys, "/situation").items():
        path = f"/situation/{key}"
        if values.absent(value):
            continue
        if key == "range":
            found[key] = _inches(value, path)
        elif key == "ammo":
            found[key] = values.text(value, path).strip()
        elif key.endswith("_extra"):
            found[key] = _whole(value, path, -MOST_EXTRA_DICE, MOST_EXTRA_DICE)
        elif key in WORDS:
            found[key] = values.text(value, path).strip().lower()
            if found[key] not in WORDS[key]:
                raise values.wrong(path, f"one of {', '.join(WORDS[key])}", value)
        else:
            found[key] = values.flag(value, path)
    return Situation(**found)


def _fields(raw: object, known: Collection[str], path: str) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise values.wrong(path, f"an object with {', '.join(known)}", raw)
    for key in raw:
        if key not in known:
            meant = names.near_miss(key, sorted(known))
            hint = f'Did you mean "{meant}"?' if meant else f"The fields are {', '.join(known)}."
            message = f"There is no field {names.quoted(key)} here. {hint}"
            raise UnreadableError.at(keys.pointer(path, key), message, [meant] if meant else ())
    return raw


def read_unit(raw: object, ruleset: Ruleset, path: str, faction: str = "") -> Unit:
    catalogue = ruleset.catalogue
    name = values.text(raw, path)
    if name and catalogue.units.find(name, faction) is None:
        found = {
            unit for other in catalogue.factions if (unit := catalogue.units.find(name, other))
        }
        if len(found) == 1:
            return found.pop()
    return values.record(catalogue.units, raw, path, faction)


def _upgrade(raw: object, ruleset: Ruleset, path: str, faction: str) -> Bought:
    catalogue = ruleset.catalogue
    if not isinstance(raw, dict):
        return Bought(path, values.record(catalogue.upgrades, raw, path, faction))
    _fields(raw, ("id", "on", "count"), path)
    upgrade = values.record(catalogue.upgrades, raw.get("id"), f"{path}/id", faction)
    on = values.text(raw.get("on"), f"{path}/on").strip()
    if on := on and ruleset.read_on(upgrade, on, f"{path}/on", faction):
        values.record(catalogue.weapons, on, f"{path}/on")
    count = _whole(raw.get("count"), f"{path}/count", 1, limits.COUNT, default=1)
    return Bought(path, upgrade, on, count)


def _pool(raw: object, path: str) -> Pool:
    fields = _fields(raw, ("dice", "skill"), path)
    dice = _whole(fields.get("dice"), f"{path}/dice", 0, MOST_DICE)
    return Pool(dice, _whole(fields.get("skill"), f"{path}/skill", 2, NEVER, default=4))


def _number(value: object, least: int, most: int) -> Decimal | None:
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        value = Decimal(value)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return None
    number = Decimal(value)
    return number if number.is_finite() and least <= number <= most else None


def _whole(value: object, path: str, least: int, most: int, default: int | None = None) -> int:
    if default is not None and values.absent(value):
        return default
    number = _number(value, least, most)
    if number is None or number != int(number):
        raise values.wrong(path, f"a whole number from {least} to {most:,}", value)
    return int(number)


def _inches(value: object, path: str) -> float | None:
    if value == "optimal":
        return None
    number = _number(value.rstrip('" ') if isinstance(value, str) else value, 0, MOST_INCHES)
    if number is None:
        raise values.wrong(path, f"inches from 0 to {MOST_INCHES:,}", value)
    return float(number)
