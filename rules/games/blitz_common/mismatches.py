"""Figures that a Blitz record holds twice, and that a keeper may set at odds."""

import re
from collections.abc import Iterator

from rules.catalogue.game import Mismatch
from rules.catalogue.records import Record, Unit, Upgrade


def _is_apc(unit: Unit) -> bool:
    """An APC counts as 1 by its trait, whatever its Actions."""
    traits = unit.stats.get("traits")
    return isinstance(traits, list) and any(str(one).startswith("APC") for one in traits)


def _actions(unit: Unit) -> Iterator[Mismatch]:
    """The book counts a few units as other than their ACT, and their notes say so."""
    act = unit.stats.get("act")
    stated = re.search(r"(?i)\bcounts as (\d{1,4}) actions? when building", unit.notes)
    if stated and int(stated[1]) != unit.actions and not _is_apc(unit):
        text = f"its notes count it as {stated[1]}, but Actions is {unit.actions}. Change both"
        yield Mismatch("actions", text, refused=True)
    elif act not in (None, unit.actions) and not (stated and int(stated[1]) == unit.actions):
        plural = "" if unit.actions == 1 else "s"
        text = (
            f"its Act stat is {act}, but Actions is {unit.actions}. Make them equal or, if they "
            f'are meant to differ, write "Counts as {unit.actions} action{plural} when building '
            'a force" in its notes'
        )
        yield Mismatch("actions", text, refused=True)


def mismatches(record: Record) -> Iterator[Mismatch]:
    if isinstance(record, Unit):
        yield from _actions(record)
    elif isinstance(record, Upgrade):
        printed, applied = record.stats.get("printed"), record.stats.get("set")
        if not (isinstance(printed, dict) and isinstance(applied, dict)):
            return
        for key, figure in applied.items():
            if figure is not None and printed.get(key, figure) != figure:
                text = f"its printed {key} is {printed[key]}, but it sets {key} to {figure}"
                yield Mismatch("stats", f"{text}, which is what players get")
