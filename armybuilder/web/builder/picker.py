"""Choosing units: the picker's page of them, and one family side by side."""

from collections import defaultdict
from functools import lru_cache, partial
from typing import Any

from django.core.paginator import Paginator
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec import Struct
from msgspec.structs import replace

from armybuilder.forces.rows import Roster
from armybuilder.shelves.store import Contents
from armybuilder.web.builder.screen import Screen
from armybuilder.web.templatetags.commands import element_id
from armybuilder.web.templatetags.profiles import profile
from rules.catalogue.game import Rank
from rules.catalogue.records import GENERIC, Unit, Upgrade
from rules.completion.stock import Stock
from rules.document.force import Ruleset
from rules.document.parts import Squad
from rules.editing import families, picking
from rules.editing.new_models import arrival
from rules.editing.offers import Offer, Offers
from rules.editing.places import Place, squad_title

PAGE_SIZE = 24
# So few units need no filters.
_FEW = 8


class Pick(Struct, frozen=True):
    unit: Unit
    # How it differs from its family, and its printed stats in full.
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
    # The id of the element that gives its reason along with others'; empty if it is its own.
    said_in: str = ""


class _Listing(Struct, frozen=True):
    """A family on the picker's page."""

    family: families.Family
    # What kind of unit they are, and the figures and weapons that they share.
    description: str
    profile: SafeString
    picks: list[Pick]
    # Why several of them can't be added, said once.
    reason: str


