"""A few units or models side by side."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from rules.catalogue.points import Points, tidy
from rules.combat.attack import Combat, TypicalTarget, combat_of
from rules.combat.shots import Shot, ranked_shots
from rules.document.force import Ruleset
from rules.document.report import StatLine

_RANGES = {"near": 8, "middle": 18, "far": 36}
_METHOD = (
    "Mean damage of one attack with the best ranged weapon and load, misses included, "
    "with both models in the open at combat speed."
)


class Contender(Struct, frozen=True):
    name: str
    card: StatLine
    cost: Points | None
    # The place of the contender that this one is an upgraded copy of.
    base: int | None = None
    # Why its force may not have the upgrades that are being tried.
    objection: str = ""


class _StatRow(Struct, frozen=True):
    heading: str
    # Each value, and whether it is marked.
    cells: tuple[tuple[str, bool], ...]


class _Difference(Struct, frozen=True):
    """What upgrades do to a contender."""

    upgraded: Contender
    cost: Points
    # A heading, with its value before and after.
    figures: tuple[tuple[str, str, str], ...]
    # Weapons' labels and traits.
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    # How many of the damage rows it changes.
    rows: int


class _Cell(Struct, frozen=True):
    # None if no weapon reaches.
    shot: Shot | None
    mean: float
    # None for a model with no price.
    per_point: float | None
    # Whether it leads its row, in which some other does worse.
    best: bool
    best_per_point: bool
    # What its upgrades add to the mean of its `base`.
    gain: float


class _DamageRow(Struct, frozen=True):
    target: TypicalTarget
    # A key of _RANGES, and its distance.
    band: str
    inches: int
    cells: tuple[_Cell, ...]


class Comparison(Struct, frozen=True):
    """Each row has an entry for each contender, in order. What differs from a contender's `base`,
    or else from the first, is marked.
    """

    contenders: tuple[Contender, ...]
    stats: tuple[_StatRow, ...]
    # Each card, with the weapons' labels and the traits that are marked.
    equipment: tuple[tuple[StatLine, frozenset[str]], ...]
    damage: tuple[_DamageRow, ...]
    differences: tuple[_Difference, ...]
    method: str = _METHOD


def compare(ruleset: Ruleset, contenders: Sequence[Contender]) -> Comparison:
    """Raises UnreadableError for a game with no odds, or a catalogue too old for them."""
    combat, cards = combat_of(ruleset), [contender.card for contender in contenders]
    pairs = [(one.card, cards[one.base or 0]) for one in contenders]
    shown = partial(_figure_or_parts, combat)
    stats = tuple(
        _StatRow(key, tuple((shown(a, key), shown(a, key) != shown(b, key)) for a, b in pairs))
        for key in dict.fromkeys(key for card in cards for key in card.values)
    )
    equipment = tuple((a, frozenset(_equipment(a) - _equipment(b))) for a, b in pairs)
    best = {
        band: [_best_shots(combat, card, inches) for card in cards]
        for band, inches in _RANGES.items()
    }
    damage = tuple(
        _DamageRow(target, band, inches, _cells(contenders, [each[index] for each in best[band]]))
        for index, target in enumerate(combat.typical_targets)
        for band, inches in _RANGES.items()
    )
    differences = tuple(
        _difference(contenders[one.base], one, sum(bool(row.cells[i].gain) for row in damage))
        for i, one in enumerate(contenders)
        if one.base is not None
    )
    return Comparison(tuple(contenders), stats, equipment, damage, differences)


def _figure(card: StatLine, heading: str) -> str:
    return card.values.get(heading, "-")


def _figure_or_parts(combat: Combat, card: StatLine, heading: str) -> str:
    """Where a model has no such figure, its components'."""
    if (own := _figure(card, heading)) != "-":
        return own
    figures = {name: _figure(part, heading) for name, part in combat.parts(card).items()}
    return ", ".join(f"{name} {each}" for name, each in figures.items() if each != "-") or own


def _equipment(card: StatLine) -> Counter[str]:
    own = Counter((*(weapon.label for weapon in card.weapons), *card.traits))
    for name, part in card.components.items():
        own += Counter([name]) + _equipment(part)
    return own


def _difference(before: Contender, after: Contender, rows: int) -> _Difference:
    old, new = _equipment(before.card), _equipment(after.card)
    figures = ((k, _figure(before.card, k), value) for k, value in after.card.values.items())
    return _Difference(
        after,
        tidy((after.cost or 0) - (before.cost or 0)),
        tuple(figure for figure in figures if figure[1] != figure[2]),
        tuple(new - old),
        tuple(old - new),
        rows,
    )


def _best_shots(combat: Combat, card: StatLine, inches: int) -> list[Shot | None]:
    parts = [ranked_shots(combat, part, inches) for part in combat.parts(card).values()]
    return [
        max((shot for part in parts for shot in part[index]), key=lambda s: s.mean, default=None)
        for index in range(len(combat.typical_targets))
    ]


def _cells(contenders: Sequence[Contender], shots: list[Shot | None]) -> tuple[_Cell, ...]:
    means = [shot.mean if shot else 0.0 for shot in shots]
    priced = zip(means, contenders, strict=True)
    rates = [mean / float(one.cost) if one.cost else None for mean, one in priced]
    leading = _leading(means), _leading([rate or 0.0 for rate in rates])
    bases = (i if one.base is None else one.base for i, one in enumerate(contenders))
    gains = [round(mean - means[base], 9) for mean, base in zip(means, bases, strict=True)]
    return tuple(map(_Cell, shots, means, rates, leading[0], leading[1], gains))


def _leading(figures: list[float]) -> list[bool]:
    return [min(figures) + 1e-9 < figure > max(figures) - 1e-9 for figure in figures]
