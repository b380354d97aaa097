"""The rules that look at one cadre."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rules import remedies
from rules.copies import by_upgrade, copies, keep_only
from rules.draft import Draft
from rules.findings import Faults, Finding, Remedy
from rules.force import Bought, Group, Line
from rules.records import Unit
from rules.schnell.rulings import SOURCES

COMPANY_COMMANDER = "company-commander"
CADRE_COMMANDER = "cadre-commander"
NEEDS_RANK = "needs-rank"
INDEPENDENT = "independent"

USUAL_INFANTRY = 12
MOST_GEARS = 5
MOST_HEAVIES = 3

fault = Faults(SOURCES)


def holders(lines: Iterable[Line], rank: str) -> list[Line]:
    return [line for line in lines if line.rank == rank]


def rerank_all_but_one(lines: Sequence[Line], rank: str | None, label: str) -> Remedy:
    def edit(draft: Draft) -> None:
        for line in lines:
            if spare := line.count - (line is lines[0]):
                draft.change_models(line.path, spare, rank=rank)

    return Remedy(label, edit)


def check_cadre(cadre: Group, some_unit: Unit | None) -> Iterator[Finding]:
    """`some_unit` is what a fix may put in an empty cadre."""
    if cadre.models:
        yield from _one_commander(cadre)
        yield from _one_body(cadre)
        yield from _usual_size(cadre)
    else:
        ways = (
            [remedies.add(cadre.primary.path, some_unit, 1, CADRE_COMMANDER)] if some_unit else []
        )
        message = f"{cadre.label} has no units yet."
        yield fault(
            "empty-cadre", "primary-size", message, cadre.primary.path, lambda: ways, 1, True
        )
    for squad in cadre.squads:
        for bought in squad.upgrades:
            message = f"{bought.upgrade.name} goes on a single unit, not on all of {cadre.label}."
            yield _misplaced(message, bought, None)
    for line in cadre.lines:
        yield from _marks(cadre, line)
        if line.unit.cost is None and line.cost is None:
            message = f"{line.label} in {cadre.label} has no price yet, and counts as 0."
            yield _advice("no-price", "unpriced", message, line.path)


def _advice(ruling: str, code: str, message: str, path: str) -> Finding:
    return Finding(code, message, path, SOURCES[ruling], ruling, warning=True)


def _misplaced(message: str, bought: Bought, line: Line | None) -> Finding:
    return fault(
        "marks", "upgrade-unavailable", message, bought.path, lambda: [remedies.sell(bought, line)]
    )


def _is_lone_independent(cadre: Group) -> bool:
    return cadre.models == 1 and any(
        INDEPENDENT in bought.upgrade.tags for bought in cadre.lines[0].upgrades
    )


def _one_commander(cadre: Group) -> Iterator[Finding]:
    leaders = holders(cadre.lines, CADRE_COMMANDER)
    held = sum(line.count for line in leaders)
    if held > 1:
        yield fault(
            "cadre-commander",
            "group-leader",
            f"{cadre.label} has {held} cadre commanders; it may have one.",
            leaders[-1].path,
            lambda: [rerank_all_but_one(leaders, None, f"Let just one {leaders[0].label} lead")],
            excess=held - 1,
        )
    elif not (held or holders(cadre.lines, COMPANY_COMMANDER) or _is_lone_independent(cadre)):
        yield fault(
            "cadre-commander",
            "group-leader",
            f"{cadre.label} needs a cadre commander.",
            cadre.primary.path,
            lambda: (remedies.promote(m, CADRE_COMMANDER, "cadre commander") for m in cadre.lines),
            unfinished=True,
        )


def _one_body(cadre: Group) -> Iterator[Finding]:
    def merge(draft: Draft) -> None:
        for line in reversed(cadre.support.lines):
            draft.move_models(line.path, cadre.primary.path, line.count)

    if cadre.support.lines:
        yield fault(
            "one-body",
            "composition",
            f"{cadre.label} lists units as support, but a cadre is one body.",
            cadre.support.path,
            lambda: [Remedy("Move them in with the rest of the cadre", merge)],
            excess=sum(line.count for line in cadre.support.lines),
        )


def _marks(cadre: Group, line: Line) -> Iterator[Finding]:
    for entries in by_upgrade(line.upgrades).values():
        mark, who = entries[0].upgrade, f"{line.label} in {cadre.label}"
        if mark.fits and line.unit.id not in mark.fits:
            yield _misplaced(f"{who} is not of a type that can be {mark.name}.", entries[0], line)
        if NEEDS_RANK in mark.tags and not line.rank:
            yield fault(
                "command-units",
                "commander-only",
                f"{who} is marked {mark.name}, which only a commander can be.",
                entries[0].path,
                partial(_rank_or_unmark, line, entries),
                excess=line.count,
            )
        if (held := copies(entries)) > 1:
            yield fault(
                "marks",
                "upgrade-limit",
                f"{who} is marked {mark.name} {held} times; once is the most.",
                entries[-1].path,
                partial(_keep_one, entries),
                excess=(held - 1) * line.count,
            )


def _rank_or_unmark(line: Line, entries: list[Bought]) -> Iterator[Remedy]:
    sales = [remedies.sell(bought, line) for bought in reversed(entries)]
    yield remedies.together(sales[0].label, *sales)
    yield remedies.promote(line, CADRE_COMMANDER, "cadre commander")


def _keep_one(entries: list[Bought]) -> list[Remedy]:
    return [keep_only(entries)]


def _usual_size(cadre: Group) -> Iterator[Finding]:
    alone = cadre.models == 1 and cadre.lines[0].rank == COMPANY_COMMANDER
    if alone or _is_lone_independent(cadre):
        return
    bases: Counter[str] = Counter()
    for line in cadre.lines:
        bases[line.unit.stats.get("type", "")] += line.count
    infantry, gears, heavies = bases["Infantry"], bases["Gear"], bases["Strider"] + bases["Tank"]
    oddities = []
    if infantry and infantry != USUAL_INFANTRY:
        held = "1 infantry base" if infantry == 1 else f"{infantry} infantry bases"
        oddities.append(f"{held}; a cadre normally has {USUAL_INFANTRY} (4 squads of 3)")
    if gears > MOST_GEARS:
        oddities.append(f"{gears} Gears; a cadre normally has up to {MOST_GEARS}")
    if heavies > MOST_HEAVIES:
        oddities.append(f"{heavies} Striders and Tanks; a cadre normally has up to {MOST_HEAVIES}")
    for oddity in oddities:
        yield _advice("usual-sizes", "unusual-cadre", f"{cadre.label} has {oddity}.", cadre.path)
