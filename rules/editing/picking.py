"""Choosing a unit: the order they are offered in, the UAs to pick from, and variants compared."""

from collections import defaultdict

from rules.catalogue.records import Ua, Unit
from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.report import StatLine
from rules.editing.new_models import arrival
from rules.editing.offers import Offer, Offers
from rules.editing.places import Place
from rules.editing.search import search_units

_EXAMPLES = 3


def fits(force: Force, squad: Squad, unit: Unit) -> bool:
    return not squad.ua or squad.ua in force.ruleset.uas_of(force, unit)


def units_on_offer(offers: Offers, squad: Squad, query: str = "") -> list[Unit]:
    """Those that fit the squad first. The order ignores what it already holds, so that no row
    moves under a finger.
    """
    found = search_units(offers.ruleset, query, _own_first(offers, squad))
    return sorted(found, key=lambda unit: not fits(offers.force, squad, unit))


def held_units(squad: Squad) -> dict[Unit, tuple[int, Place | None]]:
    """How many of each unit the squad has, and the line to take one from: its plainest."""
    held: dict[Unit, tuple[int, Place | None]] = {}
    for line in sorted(squad.lines, key=lambda line: not (line.rank or line.upgrades or line.name)):
        held[line.unit] = held.get(line.unit, (0,))[0] + line.count, Place.of(line.path)
    return held


def ua_choices(offers: Offers, squad: Squad) -> list[tuple[Ua, str]]:
    """Each UA with a few of its units, in the order that the faction's own units name them."""
    force = offers.force
    members: defaultdict[str, list[Unit]] = defaultdict(list)
    for unit in _own_first(offers, squad):
        for ua in offers.ruleset.uas_of(force, unit):
            members[ua].append(unit)

    def examples(ua: Ua) -> str:
        families: dict[str, str] = {}
        for unit in members[ua.id]:
            families.setdefault(unit.family or unit.id, unit.name)
        return ", ".join(list(families.values())[:_EXAMPLES]) + "…" * (len(families) > _EXAMPLES)

    order = list(members)
    uas = sorted(offers.uas(squad), key=lambda ua: order.index(ua.id))
    return [(ua, examples(ua)) for ua in uas]


def compared(force: Force, stats: dict[Unit, StatLine]) -> list[tuple[str, list[str]]]:
    """A row for each heading, with a cell for each unit. Rows that differ come first."""
    ruleset, lines = force.ruleset, stats.values()
    headings = dict.fromkeys(heading for each in lines for heading in each.values)
    rows = [(name, [each.values.get(name, "–") for each in lines]) for name in headings]
    if ruleset.catalogue.uas:
        uas = [", ".join(ruleset.uas_of(force, unit)) for unit in stats]
        rows.append((ruleset.game.words.ua, uas))
    return sorted(rows, key=lambda row: len(set(row[1])) == 1)


def variant_offer(offers: Offers, squad: Squad, line: Line | None, unit: Unit) -> Offer:
    """For swapping one of the line's models for the unit or, with no line, for adding it."""
    if line is None:
        return arrival(offers, squad, unit).offer
    return offers.judge(lambda draft: draft.change_models(line.path, unit=unit.id))


def _own_first(offers: Offers, squad: Squad) -> list[Unit]:
    return sorted(offers.unit_choices(squad), key=lambda u: u.faction != offers.force.faction.id)
