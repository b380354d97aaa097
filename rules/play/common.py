"""What most games track alike."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from rules.play.formulas import Value, it, of_force, of_group, over_models
from rules.play.vocabulary import Change, Choice, Counter, Mark, Token

INITIATIVE = Choice("initiative", "Initiative", options=("", "Won", "Lost"))
VICTORY_POINTS = (
    Counter("vp", "Your VP", section="Victory"),
    Counter("enemy_vp", "Opponent's VP", section="Victory"),
)
# What the force's bar shows, given its `cp`, `vp`, `enemy_vp` and `waiting`.
FORCE_READOUTS = {"CP": "{cp}", "VP": "{vp}–{enemy_vp}", "To activate": "{waiting}"}
# A group's figures, given its models' `out` and `done`.
GROUP_FIGURES = {"out": ~over_models(~it.out), "done": ~over_models(~it.done)}


def model_activation(label: str, *then: Change) -> Token:
    """A model's `activated`. The last in a group marks the group too."""
    whole_group = Change("activated", it.done, on="group")
    return Token("activated", label, enabled=~it.out, also="row", then=(*then, whole_group))


def group_activation(*then: Change) -> Token:
    """A group's `activated`, which marks all its models after making these changes."""
    every_model = Change("activated", of_group(it.activated), when=~it.out, on="models")
    return Token("activated", "Activated", enabled=~it.out, also="row", then=(*then, every_model))


def entered(
    key: str, label: str, shown: Value = 1, *, start: Value = 0, most: int = 99, leap: int = 0
) -> Counter:
    """A figure that the card lacks, which is entered once for all that are alike."""
    return Counter(
        key,
        label,
        section="Its figures",
        also="setup",
        shown=shown,
        start=start,
        most=most,
        leap=leap,
        then=(Change(key, it.amount, on="alike"),),
    )


def dated(*marks: Mark) -> Iterator[Mark]:
    """Marks that last until a model's next activation, each with the round that it was made in."""
    for mark in marks:
        yield replace(mark, then=(Change(f"{mark.key}_round", of_force(it.round)),))
        yield Counter(f"{mark.key}_round", "", shown=0, most=999)


def expiry(keys: Iterable[str], on: Literal["self", "models"] = "self") -> Iterator[Change]:
    """For an activation: it ends `dated` marks, but for those that it may have made itself."""
    for key in keys:
        yield Change(key, when=it.amount & (it[f"{key}_round"] < of_force(it.round)), on=on)


def cleared(*keys: str) -> tuple[Change, ...]:
    return tuple(map(Change, keys))
