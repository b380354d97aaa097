"""Choosing units: the picker's page of them, and one family side by side."""

from collections import Counter, defaultdict
from functools import lru_cache, partial
from typing import Any

from django.core.paginator import Paginator
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec import Struct
from msgspec.structs import replace

from armybuilder.web.builder.arrivals import arrival
from armybuilder.web.builder.places import Place, squad_title
from armybuilder.web.builder.roster import Roster
from armybuilder.web.builder.screen import Screen
from rules.draft import Draft
from rules.force import Line, Squad
from rules.game import Rank, Ruleset
from rules.offers import Offer, Offers
from rules.records import GENERIC, Ua, Unit, Upgrade
from rules.search import search_units

PAGE_SIZE = 24
_EXAMPLES = 3


class Pick(Struct, frozen=True):
    unit: Unit
    # Its printed stats, in brief and in full.
    brief: SafeString
    stats: SafeString
    offer: Offer
    # The rank and the upgrade that it would come with.
    rank: Rank | None
    upgrade: Upgrade | None
    # The name of its faction, if that is not the force's own.
    origin: str
    fits: bool
    # How many the squad has, and the line to take one from.
    held: int
    last_line: Place | None
    compare_href: str


def picker(roster: Roster, screen: Screen) -> dict[str, Any]:
    force, ruleset = roster.force, roster.force.ruleset
    offers, row = Offers(force), roster.squad(screen.place)
    squad = row.squad

    def fits(unit: Unit) -> bool:
        return not squad.ua or squad.ua in ruleset.uas_of(force, unit)

    # The order ignores what the squad already holds, so that no row moves under a finger.
    units = sorted(offers.unit_choices(squad), key=lambda unit: unit.faction != force.faction.id)
    units = sorted(search_units(ruleset, screen.query, units), key=lambda unit: not fits(unit))
    page = Paginator(units, PAGE_SIZE).get_page(screen.page)
    held: Counter[Unit] = Counter()
    last_lines = {}
    for line in sorted(squad.lines, key=lambda line: not (line.rank or line.upgrades or line.name)):
        held[line.unit] += line.count
        last_lines[line.unit] = Place.of(line.path)
    picks = []
    for unit in page:
        tried = arrival(offers, squad, unit)
        foreign = unit.faction not in (force.faction.id, GENERIC)
        compare = replace(screen, panel="compare", unit=unit.id)
        picks.append(
            Pick(
                unit,
                *_printed(ruleset, unit),
                tried.offer,
                ruleset.game.rank(tried.rank) if tried.rank else None,
                tried.upgrade,
                ruleset.catalogue.factions[unit.faction].name if foreign else "",
                fits(unit),
                held[unit],
                last_lines.get(unit),
                compare.href if ruleset.catalogue.siblings(unit) else "",
            )
        )
    # A full squad gives every unit the same reason, which is then said once.
    reasons = Counter(pick.offer.reason for pick in picks if pick.offer.reason)
    often = max(sum(pick.fits for pick in picks) // 3, 2)
    shared = [reason for reason, times in reasons.most_common(1) if times > often]
    return {
        "shared_reason": shared[0] if shared else "",
        "row": row,
        "title": squad_title(force, squad),
        "picks": picks,
        "page": page,
        "previous_href": replace(screen, page=page.number - 1).href,
        "next_href": replace(screen, page=page.number + 1).href,
        "uas": ua_choices(offers, squad) if not squad.lines or not squad.ua else [],
    }


@lru_cache(maxsize=512)
def _printed(ruleset: Ruleset, unit: Unit) -> tuple[SafeString, SafeString]:
    """Kept, because drawing these took most of the time of each tap in the picker."""
    context = {"unit": unit, "stats": ruleset.stat_line(unit), "ruleset": ruleset}
    brief = render_to_string("builder/brief.html", context)
    return brief, render_to_string("builder/printed.html", context)


def ua_choices(offers: Offers, squad: Squad) -> list[tuple[Ua, str]]:
    """Each UA with a few of its units, in the order that the faction's own units name them."""
    force = offers.force
    members: defaultdict[str, list[Unit]] = defaultdict(list)
    for unit in sorted(offers.unit_choices(squad), key=lambda u: u.faction != force.faction.id):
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


def comparison(roster: Roster, screen: Screen) -> dict[str, Any] | None:
    """From a line, each variant can be swapped in; from the picker, added."""
    force, ruleset, path = roster.force, roster.force.ruleset, screen.place.path
    line = force.line_at(path) if screen.place.level == "line" else None
    first = line.unit if line else ruleset.catalogue.units.get(screen.unit)
    if first is None:
        return None
    offers, squad = Offers(force), force.squad_at(path)
    units = [first, *ruleset.catalogue.siblings(first)]
    stats = [ruleset.stat_line(unit) for unit in units]
    headings = dict.fromkeys(heading for each in stats for heading in each.values)
    rows = [(name, [each.values.get(name, "–") for each in stats]) for name in headings]
    if ruleset.catalogue.uas:
        uas = [", ".join(ruleset.uas_of(force, unit)) for unit in units]
        rows.append((ruleset.game.words.ua, uas))
    return {
        "line": line,
        "first": stats[0],
        "family": first.name,
        "columns": [
            {
                "unit": unit,
                "stats": each,
                "offer": offers.judge(partial(_swap_one, line, unit))
                if line
                else arrival(offers, squad, unit).offer,
            }
            for unit, each in zip(units, stats, strict=True)
        ],
        "rows": sorted(rows, key=lambda row: len(set(row[1])) == 1),
        "back_href": replace(screen, panel="model" if line else "add", unit="").href,
    }


def _swap_one(line: Line, unit: Unit, draft: Draft) -> str:
    return draft.change_models(line.path, unit=unit.id)
