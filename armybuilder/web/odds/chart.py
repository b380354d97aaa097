"""The chance of each amount of damage, as columns."""

from msgspec import Struct

from rules.combat.attack import Odds

_MOST_COLUMNS = 12


class Column(Struct, frozen=True):
    # The last column also holds every greater amount.
    label: str
    chance: float
    at_least: float
    # How it leaves the target: "unharmed", "damaged", "crippled" or "destroyed".
    state: str
    # In hundredths of the tallest.
    height: str


def columns(odds: Odds, thresholds: tuple[int, int]) -> list[Column]:
    """`thresholds` are the damage that cripples and the damage that destroys."""
    cripples, destroys = thresholds
    last = min(len(odds.damage), max(_MOST_COLUMNS, destroys + 1)) - 1
    chances = [*odds.damage[:last], sum(odds.damage[last:])]
    found = []
    for amount, chance in enumerate(chances):
        state = "damaged" if amount else "unharmed"
        state = "destroyed" if amount >= destroys else "crippled" if amount >= cripples else state
        label = f"{amount}+" if amount == last < len(odds.damage) - 1 else str(amount)
        height = f"{100 * chance / max(chances):.1f}"
        found.append(Column(label, chance, sum(chances[amount:]), state, height))
    return found
