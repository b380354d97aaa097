"""The rules on each figure's upgrades, and on the band as a whole."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.catalogue.records import Upgrade
from rules.checking import remedies
from rules.checking.upgrade_copies import copies, surplus
from rules.checking.wording import series, times
from rules.document.findings import Faults, Finding, Remedy
from rules.document.force import Force
from rules.document.parts import Bought
from rules.games.ranks import SoleRank, holders, keep_one
from rules.games.silcore_melee.data import (
    AGREED,
    COMMANDER,
    DURASKIN,
    ONE_ARMED,
    ONE_HANDED,
    TWO_HANDED,
    Key,
)
from rules.games.silcore_melee.fielding import Figure
from rules.games.silcore_melee.remedies import choose_for, sell, sell_all, train
from rules.games.silcore_melee.rulings import SOURCES

_USUAL_FIGURES = 15
# By tag: the most that a figure may have, what they are called, and the ruling.
_POOLS = {
    TWO_HANDED: (1, "two-handed weapons", "weapon-limits"),
    ONE_HANDED: (3, "one-handed weapons", "weapon-limits"),
    "armor": (1, "suits of armor", "counts"),
    DURASKIN: (1, "Duraskins", "counts"),
}
_LIFTED_BY_AGREEMENT = (TWO_HANDED, ONE_HANDED)

fault = Faults(SOURCES)

_ONE_COMMANDER = SoleRank(
    "force-commander",
    "commander",
    SOURCES["commander"],
    too_many="The band has {held} Commanders; it may have one.",
    missing="The band needs a Commander.",
)


def check_band(force: Force, figures: Sequence[Figure]) -> Iterator[Finding]:
    commanders = holders(force.lines(), COMMANDER.id)

    def fittest_first() -> list[Figure]:
        return sorted(figures, key=lambda figure: -fitness_to_command(figure))

    def promotions() -> Iterator[Remedy]:
        return (remedies.promote(f.line, COMMANDER.id, COMMANDER.name) for f in fittest_first())

    def demotions() -> Iterator[Remedy]:
        for line in (figure.line for figure in fittest_first() if figure.line.rank):
            yield keep_one(commanders, line, f"Keep {line.one} as Commander")

    yield from _ONE_COMMANDER.check(commanders, demotions, promotions)
    if force.models > _USUAL_FIGURES:
        message = f"The band has {force.models} figures; the book advises {_USUAL_FIGURES} at most."
        yield _advice("many-figures", message, "/groups")
    if not force.options.get(AGREED):
        optional = [(figure, key) for figure in figures for key in figure.optional]
        if optional:
            names = series(figure.tables.title(key) for figure, key in optional)
            message = f"All players must agree to {names}. The Agreed extras option records that."
            figure, key = optional[0]
            yield _advice("needs-agreement", message, figure.entries[key][0].path)


def fitness_to_command(figure: Figure) -> int:
    """4.3.1 would have the best at these two skills, and a person before a beast or a vehicle."""
    person = figure.custom or figure.card.bare_tv is not None
    return person and 1 + figure.skill("leadership") + figure.skill("combat-sense")


def _advice(code: str, message: str, path: str) -> Finding:
    return Finding(code, message, path, SOURCES[code], code, warning=True)


def check_figure(figure: Figure) -> Iterator[Finding]:
    for key, why in figure.void.items():
        yield _unavailable(figure, key, why)
    yield from _counts(figure)
    if figure.custom and (jog := figure.jog) is not None and jog < 0:
        yield _too_slow(figure, jog)


def _unavailable(figure: Figure, key: Key, why: str) -> Finding:
    tables, line, entries = figure.tables, figure.line, figure.entries[key]
    upgrade, on, who = entries[0].upgrade, key[1], line.label
    effects, title = tables.effects[upgrade.id], tables.title(key)
    ruling, others = "needs", list[Remedy]()
    if why == "no-choice":
        noun = tables.choices[effects.choice].noun
        ruling, message = "upgrades", f"{upgrade.name} on {who} doesn't say which {noun} it is for."
        others = list(choose_for(figure, entries))
    elif why == "not-offered":
        ruling, message = "offers", f"{who} can't take {title}: {_why_not(figure, upgrade)}."
    elif why == "no-price":
        message = (
            f"{who} can't buy a reload for the {tables.upgrades[on].name}, as it has no price."
        )
    elif why == "no-host":
        host = tables.upgrades[effects.needs or on]
        message = f"{who} has no {host.name} for its {upgrade.name}."
        others = [remedies.buy(line, host, line.count)]
    elif why == "unskilled":
        skill = tables.skills[on].name
        message = f"{who} needs a level of {skill} to specialize in it."
        others = [train(figure, level, on) for level in tables.of_kind("skill")[:1]]
    else:
        message = f"{who} is one-armed, and the {upgrade.name} takes two hands."
        others = [sell_all(figure, [b for b in figure.in_effect() if ONE_ARMED in b.upgrade.tags])]
    ways = [sell_all(figure, entries), *others]
    excess = copies(entries) * line.count
    return fault(ruling, "upgrade-unavailable", message, entries[0].path, lambda: ways, excess)


def _why_not(figure: Figure, upgrade: Upgrade) -> str:
    units = figure.tables.catalogue.units
    if upgrade.fits:
        return f"it is only for the {series((units[unit].name for unit in upgrade.fits), 'or')}"
    if figure.custom:
        return "it is only for a printed card"
    if figure.card.bare_tv is None:
        return "it has no upgrades"
    skills = (figure.tables.skills[skill].name for skill in figure.card.trains)
    return f"this card may add only {series(['kit', *skills])}"


def _counts(figure: Figure) -> Iterator[Finding]:
    """A card's printed kit counts, though it breaks no limit until something is bought."""
    who, pooled, each = figure.line.label, Counter[str](), Counter[Upgrade]()
    for upgrade, _, count, effects in figure.holdings():
        if effects.most is not None:
            each[upgrade] += count
        for tag in upgrade.tags:
            pooled[tag] += count
    for tag, (most, noun, ruling) in _POOLS.items():
        if pooled[tag] > most and not (tag in _LIFTED_BY_AGREEMENT and figure.options.get(AGREED)):
            names = series(upgrade.name for upgrade, *_ in figure.holdings() if tag in upgrade.tags)
            message = f"{who} has {pooled[tag]} {noun} ({names}); it may have {most}."
            entries = [b for b in figure.in_effect() if tag in b.upgrade.tags]
            yield from _too_many(figure, ruling, message, entries, pooled[tag] - most)
    for upgrade, count in each.items():
        if count > (most := figure.tables.effects[upgrade.id].most or 0):
            message = f"{who} has {upgrade.name} {times(count)}; it may have {most}."
            entries = [b for b in figure.in_effect() if b.upgrade is upgrade]
            yield from _too_many(figure, "counts", message, entries, count - most)


