"""System damage in play (1.13.1): its tables, and the card's figures as it leaves them."""

import re

from rules.document.report import StatLine
from rules.play.formulas import Formula, Value, either, greatest, it, pick
from rules.play.vocabulary import Change, Counter, Effect, Mark, Move, Tracker

SECTION = "System damage"
TABLES = "\n".join(
    (
        "Fire control, +1 if heavy: (1) a weapon −1, (2) a weapon −2, (3) all weapons −1, (4) a "
        "weapon destroyed, (5) fire control destroyed, (6) twice, (7) ruptured on 1-3, else "
        "destroyed.",
        "Structure, +1 if heavy: (1) −1 MP, (2) half MP, (3) −1 Man, (4) −2 Man, (5) no movement, "
        "(6) twice, (7) destroyed on 1-3, else 75% of the crew lost.",
        "Crew: stunned. If heavy, 10% are lost, and at least one.",
        "Movement: −1 MP. If heavy, half MP and −2 Man.",
        "Auxiliary: −1 to 1d6 systems. If heavy, they are destroyed.",
    )
)
_SPEEDS = re.compile(r"([0-9]{1,4})/([0-9]{1,4})")
_RATING = re.compile(r"([+-]?[0-9]{1,2})(/[0-9.]+)?")
_MODES = (("mp", "MP"), ("second_mp", "Secondary MP"))
_PENALTIES = {"Man": it.maneuver, "Sens": it.sensors, "Com": it.comms}


def damaged_card(card: StatLine) -> Tracker:
    """A figure that the scan lost stays as it is printed."""
    marks: list[Mark] = []
    figures: dict[str, Value] = {}
    tops: list[Value] = []
    readouts, modes, effects = {}, [], []
    printed = card.values.get("Move", "?, ?").split(", ")
    for (key, name), speeds in zip(_MODES, printed, strict=False):
        found, label = _SPEEDS.fullmatch(speeds), f"{name} lost"
        marks.append(Counter(key, label, section=SECTION, most=int(found[2]) if found else 30))
        if not found:
            modes.append(speeds)
            tops.append(1)
            effects.append(Effect(it[key], f"{label} {{{key}}}", tone="warn"))
            continue
        # It comes off Top Speed, and Combat Speed is half of that.
        top = ~(it.stopped | it.ruptured) * greatest(-it[key] + int(found[2]), 0)
        combat = either(top.equals(int(found[2])), int(found[1]), (top + 1) // 2)
        figures |= {f"{key}_top": top, f"{key}_combat": combat}
        modes.append(f"{{{key}_combat}}/{{{key}_top}}")
        tops.append(top)
        halved = Change(key, it[key] + (top + 1) // 2)
        marks.append(Move(f"halve_{key}", f"{name} halved", section=SECTION, then=(halved,)))
    if figures:
        readouts["Move"] = ", ".join(modes)
        effects.append(Effect(it.mp | it.second_mp, f"Move {readouts['Move']}", tone="warn"))
    figures["stalled"] = greatest(*tops).equals(0)
    for heading, penalty in _PENALTIES.items():
        if found := _RATING.fullmatch(card.values.get(heading, "")):
            rating = _signed(figures, heading.lower(), -penalty + int(found[1]))
            readouts[heading] = rating + (found[2] or "")
    for at, weapon in enumerate(card.weapons):
        own = it[f"penalty{at}"]
        text = ""
        if found := _RATING.fullmatch(weapon.stats.get("Acc", "")):
            accuracy = -(own + it.all_weapons) + int(found[1])
            text = f"Its Acc is {_signed(figures, f'acc{at}', accuracy)}."
        effects.append(Effect(own, f"{weapon.code} −{{penalty{at}}}", text, "warn"))
    return Tracker(marks=tuple(marks), figures=figures, effects=tuple(effects), readouts=readouts)


def _signed(figures: dict[str, Value], name: str, value: Formula) -> str:
    figures |= {f"{name}_now": value, f"{name}_sign": pick(value > 0, "", "+")}
    return f"{{{name}_sign}}{{{name}_now}}"
