"""The words in which a game says what it tracks.

A *holder* is the force, a group or a model. It has *marks*, whole numbers that taps change;
*facts*, which never change; and *figures*, formulas over both. In any text, `{name}` stands for
one of those, and for a Choice its option.

The script reads these names, where a game supplies them:

- `out`: a model or group that is destroyed. `done`: one that has nothing left to do this round.
- `rounds`, on the force: how many the game lasts, or 0 for no set length.
- The force's `VP` readout is a finished game's score.

It supplies `round` and `has_enemy` on the force, and `amount` within a Change. `describe` supplies
the force's `limit`, and each model's `cost`, `squad_share` (of what its squad pays beyond its
models), `support`, `part`, `rank_<id>` and `ua_<id>`.
"""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.report import ModelReport, StatLine
from rules.play.formulas import Value


class _Word(Struct, frozen=True, omit_defaults=True):
    pass


class Change(_Word, frozen=True):
    """Sets a mark, within its bounds. `to` and `when` are worked out for each holder changed.

    `amount` is the number typed for a Move, or the new value of the mark that was tapped.
    """

    key: str
    to: Value = 0
    when: Value = 1
    # "alike" is every model with the same card.
    on: Literal["self", "models", "group", "force", "alike"] = "self"


class _Control(_Word, frozen=True, tag_field="kind", tag=str.lower):
    key: str
    label: str
    # Whether the holder has it at all. Read as a sheet opens, so that nothing moves on it.
    shown: Value = 1
    enabled: Value = 1
    # The heading that it stands under on the holder's sheet, or the `weapon_key` that it follows.
    # The force's "Victory" marks are offered again as the game ends.
    section: str = ""
    # Where else it appears: on the holder's row, in the set-up, or on the force's sheet.
    also: Literal["", "row", "setup", "force"] = ""
    help: str = ""
    # Taps on it are kept from whoever follows the game.
    secret: bool = False
    # What a tap does besides. These don't set off each other's.
    then: tuple[Change, ...] = ()


class Boxes(_Control, frozen=True, kw_only=True):
    """How many boxes are crossed off, through one named run after another."""

    tracks: tuple[tuple[str, Value], ...]


class Uses(_Control, frozen=True, kw_only=True):
    """How many are spent. The screen shows how many are left."""

    most: Value


class Counter(_Control, frozen=True, kw_only=True):
    most: Value = 99
    start: Value = 0
    # A second, larger step.
    leap: int = 0


class Token(_Control, frozen=True, kw_only=True):
    """0 or 1."""


class Choice(_Control, frozen=True, kw_only=True):
    """An index into `options`. A first option of "" is no choice yet."""

    options: tuple[str, ...]
    # Whether each option may be chosen; all may if this is empty.
    allowed: tuple[Value, ...] = ()
    # What each option means.
    meanings: tuple[str, ...] = ()
    # The option that each face of a die gives, for a Roll button.
    die: tuple[int, ...] = ()


class Move(_Control, frozen=True, kw_only=True):
    """A button that holds no number, and only makes the changes in `then`."""

    # The label of a number to ask for.
    asks: str = ""


Mark = Boxes | Uses | Counter | Token | Choice | Move


class Effect(_Word, frozen=True):
    """What follows from the marks. The label shows on the row, and the text on the sheet."""

    when: Value
    label: str
    text: str = ""
    tone: Literal["", "warn", "bad"] = ""


class Roll(_Word, frozen=True):
    """Something to roll or settle between rounds, with the marks that its result may change."""

    when: Value
    text: str
    marks: tuple[str, ...] = ()
    # At the end of the old round, before the resets, or at the start of the new one.
    at: Literal["end", "start"] = "end"


class Tracker(_Word, frozen=True, kw_only=True):
    marks: tuple[Mark, ...] = ()
    figures: dict[str, Value] = {}
    effects: tuple[Effect, ...] = ()
    rolls: tuple[Roll, ...] = ()
    # What a new round does: each model's in order, then each group's, then the force's.
    resets: tuple[Change, ...] = ()
    # Label to text. They are the force's bar, and replace the like-named figures of a model's card.
    readouts: dict[str, str] = {}
    # When to strike out a trait, by its text, or a weapon, by `weapon_key`.
    off: dict[str, Value] = {}


class Piece(Struct, frozen=True):
    """A miniature, or a part of one that takes damage by itself."""

    stats: StatLine
    facts: dict[str, int] = {}
    # What it has beyond the game's `model` tracker, such as its weapons' ammunition.
    tracker: Tracker = Tracker()
    # Empty for the miniature itself. Every piece after the first is a `part` of the first.
    name: str = ""


class OddsFill(_Word, frozen=True):
    """What an attack takes from each model: `damage`, and keys of the combat `Situation`. Where
    more than damage decides it, also `attacker_crippled` and `target_crippled`.
    """

    attacker: dict[str, Value]
    target: dict[str, Value]


class Play(Struct, frozen=True, kw_only=True):
    """A game's `play.py` names one of these `PLAY`."""

    force: Tracker
    group: Tracker
    model: Tracker
    # The pieces of one model of a line.
    pieces: Callable[[Force, Squad, Line, ModelReport], Iterable[Piece]]
    # What a new round does, as a sentence.
    new_round: str
    round: str = "Round"
    odds: OddsFill | None = None


def weapon_key(index: int) -> str:
    return f"weapon {index}"
