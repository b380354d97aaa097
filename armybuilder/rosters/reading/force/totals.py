"""Comparing a roster's `Total:` with what was read, to catch a list that a chat cut short."""

import re
from decimal import Decimal

from armybuilder.rosters.reading.lines.steps import Entry
from armybuilder.rosters.sheet import figure
from rules.catalogue.points import Points

_CHARGE = re.compile(r"\[(-?\d{1,20}(?:\.\d{1,20})?) [^\W\d]+\]")


class Tally:
    """The prices that the lines give. If they make up the total, then no line is missing."""

    def __init__(self) -> None:
        # A line's price is for all of its models or for one, and includes its upgrades or doesn't.
        self._for_all: Points = 0
        self._for_one: Points = 0
        self._upgrades: Points = 0
        self._all_priced = True

    def add(self, entry: Entry) -> None:
        prices = [found.amount for found in entry.figures if found.kind != "each"]
        count = entry.count or 1
        each = [found.amount * count for found in entry.figures if found.kind == "each"]
        if not entry.amends:
            self._all_priced &= bool(prices or each)
            price = prices.pop(0) if prices else 0
            self._for_all += price or sum(each)
            self._for_one += price * count or sum(each)
        self._upgrades += sum(prices)

    def charge(self, text: str) -> None:
        """Count the prices on a line that an export gives to no model, such as an adjustment."""
        amount = sum(map(Decimal, _CHARGE.findall(text)))
        self._for_all += amount
        self._for_one += amount

    def warning(self, total: Points, cost: Points, points: str, repriced: bool) -> str:
        """`repriced` says that the roster's prices are known to be another catalogue's."""
        said = f"The roster says that it costs {figure(total)} {points}"
        sums = {s + extra for s in (self._for_all, self._for_one) for extra in (0, self._upgrades)}
        if total in sums or (repriced and not self._all_priced):
            return f"{said}. Repriced with the catalogue in use, it comes to {figure(cost)}."
        return f"{said}, but what was read comes to {figure(cost)}. Check that all of it is here."
