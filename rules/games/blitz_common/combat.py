"""What the Blitz games' combat shares: reading two cards, and keeping each side's modifiers."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.combat.attack import Combat, Combatant, Handling, Modifier, Posture, TypicalTarget
from rules.combat.dice import NEVER, DamageRule, Extra, Harm
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.report import StatLine, WeaponLine
from rules.games.blitz_common.profiles import Trait
from rules.games.blitz_common.stat_lines import components_of

_BASE_DICE = 2
MARGINAL_HIT = Extra(1, 3)
# Traits that bear on an attack in both games, and that the odds leave out.
LEFT_OUT = frozenset(
    {"Armored Jacket", "Autopilot", "Combat Focus", "Conscript", "Fighting Staff"}
    | {"Impact", "Split"}
)
# The traits of a model that bear on its ranged attacks while it is undamaged.
_SHOOTING = ("ANN", "Stabilizer", "Stable")
_TYPICAL = (
    TypicalTarget("Light Gears", "south/jager"),
    TypicalTarget("Heavy Gears", "north/grizzly"),
    TypicalTarget("Tanks", "south/hun"),
    TypicalTarget("Infantry", "north/infantry-squad"),
    TypicalTarget("Aircraft", "south/varis", airborne=True),
)
_RANGE = re.compile(r"([0-9]+) *- *([0-9]+) */ *([0-9]+)")
_PEN = re.compile(r"([0-9]{1,4})(?:/([0-9]{1,2})([FCH]))?")
# Far above any printed rating, so that a keeper's slip can't make the dice endless.
_MOST_RATING = 20


class Traits:
    """The traits of a model or a weapon that are in effect."""

    def __init__(self, traits: Iterable[Trait]) -> None:
        self.every = tuple(traits)
        self._named = {trait.name: trait for trait in self.every}
        self._named |= {f"{trait.name}:{trait.rating}": trait for trait in self.every}

    def __contains__(self, name: str) -> bool:
        """By name, or by name and rating, such as "Vuln:Fire"."""
        return name in self._named

    def get(self, name: str) -> Trait | None:
        return self._named.get(name)

    def rating(self, name: str) -> int:
        trait = self._named.get(name)
        return min(trait.level or 0, _MOST_RATING) if trait else 0


@lru_cache(maxsize=1024)
def _printed_trait(text: str) -> Trait:
    head, _, brackets = text.partition(" (")
    name, _, rating = head.partition(":")
    return Trait(name, rating, tuple(filter(None, brackets.removesuffix(")").split(", "))))


@lru_cache(maxsize=1024)
def working_traits(printed: tuple[str, ...], crippled: bool = False) -> Traits:
    off = {"no effect", "Aux"} if crippled else {"no effect"}
    return Traits(t for t in map(_printed_trait, printed) if off.isdisjoint(t.qualifiers))


class Fighter:
    """A model as it stands. Raises UnreadableError for one that is out of the fight."""

    def __init__(self, combatant: Combatant, role: str) -> None:
        self.card = card = combatant.card
        armor, boxes = card.values.get("AR", ""), list(card.damage.values())
        if not (armor.isdecimal() and boxes):
            why = ", and odds leave out components" if card.components else ""
            raise UnreadableError.at(f"/{role}/unit", f"The {role} has no AR or DC{why}.")
        if combatant.damage >= sum(boxes):
            message = (
                f"The {role} has {sum(boxes)} boxes, so {combatant.damage} damage destroys it."
            )
            raise UnreadableError.at(f"/{role}/damage", message)
        self.armor = int(armor)
        self.thresholds = max(0, boxes[0] - combatant.damage), sum(boxes) - combatant.damage
        self.crippled = not self.thresholds[0] if combatant.crippled is None else combatant.crippled
        self.traits = working_traits(card.traits, self.crippled)
        self.type = card.values.get("Type", "")
        self.kind = _kind(self.type)

    def skill(self, heading: str) -> int:
        """What a die needs on GUN or PILOT."""
        printed = self.card.values.get(heading, "")[:1]
        return min(int(printed), NEVER) if printed.isdecimal() else NEVER

    def working_weapons(self) -> list[WeaponLine]:
        return [w for w in self.card.weapons if not (self.crippled and "Aux" in w.traits)]

    def posture(self, chosen: Posture, weapon: Traits | None = None) -> Posture:
        """`weapon` is the one that it attacks with."""
        stabilized = weapon and ("Stabilizer" in weapon or "Stabilizer" in self.traits)
        return "braced" if stabilized or self.kind == "Fortification" else chosen


@lru_cache(maxsize=64)
def _kind(printed_type: str) -> str:
    return printed_type.replace("(", " ").replace(",", " ").partition(" ")[0].title()


class Sheet:
    """One side's modifiers as they are found, and what they come to."""

    def __init__(self, book: str) -> None:
        self._book = book
        self.modifiers: list[Modifier] = []
        self.dice, self.steps, self.bonus, self.rerolls = _BASE_DICE, 0, 0, 0

    def note(self, label: str, section: str, dice: int = 0) -> None:
        self.modifiers.append(Modifier(label, dice, f"{self._book} {section}"))
        self.dice += dice

    def add(self, dice: int, label: str, section: str) -> None:
        """A condition may stand for `dice`, as 1 or none."""
        if dice:
            self.note(label, section, int(dice))

    def posture(self, posture: Posture, braced: int, section: str) -> None:
        """`braced` is what bracing gives this side; top speed gives the reverse."""
        if posture == "braced":
            self.add(braced, "Braced", section)
        elif posture == "top-speed":
            self.add(-braced, "Top speed", section)

    def step(self, better: bool, label: str, section: str) -> None:
        self.steps += -1 if better else 1
        self.note(f"{label}: skill a step {'better' if better else 'worse'}", section)

    def score(self, label: str, section: str) -> None:
        self.bonus += 1
        self.note(f"{label}: +1 to the score", section)

    def reroll(self, label: str, section: str) -> None:
        self.rerolls += 1
        self.note(label, section)


