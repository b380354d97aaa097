"""What the numbers on a model's line mean."""

from decimal import Decimal

from armybuilder.rosters.reading.cursor import LineError
from armybuilder.rosters.reading.steps import Entry
from rules import limits
from rules.points import Points, tidy

# A bare number up to this may well be a count.
_LIKELY_COUNT = 12


def typed_cost(entry: Entry) -> Points | None:
    """One model's price, where the catalogue has none. Other prices are worked out, not read."""
    assert entry.unit is not None
    if entry.unit.cost is not None:
        _refuse_doubtful_count(entry, entry.unit.cost)
        return None
    each = [figure for figure in entry.figures if figure.kind == "each"]
    amounts = {figure.amount for figure in each or entry.figures}
    if not amounts or entry.unpriced:
        return None
    if len(amounts) > 1:
        raise LineError('The line has several prices. Mark one model\'s, as in "25 each".')
    amount, count = amounts.pop(), entry.count or 1
    if amount > limits.TYPED_COST:
        raise LineError(f"A price is at most {limits.TYPED_COST:,}.")
    # The force format takes a longer figure only as a float.
    if len(f"{Decimal(amount):f}".partition(".")[2]) > 20:
        amount = Decimal(str(float(amount)))
    if each or count == 1:
        return amount
    share = Decimal(amount) / count
    if share != round(share, 2):
        span = entry.figures[0].span
        raise LineError(f'Is {amount} the price of one? If so, write "{amount} each".', span)
    entry.assumptions.append(
        f"{amount} is taken to be the price of all {count}, so {tidy(share)} each"
    )
    return tidy(share)


def _refuse_doubtful_count(entry: Entry, cost: Points) -> None:
    for figure in entry.figures if entry.count is None else ():
        amount = figure.amount
        if figure.kind != "bare" or not isinstance(amount, int) or amount in (1, cost):
            continue
        if amount < cost or (amount <= _LIKELY_COUNT and not (entry.upgrades or entry.rank)):
            assert entry.unit is not None
            options = ((entry.unit.id, f"x{amount}"),)
            reason = f'Is {amount} a count or a price? For a count, write "x{amount}".'
            raise LineError(reason, figure.span, "", options)
