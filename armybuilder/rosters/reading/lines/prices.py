"""What the numbers on a model's line mean."""

from decimal import Decimal

from armybuilder.rosters.reading.lines.steps import TWO_COUNTS, Entry, how_many
from armybuilder.rosters.reading.words.cursor import Figure, LineError
from rules.catalogue.points import Points, tidy
from rules.document import limits

# A bare number up to this may well be a count.
_LIKELY_COUNT = 12
# Up to this, it is asked about even where it is just the model's price.
_USUAL_COUNT = 4
_MOST_NUMBERS = 20


def typed_cost(entry: Entry) -> Points | None:
    """One model's price, where the catalogue has none. Other prices are worked out, not read."""
    assert entry.unit is not None
    if entry.unit.cost is not None:
        return None
    figures = [figure for figure in entry.figures if figure.kind != "extra"]
    each = [figure for figure in figures if figure.kind == "each"]
    amounts = {figure.amount for figure in each or figures}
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
        span = figures[0].span
        raise LineError(f'Is {amount} the price of one? If so, write "{amount} each".', span)
    entry.assumptions.append(
        f"{amount} is taken to be the price of all {count}, so {tidy(share)} each"
    )
    return tidy(share)


def settle_numbers(entry: Entry) -> list[Figure]:
    """The entry's bare numbers, each found to be its count or a price. Raises LineError if one may
    be either, or is neither.
    """
    bare = [figure for figure in entry.figures if figure.kind == "bare"]
    if len(bare) > _MOST_NUMBERS:
        raise LineError("The line has too many numbers.")
    if not entry.amends and entry.count is None:
        _find_count(entry, bare)
    for figure in bare:
        if figure in entry.figures:
            _check_price(entry, figure)
    if entry.plural and entry.count is None:
        assert entry.unit is not None
        raise how_many(entry.span[0], entry.unit.id, (2, 3, 1))
    return bare


def _prices(entry: Entry, count: int) -> set[Points]:
    """What the line may give as a price: of one model or of all, of an upgrade, or of both."""
    upgrades = [(wanted.upgrade.cost or 0) * wanted.count for wanted in entry.upgrades]
    stock = (entry.unit.cost or 0) if entry.unit else 0
    each = (stock, stock + sum(upgrades), *upgrades)
    return {price * times for price in each for times in (1, count) if price}


def _find_count(entry: Entry, bare: list[Figure]) -> None:
    """As in "Jager,3,18", "Hunters (3)", "[3] Hunter" and "Hunters, 18 TV"."""
    assert entry.unit is not None
    cost = entry.unit.cost
    for figure in bare:
        count = figure.amount
        if not isinstance(count, int) or not 1 <= count <= limits.COUNT:
            continue
        others = {other.amount for other in entry.figures if other is not figure}
        totals = _prices(entry, count) - (_prices(entry, 1) if count > 1 else set())
        if cost is None and not others:
            continue
        sure = count == 1 or (cost and others & totals) or (entry.plural and count <= _LIKELY_COUNT)
        leads = figure.bracketed and figure.span < entry.span
        # Another edition's price for that many is seldom far below this one's.
        priced = cost and any(other >= Decimal("0.75") * count * cost for other in others)
        if sure or ((leads or priced) and count not in _prices(entry, 1)):
            if not sure or (count == cost != 1 and not others):
                entry.assumptions.append(f"{count} is taken to be a count")
            entry.count = count
            entry.figures.remove(figure)
            return
    for figure in entry.figures if cost else ():
        count, rest = divmod(figure.amount, cost or 1)
        if figure.kind != "price" or rest or not 1 < count <= _LIKELY_COUNT or entry.upgrades:
            continue
        if entry.plural:
            entry.count = int(count)
        entry.assumptions.append(
            f"{figure.amount} is the price of {int(count)} models, and the line is taken to be "
            f"{entry.count or 1}"
        )
        return


def _check_price(entry: Entry, figure: Figure) -> None:
    amount, uncounted = figure.amount, entry.count is None
    cost = entry.unit.cost if entry.unit and not entry.amends else None
    small = uncounted and 1 < amount <= _LIKELY_COUNT
    if amount in _prices(entry, entry.count or 1) or (cost is None and not entry.amends):
        leads = figure.span < entry.span and not figure.bracketed
        usual = amount <= _USUAL_COUNT and not entry.rank
        if small and cost and (leads or usual):
            raise _count_or_price(entry, figure)
        if small and not entry.rank:
            entry.assumptions.append(f"{amount} is taken to be a price, not a count")
        return
    if cost is None:
        doubtful = uncounted
    elif uncounted:
        multiple = bool(cost) and amount % cost == 0
        doubtful = amount < cost or ((small or multiple) and not (entry.upgrades or entry.rank))
    else:
        doubtful = 2 * amount <= cost
    if not doubtful:
        entry.assumptions.append(f"{amount} is taken to be a price")
    elif not uncounted:
        raise LineError(TWO_COUNTS)
    elif not (entry.unit or entry.upgrades):
        raise LineError("A number stands alone on this line.")
    else:
        raise _count_or_price(entry, figure)


def _count_or_price(entry: Entry, figure: Figure) -> LineError:
    amount, record = figure.amount, entry.unit or entry.upgrades[0].upgrade
    count = f"{amount}x" if figure.span < entry.span else f"x{amount}"
    options = [(record.id, count), (record.id, f"{amount} pts")]
    if amount > _LIKELY_COUNT and record.cost and amount % record.cost == 0:
        options[0] = (record.id, f"x{amount // record.cost}")
    elif amount == record.cost and figure.span > entry.span:
        options.reverse()
    reason = f'Is {amount} a count or a price? For a count, write "{count}".'
    return LineError(reason, figure.span, "", tuple(options))
