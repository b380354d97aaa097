"""Arithmetic that is written in Python and worked out by `static/play/formulas.js`.

As JSON, a formula is a number, a name or `[operator, *operands]`. A name is one of the holder's
marks, figures or facts, and is 0 if it has none. True is 1 and false is 0.

>>> ((it.damage >= it.hull) & ~it.out).tree
['and', ['>=', 'damage', 'hull'], ['not', 'out']]
"""

from typing import Any


class Formula:
    def __init__(self, tree: Any) -> None:
        self.tree = tree

    def __bool__(self) -> bool:
        raise TypeError("A formula has no value until it is played: use &, | and ~.")

    def __add__(self, other: "Value") -> "Formula":
        return _apply("+", self, other)

    def __sub__(self, other: "Value") -> "Formula":
        return _apply("-", self, other)

    def __neg__(self) -> "Formula":
        return _apply("-", 0, self)

    def __mul__(self, other: "Value") -> "Formula":
        return _apply("*", self, other)

    def __floordiv__(self, other: "Value") -> "Formula":
        return _apply("//", self, other)

    def __ge__(self, other: "Value") -> "Formula":
        return _apply(">=", self, other)

    def __gt__(self, other: "Value") -> "Formula":
        return _apply(">", self, other)

    def __lt__(self, other: "Value") -> "Formula":
        return _apply(">", other, self)

    def __and__(self, other: "Value") -> "Formula":
        return _apply("and", self, other)

    def __or__(self, other: "Value") -> "Formula":
        return _apply("or", self, other)

    def __invert__(self) -> "Formula":
        return _apply("not", self)

    def equals(self, other: "Value") -> "Formula":
        return _apply("=", self, other)


Value = Formula | int


class _Names:
    """`it.damage` and `it["ammo2"]` name something of the holder's own."""

    def __getattr__(self, name: str) -> Formula:
        if name.startswith("_"):
            raise AttributeError(name)
        return Formula(name)

    def __getitem__(self, name: str) -> Formula:
        return Formula(name)


it = _Names()


def least(*values: Value) -> Formula:
    return _apply("min", *values)


def greatest(*values: Value) -> Formula:
    return _apply("max", *values)


def either(test: Value, then: Value, otherwise: Value) -> Formula:
    return _apply("if", test, then, otherwise)


def pick(index: Value, *choices: str | int | bool) -> Formula:
    """One of these, counted from 0. It is the only formula that gives words."""
    return _apply("pick", index, *choices)


def of_group(value: Value) -> Formula:
    return _apply("group", value)


def of_force(value: Value) -> Formula:
    return _apply("force", value)


def of_carrier(value: Value) -> Formula:
    """Of the model that a part belongs to; 0 for any other."""
    return _apply("carrier", value)


def of_enemy(value: Value) -> Formula:
    """Of the opponent's force; 0 until there is one."""
    return _apply("enemy", value)


def over_models(value: Value) -> Formula:
    """The sum over the models of a group or force."""
    return _apply("models", value)


def over_groups(value: Value) -> Formula:
    return _apply("groups", value)


def _apply(operator: str, *operands: Value | str) -> Formula:
    return Formula([operator, *(o.tree if isinstance(o, Formula) else o for o in operands)])
