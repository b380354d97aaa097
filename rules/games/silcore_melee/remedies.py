"""The changes that the checks propose, and the ways back under the limit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from rules.catalogue.points import Points
from rules.catalogue.records import Upgrade
from rules.checking import remedies
from rules.checking.upgrade_copies import sell_copies, surplus
from rules.checking.wording import series
from rules.document.assessment import Downgrade
from rules.document.draft import ForceDraft, upgrade_entry
from rules.document.findings import Remedy
from rules.document.parts import Bought
from rules.games.silcore_melee.data import Key
from rules.games.silcore_melee.fielding import Figure

_MOST_GUESSES = 3


def sell(figure: Figure, sold: Mapping[Bought, int]) -> Remedy:
    """So many copies of each entry, from every model of the line."""
    sold, line = _with_dependants(figure, sold), figure.line
    names = (
        figure.tables.title(key) if count == 1 else f"{count} × {figure.tables.title(key)}"
        for key, count in _totals(sold).items()
    )
    return sell_copies(sold, f"Remove {series(names)} from {line.some(line.count)}")


def sell_all(figure: Figure, entries: Iterable[Bought]) -> Remedy:
    return sell(figure, surplus(entries, 0))


def _totals(sold: Mapping[Bought, int]) -> Counter[Key]:
    totals: Counter[Key] = Counter()
    for bought, count in sold.items():
        totals[bought.upgrade.id, bought.on] += count
    return totals


def _with_dependants(figure: Figure, sold: Mapping[Bought, int]) -> dict[Bought, int]:
    """A reload goes with the last of its weapon, a specialization with its skill, and so on."""
    tables = figure.tables
    gone = {
        key[1] if tables.kinds[key[0]] == "skill" else key[0]
        for key, count in _totals(sold).items()
        if count == figure.held[key]
    }

    def need(bought: Bought) -> str:
        effects = tables.effects[bought.upgrade.id]
        return effects.needs or ("" if effects.choice == "text" else bought.on)

    return {**sold, **{b: b.count for b in figure.in_effect() if need(b) in gone}}


def train(figure: Figure, level: Upgrade, skill: str) -> Remedy:
    line, name = figure.line, figure.tables.skills[skill].name
    label = f"Give {line.some(line.count)} a level of {name}"
    return Remedy(label, remedies.buy(line, level, line.count, skill).edit)


def choose_for(figure: Figure, entries: Sequence[Bought]) -> Iterator[Remedy]:
    """For entries that lack their `on`: the things of the figure's that they might be meant for."""
    tables, name = figure.tables, entries[0].upgrade.id

    def edit(on: str, draft: ForceDraft) -> None:
        for bought in entries:
            draft.set(bought.path, upgrade_entry(name, on, bought.count))

    index = tables.choices[tables.effects[name].choice]
    named = dict.fromkeys(part for key in figure.held for part in key if part in index)
    for on in list(named)[:_MOST_GUESSES]:
        yield Remedy(f"Make it {tables.title((name, on))}", partial(edit, on))


def savings(figures: Iterable[Figure], excess: Points) -> Iterator[Remedy]:
    found = (pair for figure in figures for pair in _savings(figure, excess))
    return remedies.smallest_first(found, excess)


def _savings(figure: Figure, excess: Points) -> Iterator[tuple[Points, Remedy]]:
    line = figure.line
    for bought, price in figure.paid.items():
        if price * figure.factor * line.count >= excess:
            whole = price * figure.factor * line.count
            count = _enough(excess * bought.count, whole)
            sold = _with_dependants(figure, {bought: count})
            worth = sum([figure.paid[one] * n // one.count for one, n in sold.items()])
            yield worth * figure.factor * line.count, sell(figure, sold)
    if figure.each > 0 and not line.rank:
        count = min(line.count, _enough(excess, figure.each))
        yield figure.each * count, remedies.drop(line, count)


def cheaper_cards(figures: Iterable[Figure]) -> Iterator[Downgrade]:
    """For a Commander from a card, who can't just be removed: the other characters' cards."""
    for figure in figures:
        tables, line = figure.tables, figure.line
        if line.rank and figure.card.bare_tv is not None:
            for unit in tables.catalogue.data.units:
                if tables.cards[unit.id].bare_tv is not None and not unit.retired:
                    other = Figure(tables, replace(line, unit=unit), figure.options)
                    if other.each < figure.each and other.void == figure.void:
                        yield line, unit, figure.each - other.each, line.count


def _enough(needed: Points, each: Points) -> int:
    whole, rest = divmod(needed, each)
    return int(whole) + bool(rest)
