"""What Schnell tracks at the table. It prints no units, so the player enters their figures."""

from collections.abc import Iterator
from functools import partial

from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.report import ModelReport
from rules.games.schnell.data import COMPANY_COMMANDER
from rules.play.common import (
    FORCE_READOUTS,
    INITIATIVE,
    VICTORY_POINTS,
    cleared,
    dated,
    entered,
    expiry,
    group_activation,
    model_activation,
)
from rules.play.formulas import (
    either,
    greatest,
    it,
    of_force,
    of_group,
    over_groups,
    over_models,
    pick,
)
from rules.play.vocabulary import (
    Boxes,
    Change,
    Choice,
    Counter,
    Effect,
    Piece,
    Play,
    Roll,
    Token,
    Tracker,
    Uses,
)

_LEVELS = ("sturdy", "light", "heavy", "critical")
_COMMAND_TOKENS = {"reaction": "Reaction fire", "bombard": "Bombardment", "peeled": "Eyes peeled"}
_COMMANDER = it[f"rank_{COMPANY_COMMANDER}"]
_entered = partial(entered, most=20)


_MODEL = Tracker(
    marks=(
        Boxes(
            "damage",
            "Damage",
            also="row",
            tracks=(*((level.title(), it[level]) for level in _LEVELS), ("Damage", ~it.entered)),
        ),
        Uses("spent", "AP", also="row", enabled=it.active, most=it.action_points),
        model_activation("Used", *expiry(_COMMAND_TOKENS)),
        Choice("mode", "Movement", options=("Walking", "Ground", "Hover")),
        Choice("speed", "Speed", options=("Stopped", "Combat", "Top")),
        Uses("fired", "One Shot weapons", most=it.one_shots),
        Token("stunned", "Stunned", section="Status"),
        Token("bogged", "Bogged down", section="Status"),
        Token("suppressed", "Suppressed", section="Status"),
        Token("hidden", "Hidden", section="Status"),
        Token("hull_down", "Hull down", section="Status"),
        *dated(
            *(
                Token(key, name, section="Command tokens", enabled=it.active | it[key])
                for key, name in _COMMAND_TOKENS.items()
            )
        ),
        *(_entered(level, f"{level.title()} boxes") for level in _LEVELS),
        _entered("action_points", "Action points", start=1),
        _entered("one_shots", "One Shot weapons carried"),
        _entered("leadership", "LD", shown=_COMMANDER),
    ),
    figures={
        "entered": it.sturdy + it.light + it.heavy + it.critical,
        "out": it.damage >= greatest(it.entered, 1),
        "done": it.activated | it.out | of_group(it.place),
        "active": ~(it.out | it.stunned | it.bogged),
        # Of the last box marked, from 0 for sturdy.
        "level": (it.damage > it.sturdy)
        + (it.damage > it.sturdy + it.light)
        + (it.damage > it.sturdy + it.light + it.heavy),
        "level_name": pick(it.level, "Sturdy", "Light", "Heavy", "Critical"),
        "penalty": pick(it.level, 0, 1, 2, 4),
    },
    effects=(
        Effect(it.out, "Destroyed", "It takes no further part.", "bad"),
        Effect(it.level, "{level_name} −{penalty}", "−{penalty} to all its rolls.", "warn"),
        Effect(it.stunned, "Stunned", "Inactive, until it passes a unit morale test.", "warn"),
        Effect(it.bogged, "Bogged down", "Inactive, until it passes a skill test.", "warn"),
        Effect(it.suppressed, "Suppressed", "ROF 1, until a cadre morale test is passed.", "warn"),
        Effect(it.hidden, "Hidden"),
        Effect(it.hull_down, "Hull down"),
        *(
            Effect(it[key], name, "Until it next activates.")
            for key, name in _COMMAND_TOKENS.items()
        ),
        Effect(it.speed, "{speed} speed"),
        Effect(~it.entered, "No boxes", "Enter its boxes below, or else one hit destroys it."),
    ),
    rolls=(
        Roll(it.stunned, "Stunned: a unit morale test, as its cadre activates.", at="start"),
        Roll(it.bogged, "Bogged down: a skill test, as its cadre activates.", at="start"),
        Roll(it.suppressed, "Suppressed: a cadre morale test, as its cadre activates.", at="start"),
    ),
    resets=cleared("spent", "activated"),
)

_GROUP = Tracker(
    marks=(
        group_activation(*expiry(_COMMAND_TOKENS, "models")),
        Choice(
            "place",
            "Where it is",
            also="setup",
            options=("On the table", "In reserve", "Withdrawn", "Broken"),
        ),
    ),
    figures={
        "out": ~over_models(~it.out) | it.place.equals(3),
        "done": ~over_models(~it.done),
        "present": ~it.out & ~it.place,
        "dice": of_force(it.round),
        "fights": over_models(~it.transport) > 0,
        "strength": over_models((it.active & ~it.transport) - it.out),
    },
    effects=(
        Effect(it.place, "{place}"),
        Effect(
            it.present & (it.strength < 0),
            "Morale test",
            "After a loss or a stun, roll LD d12 at {strength}. If it fails, the cadre is Broken.",
            "bad",
        ),
        Effect(it.present, "Strength {strength}"),
    ),
    rolls=(
        Roll(
            it.place.equals(1),
            "Reserves: the company rolls {dice}d12, and one cadre arrives for each 9+.",
            ("place",),
            "start",
        ),
    ),
    resets=cleared("activated"),
)

_FORCE = Tracker(
    marks=(
        INITIATIVE,
        Uses("cp_spent", "Command Points", most=it.allowance),
        Counter("air", "Air support dice", also="setup", help="Each roll costs one, down to 1."),
        *VICTORY_POINTS,
        Counter("refreshed", "", shown=0, most=999),
    ),
    figures={
        # It is counted as a turn starts, so a loss takes none away until the next.
        "allowance": either(
            it.round > 1,
            it.refreshed,
            over_groups(~it.place.equals(1)) + over_models(_COMMANDER * it.leadership),
        ),
        "cp": greatest(it.allowance - it.cp_spent, 0),
        "strength": over_groups((it.present & it.fights) - it.out),
        "waiting": over_groups(~it.done),
    },
    effects=(
        Effect(it.strength < 0, "Morale test", "After losing a cadre, as a turn starts.", "bad"),
        Effect(1, "Company strength {strength}"),
    ),
    rolls=(
        Roll(
            it.strength < 0,
            "Company morale, if a cadre was lost last turn: LD d12 at {strength}.",
            at="start",
        ),
        Roll(1, "Initiative: LD d12, +1 for having more cadres.", ("initiative",), "start"),
        Roll(
            it.air,
            "Air support comes on a 9+ on {air}d12, or intercepts on 11+.",
            ("air",),
            "start",
        ),
    ),
    resets=(
        *cleared("initiative", "cp_spent"),
        Change(
            "refreshed",
            over_groups(it.present) + over_models((_COMMANDER & ~it.out) * it.leadership),
        ),
    ),
    readouts=FORCE_READOUTS,
)


def _pieces(force: Force, squad: Squad, line: Line, row: ModelReport) -> Iterator[Piece]:
    yield Piece(row.stats, {"transport": row.stats.values.get("Type") == "Transport"})


PLAY = Play(
    force=_FORCE,
    group=_GROUP,
    model=_MODEL,
    pieces=_pieces,
    round="Turn",
    new_round="Action points come back, and CP are counted afresh. Statuses and command tokens "
    "stay until their unit activates.",
)
