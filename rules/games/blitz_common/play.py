"""What both Blitz games track alike: damage, actions, ammunition, parts and command."""

import re
from collections.abc import Iterable, Iterator

from rules.document.report import StatLine
from rules.games.blitz_common.stat_lines import components_of
from rules.play.formulas import (
    Value,
    greatest,
    it,
    of_carrier,
    of_force,
    of_group,
    over_models,
    pick,
)
from rules.play.vocabulary import Boxes, Choice, Effect, Piece, Tracker, Uses, weapon_key

_SEVERAL = re.compile(r"(.*) ×([0-9]+)")
_MOST_OF_A_PART = 12
_AUX = re.compile(r"\bAux\b")
_USES = re.compile(r"(LA|Smoke)\b(?::([0-9]+))?")

DAMAGE = Boxes(
    "damage",
    "Damage",
    also="row",
    shown=it.boxes,
    tracks=(("Hull", it.hull), ("Structure", it.structure), ("Damage", it.plain)),
)
ACTIONS = Uses("spent", "Actions", also="row", shown=it.actions, enabled=~it.out, most=it.actions)
POSTURE = Choice(
    "posture",
    "Posture",
    options=("Combat", "Braced", "Top speed"),
    allowed=(1, 1, ~it.crippled | it.infantry),
)
MODEL_FIGURES: dict[str, Value] = {
    "boxes": it.hull + it.structure + it.plain,
    "wrecked": it.boxes & (it.damage >= it.boxes),
    "out": it.wrecked | (it.drone & of_carrier(it.out)),
    "no_hull": it.hull & (it.damage >= it.hull),
    "takes_over": (it.rank_xo & of_force(it.co_lost)) | (it.rank_2ic & of_group(it.leader_lost)),
    "commands": ~it.out & (it.rank_co | it.rank_cgl | it.takes_over),
}
LEADER_LOST = over_models((it.rank_co | it.rank_cgl) & it.out)
FORCE_FIGURES: dict[str, Value] = {
    "co_lost": over_models(it.rank_co & it.out),
    "cp": over_models(it.commands * greatest(it.cp_limit - it.cp, 0)),
}
DESTROYED = Effect(it.out, "Destroyed", "It takes no further part.", "bad")
# What a model is worth to the Casualties objective.
STANDING = (it.cost + it.squad_share) * ~(it.out | it.crippled | it.fortification)
POSTURE_EFFECTS = (
    Effect(it.stance.equals(1), "Braced", "+1D6 to act and −1D6 to defend."),
    Effect(it.stance.equals(2), "Top speed", "−1D6 to act and +1D6 to defend."),
)
# The game's `stance` is the posture that counts, whatever is marked.
POSTURE_FOR_ODDS = pick(it.stance, "combat", "braced", "top-speed")


def pieces_of(stats: StatLine, actions: int, own: dict[str, int]) -> Iterator[Piece]:
    """`own` are the facts of the model itself, such as its Command Points."""
    for at, (name, card) in enumerate(_parts(stats)):
        facts = _facts(card, 0 if at else actions)
        yield Piece(card, facts if at else facts | own, _equipment(card), name)


def has_trait(stats: StatLine, name: str) -> bool:
    return any(re.match(rf"{name}\b", trait) for trait in stats.traits)


def _parts(stats: StatLine) -> Iterator[tuple[str, StatLine]]:
    """A model that is all components, as the HHT-90 is, has no piece of its own."""
    typeless = components_of(stats)
    if stats.damage or not typeless:
        yield "", stats
    for name, part in stats.components.items():
        if name in typeless:
            yield name, typeless[name]
        elif several := _SEVERAL.fullmatch(name):
            for number in range(min(int(several[2]), _MOST_OF_A_PART)):
                yield f"{several[1]} {number + 1}", part
        else:
            yield name, part


def _facts(card: StatLine, actions: int) -> dict[str, int]:
    kind, printed = card.values["Type"], card.values["ACT"]
    return {
        "hull": card.damage.get("Hull", 0),
        "structure": card.damage.get("Structure", 0),
        "plain": card.damage.get("Damage", 0),
        "actions": int(printed) if printed.isdecimal() else actions,
        "infantry": kind.startswith("Infantry"),
        "fortification": kind.startswith("Fortification"),
        "drone": kind.startswith("Drone"),
        "flyer": "Flyer" in kind,
        "vtol": "VTOL" in kind or has_trait(card, "VTOL"),
        "vet": has_trait(card, "Vet"),
        "stealth": has_trait(card, "Stealth"),
        "airdrop": has_trait(card, "Airdrop"),
        "amphibious": has_trait(card, "Amphib(ious)?"),
        "autopilot": has_trait(card, "Autopilot"),
        "rugged_weapons": has_trait(card, "Rugged:Weapons?"),
        "rugged_movement": has_trait(card, "Rugged:Movement"),
        "rugged_sensors": has_trait(card, "Rugged:Sensors"),
        "rugged_ew": has_trait(card, "Rugged:Electronics"),
        "fragile_weapons": has_trait(card, "Fragile:Weapons?"),
        "fragile_movement": has_trait(card, "Fragile:Movement"),
        "fragile_sensors": has_trait(card, "Fragile:Sensors"),
        "fragile_ew": has_trait(card, "Fragile:Electronics"),
    }


def _equipment(card: StatLine) -> Tracker:
    """Uses of LA weapons and Smoke, and when each weapon or trait stops working."""
    kit = [
        *((weapon_key(at), w.code, (w.label, *w.traits)) for at, w in enumerate(card.weapons)),
        *((trait, "Smoke", (trait,)) for trait in card.traits),
    ]
    marks, off = [], {}
    for at, (key, name, texts) in enumerate(kit):
        aux = any(map(_AUX.search, texts))
        if aux:
            off[key] = it.crippled
        if most := _uses(texts):
            label, section = (name, "") if name == "Smoke" else (f"{name} shots", key)
            marks.append(Uses(f"uses{at}", label, section=section, most=most))
            empty = it[f"uses{at}"] >= most
            off[key] = empty | it.crippled if aux else empty
    return Tracker(marks=tuple(marks), off=dict(off))


def _uses(traits: Iterable[str]) -> int:
    found = next(filter(None, map(_USES.match, traits)), None)
    return int(found[2] or 1) if found else 0