class PlainDamage(DamageRule, frozen=True):
    """MoS + PEN − AR, which is a marginal hit at exactly 0."""

    # PEN less AR.
    edge: int

    def on_hit(self, margin: int, tallied: int) -> Harm:
        total = margin + self.edge
        return max(0, total), () if total else (MARGINAL_HIT,)


@lru_cache(maxsize=64)
def range_bands(printed: str) -> tuple[int, int, int] | None:
    """The two ends of optimal range and the maximum, if the weapon prints them."""
    found = _RANGE.match(printed)
    return (int(found[1]), int(found[2]), int(found[3])) if found else None


def check_range(weapon: WeaponLine, inches: float, most: int) -> None:
    if inches > most:
        message = f'The {weapon.code} reaches {most}", and the target is at {inches:g}".'
        raise UnreadableError.at("/situation/range", message)


def check_usable(weapon: WeaponLine, attacker: Fighter, melee: bool, airborne: bool) -> None:
    if attacker.crippled and "Aux" in weapon.traits:
        message = f"The {weapon.code} is Aux, so a crippled model can't use it."
        raise UnreadableError.at("/weapon", message)
    if melee and airborne:
        raise UnreadableError.at("/weapon", "A melee weapon can't attack an airborne target.")


def cannot_fire(weapon: WeaponLine, way: str) -> UnreadableError:
    return UnreadableError.at(f"/situation/{way}", f"The {weapon.code} has no {way} fire.")


def penetration(weapon: WeaponLine) -> tuple[int, int, str]:
    """A PEN like 4/2F as its two figures and its letter."""
    found = _PEN.fullmatch(weapon.stats.get("PEN", ""))
    if not found:
        raise UnreadableError.at("/weapon", f"The {weapon.code} has no PEN on this card.")
    return int(found[1]), int(found[2] or 0), found[3] or ""


@lru_cache(maxsize=512)
def ignored_traits(names: frozenset[str], *printed: tuple[str, ...]) -> tuple[str, ...]:
    found = {
        trait.name
        for trait in (_printed_trait(text) for texts in printed for text in texts)
        if trait.name in names or (trait.name == "SMS" and "Agile" in str(trait))
    }
    return tuple(sorted(found))


class BlitzCombat(Combat):
    base_dice = _BASE_DICE

    def __init__(self, ruleset: Ruleset) -> None:
        self.catalogue = ruleset.catalogue
        units = self.catalogue.units
        self.typical_targets = {
            target: ruleset.stat_line(units[target.unit])
            for target in _TYPICAL
            if target.unit in units
        }

    def mode(self, weapon: WeaponLine) -> str:
        """The table that a weapon stands in, or its categories."""
        # In play, the other force's card may be from another version of the catalogue.
        record = self.catalogue.weapons.get(weapon.code)
        return str(record.stats.get("mode", "")) if record else ""

    def bare_rule(self, pen: int, armor: int) -> DamageRule:
        return PlainDamage(pen - armor)

    def handling(self, weapon: WeaponLine) -> Handling:
        traits = working_traits(weapon.traits)
        bands = range_bands(weapon.stats.get("Range", ""))
        lobbed = range_bands(indirect_range(traits))
        reaches = [each[2] for each in (bands, lobbed) if each]
        loads = [t.rating.partition(":")[0] for t in traits.every if t.name == "Ammo"]
        melee = "Melee" in self.mode(weapon)
        return Handling(
            melee=melee,
            ranged=not (melee or "Proximity" in traits),
            reach=max(*reaches, traits.rating("Reach"), traits.rating("Proximity")),
            loads=tuple(dict.fromkeys(loads)),
            shots=traits.rating("LA") or None,
        )

    def shooter(self, card: StatLine) -> StatLine:
        kind = _kind(card.values.get("Type", ""))
        values = {"AR": "0", "GUN": card.values.get("GUN", "")}
        values["Type"] = kind if kind == "Fortification" else ""
        traits = tuple(text for text in card.traits if _printed_trait(text).name in _SHOOTING)
        return StatLine(values, (), traits, {"Damage": 1})

    def can_fly(self, card: StatLine) -> bool:
        return any(word in card.values.get("Type", "") for word in ("VTOL", "Flyer"))

    def overkill_damage(self, target: Combatant) -> int:
        return sum(target.card.damage.values())

    def parts(self, card: StatLine) -> dict[str, StatLine]:
        return (not card.damage and components_of(card)) or {"": card}

    def actions(self, part: StatLine) -> int:
        return int(part.values["ACT"]) if part.values["ACT"].isdecimal() else 0


def margin_effect(weapon: WeaponLine, target: Fighter) -> str:
    return (
        f"The margin (attack less defence) + PEN {penetration(weapon)[0]} − AR {target.armor}. "
        "Exactly 0 is marginal: 1 damage on a 4+."
    )


def dice_words(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def indirect_range(traits: Traits) -> str:
    """The Range in IF's brackets, if it has one."""
    trait = traits.get("IF")
    brackets = map(_printed_trait, trait.qualifiers if trait else ())
    return next((each.rating for each in brackets if each.name == "Range"), "")