def _too_many(
    figure: Figure, ruling: str, message: str, entries: list[Bought], over: int
) -> Iterator[Finding]:
    line = figure.line

    def ways() -> Iterator[Remedy]:
        keep = max(0, copies(entries) - over)
        last, first = surplus(entries, keep), surplus(reversed(entries), keep)
        yield sell(figure, last)
        if first != last:
            yield sell(figure, first)
        for no_kit in figure.tables.of_kind("no-kit"):
            if figure.is_offered(no_kit) and not figure.stripped:
                label = f"Drop the printed kit of {line.some(line.count)}"
                yield Remedy(label, remedies.buy(line, no_kit, line.count).edit)

    if entries:
        yield fault(ruling, "upgrade-limit", message, entries[-1].path, ways, over * line.count)


def _too_slow(figure: Figure, jog: int) -> Finding:
    effects, line = figure.tables.effects, figure.line
    entries = [bought for bought in figure.in_effect() if effects[bought.upgrade.id].jog < 0]
    message = f"{line.label} has a Jog of {jog}; it can't be slower than 0."
    ways = [sell(figure, surplus(entries, max(0, copies(entries) + jog)))]
    return fault(
        "counts", "upgrade-limit", message, entries[-1].path, lambda: ways, -jog * line.count
    )