def picker(roster: Roster, screen: Screen, shelf: Contents | None = None) -> dict[str, Any]:
    force, ruleset = roster.force, roster.force.ruleset
    offers, row = Offers(force, bounded=True), roster.squad(screen.place)
    squad = row.squad
    stock = shelf.against(force) if shelf and shelf.owned else None
    units = [
        unit
        for unit in picking.units_on_offer(offers, squad, screen.query)
        if _passes(ruleset, screen, stock, unit)
    ]
    found = families.families(ruleset, units, partial(picking.fits, force, squad), screen.order)
    page = Paginator(families.in_pages(found, PAGE_SIZE), 1).get_page(screen.page)
    held = picking.held_units(squad)
    listed = [(family, _picks(offers, squad, screen, family, held)) for family in page[0]]
    picks = [pick for _, each in listed for pick in each]
    # A full squad gives every unit the same reason, which is then said once.
    fitting = [pick for pick in picks if pick.fits]
    shared, sharers = _shared_reason(ruleset, fitting, max(len(fitting) // 3, 2) + 1)
    shown, said = [], dict.fromkeys(sharers, "why-most")
    for family, each in listed:
        rest = [pick for pick in each if pick.fits and pick.unit not in said]
        reason, sharers = _shared_reason(ruleset, rest, 2)
        said |= dict.fromkeys(sharers, f"why-all-{element_id(family.units[0].id)}")
        each = [
            replace(pick, said_in=said.get(pick.unit, "") if pick.fits else "misfits")
            for pick in each
        ]
        shown.append(_Listing(family, *_shared(ruleset, family.units)[:2], each, reason))
    every = offers.unit_choices(squad)
    origins = dict.fromkeys([force.faction.id, *(unit.faction for unit in every)])
    return {
        "shared_reason": shared,
        "row": row,
        "title": squad_title(force, squad),
        "families": shown,
        "picks": picks,
        "found": len(units),
        "untried": any(pick.offer.untried for pick in picks),
        "stock": stock,
        "page": page,
        "previous_href": replace(screen, page=page.number - 1).href,
        "next_href": replace(screen, page=page.number + 1).href,
        "all_href": Screen(screen.panel, screen.place).href,
        "is_narrowed": bool(screen.query or screen.kind or screen.source),
        "has_filters": len(every) > _FEW,
        "kinds": sorted({kind for u in every for kind in families.kinds_of(ruleset, u)} - {""}),
        "origins": [ruleset.catalogue.factions[each] for each in origins],
        "uas": picking.ua_choices(offers, squad) if not squad.lines or not squad.ua else [],
    }


def _passes(ruleset: Ruleset, screen: Screen, stock: Stock | None, unit: Unit) -> bool:
    """No filter looks at what the force holds, so no row goes from under a finger."""
    if screen.kind and screen.kind not in families.kinds_of(ruleset, unit):
        return False
    if screen.source == "shelf":
        return bool(stock and stock.owned[stock.box(unit)])
    return screen.source in ("", unit.faction)


def _picks(
    offers: Offers,
    squad: Squad,
    screen: Screen,
    family: families.Family,
    held: dict[Unit, tuple[int, Place | None]],
) -> list[Pick]:
    ruleset, picks = offers.ruleset, []
    for unit, brief in zip(family.units, _shared(ruleset, family.units)[2], strict=True):
        tried = arrival(offers, squad, unit)
        foreign = unit.faction not in (offers.force.faction.id, GENERIC)
        compare = replace(screen, panel="compare", unit=unit.id)
        picks.append(
            Pick(
                unit,
                brief,
                _printed(ruleset, unit),
                tried.offer,
                ruleset.game.rank(tried.rank) if tried.rank else None,
                tried.upgrade,
                ruleset.catalogue.factions[unit.faction].name if foreign else "",
                family.fits,
                *held.get(unit, (0, None)),
                compare.href if ruleset.catalogue.siblings(unit) else "",
            )
        )
    return picks


def _shared_reason(ruleset: Ruleset, picks: list[Pick], least: int) -> tuple[str, list[Unit]]:
    """The commonest reason and who has it, if enough do. Reasons may differ in the unit's name."""
    stand_in = f"this {ruleset.game.words.model.lower()}"
    sharers: defaultdict[str, list[Unit]] = defaultdict(list)
    for pick in picks:
        if reason := pick.offer.reason:
            sharers[reason].append(pick.unit)
            if reason.startswith(f"{pick.unit.name} "):
                sharers[stand_in + reason.removeprefix(pick.unit.name)].append(pick.unit)
    reason, units = max(sharers.items(), key=lambda entry: len(entry[1]), default=("", []))
    return (reason, units) if len(units) >= least else ("", [])


# These two are kept, because drawing them took most of the time of each tap in the picker.
@lru_cache(maxsize=512)
def _printed(ruleset: Ruleset, unit: Unit) -> SafeString:
    context = {"unit": unit, "stats": ruleset.stat_line(unit), "ruleset": ruleset}
    return render_to_string("builder/printed.html", context)


@lru_cache(maxsize=512)
def _shared(ruleset: Ruleset, units: tuple[Unit, ...]) -> tuple[str, SafeString, list[SafeString]]:
    """A family's kind, its first unit's figures with the weapons that all carry, and how each
    unit differs from that.
    """
    lines = [ruleset.stat_line(unit) for unit in units]
    first, codes = lines[0], [{weapon.code for weapon in line.weapons} for line in lines]
    common = set.intersection(*codes)
    shared = replace(first, weapons=tuple(each for each in first.weapons if each.code in common))
    briefs = [
        {
            "weapons": [weapon.name for weapon in line.weapons if weapon.code not in common],
            "is_unarmed": any(codes) and not line.weapons,
            "figures": [pair for pair in line.values.items() if pair not in first.values.items()],
        }
        for line in lines
    ]
    return (
        families.description(ruleset, first),
        profile(shared, ruleset, "All carry" if len(units) > 1 else ""),
        [render_to_string("builder/brief.html", brief) for brief in briefs],
    )


def comparison(roster: Roster, screen: Screen) -> dict[str, Any] | None:
    """From a line, each variant can be swapped in; from the picker, added."""
    force, ruleset, path = roster.force, roster.force.ruleset, screen.place.path
    line = force.line_at(path) if screen.place.level == "line" else None
    first = line.unit if line else ruleset.catalogue.units.get(screen.unit)
    if first is None:
        return None
    offers, squad = Offers(force, bounded=True), force.squad_at(path)
    stats = {unit: ruleset.stat_line(unit) for unit in (first, *ruleset.catalogue.siblings(first))}
    return {
        "line": line,
        "first": stats[first],
        "units": list(stats),
        "subject": screen.place if line else first.id,
        "family": families.family_name(ruleset, first),
        "columns": [
            {"unit": unit, "stats": each, "offer": picking.variant_offer(offers, squad, line, unit)}
            for unit, each in stats.items()
        ],
        "rows": picking.compared(force, stats),
        "uas": [list(ruleset.uas_of(force, unit)) for unit in stats],
        "back_href": replace(screen, panel="model" if line else "add", unit="").href,
    }
