"""Fitting a group's models to its places. A model of two classes takes whichever suits."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.checking.labels import listed
from rules.games.silcore.data.schema import CLASS_NAMES, GroupStats, Slot, UnitClass

Classes = tuple[UnitClass, ...]


class Seating(NamedTuple):
    # Models that must go before the group can be completed.
    surplus: int
    # Required places left empty.
    missing: int
    # How many models each place holds.
    filled: tuple[int, ...]


def seat(group: GroupStats, models: Iterable[Classes]) -> Seating:
    """The best seating of these models, which are few: no more than one past the group's size."""
    return _best(group.places, group.most, tuple(sorted(models)))


@lru_cache(maxsize=4096)
def _best(places: tuple[Slot, ...], room: int, models: tuple[Classes, ...]) -> Seating:
    ways = {(0,) * len(places)}
    for classes in models:
        # The old ways stay: they are the ones that leave this model standing.
        ways |= {
            (*filled[:index], filled[index] + 1, *filled[index + 1 :])
            for filled in ways
            for index, place in enumerate(places)
            if filled[index] != place.most and not set(classes).isdisjoint(place.classes)
        }
    seatings = []
    for filled in ways:
        missing = sum(max(0, p.least - held) for p, held in zip(places, filled, strict=True))
        surplus = len(models) - sum(filled) + max(0, sum(filled) + missing - room)
        seatings.append(Seating(surplus, missing, filled))
    return min(seatings)


def class_names(classes: Classes) -> str:
    return listed((CLASS_NAMES[unit_class] for unit_class in classes), "or")


def recipe(group: GroupStats) -> str:
    """The mix that a type asks for, such as "Command (1); Heavy Trooper (2-4); Trooper (0-3)"."""
    return "; ".join(f"{class_names(place.classes)} ({_bounds(place)})" for place in group.places)


def _bounds(place: Slot) -> str:
    if place.most is None:
        return f"{place.least} or more"
    return str(place.least) if place.least == place.most else f"{place.least}-{place.most}"
