"""The rules on a cadre, and on who commands the company."""

from collections import Counter
from collections.abc import Iterator

from rules.catalogue.records import Unit
from rules.checking import labels, remedies
from rules.checking.upgrade_copies import by_upgrade, copies, keep_only
from rules.checking.wording import counted, times
from rules.document.draft import ForceDraft
from rules.document.findings import Faults, Finding, Remedy
from rules.document.force import Force
from rules.document.parts import Bought, Group, Line
from rules.games.ranks import SoleRank, headcount, holders, keep_one
from rules.games.schnell.data import CADRE_COMMANDER, COMPANY_COMMANDER, INDEPENDENT, NEEDS_RANK
from rules.games.schnell.rulings import SOURCES

USUAL_INFANTRY = 12
MOST_GEARS = 5
MOST_HEAVIES = 3

fault = Faults(SOURCES)

_ONE_A_COMPANY = SoleRank(
    "force-commander",
    "company-commander",
    SOURCES["company-commander"],
    too_many="The company has {held} company commanders; it may have one.",
    missing="The company needs a company commander.",
)
_ONE_A_CADRE = SoleRank(
    "group-leader",
    "cadre-commander",
    SOURCES["cadre-commander"],
    too_many="{owner} has {held} cadre commanders; it may have one.",
    missing="{owner} needs a cadre commander.",
)


def check_company(force: Force, commanders: list[Line]) -> list[Finding]:
    """A company has exactly one company commander."""

    def promotions() -> Iterator[Remedy]:
        for line in sorted(force.lines(), key=lambda line: not line.rank):
            yield remedies.promote(line, COMPANY_COMMANDER, "company commander")

    def demotions() -> Iterator[Remedy]:
        label = f"Keep {commanders[0].one} as company commander"
        yield keep_one(commanders, commanders[0], label)
        yield keep_one(commanders, commanders[0], label, CADRE_COMMANDER, "cadre commander")

    return _ONE_A_COMPANY.check(commanders, demotions, promotions)


def check_cadre(cadre: Group, some_unit: Unit | None) -> Iterator[Finding]:
    """`some_unit` is what a fix may put in an empty cadre."""
    if cadre.models:
        yield from _one_commander(cadre)
        yield from _one_body(cadre)
        yield from _usual_size(cadre)
    else:
        message, path = f"{cadre.label} has no units yet.", cadre.primary.path
        ways = [remedies.add(path, some_unit, 1, CADRE_COMMANDER)] if some_unit else []
        yield fault("empty-cadre", "primary-size", message, path, lambda: ways, unfinished=True)
    for squad in cadre.squads:
        for bought in squad.upgrades:
            message = f"{bought.upgrade.name} goes on a single unit, not on all of {cadre.label}."
            yield _misplaced(message, bought, None)
    for line in cadre.lines:
        who = f"{line.label} in {cadre.label}"
        for entries in by_upgrade(line.upgrades).values():
            yield from _mark(who, line, entries)
        if line.unit.cost is None and line.cost is None:
            message = f"{who} has no price yet, and counts as 0."
            yield _advice("no-price", "unpriced", message, line.path)


def _advice(ruling: str, code: str, message: str, path: str) -> Finding:
    return Finding(code, message, path, SOURCES[ruling], ruling, warning=True)


def _misplaced(message: str, bought: Bought, line: Line | None) -> Finding:
    ways = [remedies.sell(bought, line)]
    return fault("marks", "upgrade-unavailable", message, bought.path, lambda: ways)


def _is_lone_independent(cadre: Group) -> bool:
    return cadre.models == 1 and any(
        INDEPENDENT in bought.upgrade.tags for bought in cadre.lines[0].upgrades
    )


def _one_commander(cadre: Group) -> Iterator[Finding]:
    """A cadre has one commander, unless the company's leads it or it is one independent unit."""
    leaders = holders(cadre.lines, CADRE_COMMANDER)
    if leaders or not (holders(cadre.lines, COMPANY_COMMANDER) or _is_lone_independent(cadre)):
        yield from _ONE_A_CADRE.check(
            leaders,
            lambda: [keep_one(leaders, leaders[0], f"Let {leaders[0].one} lead")],
            lambda: map(_put_in_command, cadre.lines),
            cadre.label,
            cadre.primary.path,
        )


def _put_in_command(line: Line) -> Remedy:
    return remedies.promote(line, CADRE_COMMANDER, "cadre commander")


def _one_body(cadre: Group) -> Iterator[Finding]:
    """A cadre has no support squad."""
    lines, path = cadre.support.lines, cadre.support.path

    def merge(draft: ForceDraft) -> None:
        for line in reversed(lines):
            draft.move_models(line.path, cadre.primary.path, line.count)

    if lines:
        message = f"{cadre.label} lists units as support, but a cadre has no support part."
        whom = labels.whom([(line, line.count) for line in lines])
        ways = [Remedy(f"Move {whom} in with the rest of the cadre", merge)]
        yield fault("one-body", "composition", message, path, lambda: ways, headcount(lines))


def _mark(who: str, line: Line, entries: list[Bought]) -> Iterator[Finding]:
    """A mark goes once on a unit of the right type, and some only on a commander."""
    mark, first, last = entries[0].upgrade, entries[0].path, entries[-1].path

    def unmark_or_rank() -> list[Remedy]:
        sales = [remedies.sell(bought, line) for bought in reversed(entries)]
        return [remedies.together(sales[0].label, *sales), _put_in_command(line)]

    if mark.fits and line.unit.id not in mark.fits:
        yield _misplaced(f"{who} is not of a type that can be {mark.name}.", entries[0], line)
    if NEEDS_RANK in mark.tags and not line.rank:
        message = f"{who} is marked {mark.name}, which only a commander can be."
        yield fault("command-units", "commander-only", message, first, unmark_or_rank, line.count)
    if (held := copies(entries)) > 1:
        message = f"{who} is marked {mark.name} {times(held)}; once is enough."
        excess = (held - 1) * line.count
        yield fault("marks", "upgrade-limit", message, last, lambda: [keep_only(entries)], excess)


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
        held = counted(infantry, "infantry base")
        oddities.append(f"{held}; a cadre normally has {USUAL_INFANTRY} (4 squads of 3)")
    if gears > MOST_GEARS:
        oddities.append(f"{gears} Gears; a cadre normally has up to {MOST_GEARS}")
    if heavies > MOST_HEAVIES:
        oddities.append(f"{heavies} Striders and Tanks; a cadre normally has up to {MOST_HEAVIES}")
    for oddity in oddities:
        yield _advice("usual-sizes", "unusual-cadre", f"{cadre.label} has {oddity}.", cadre.path)
