"""The one presentation model, which text, Markdown, the PDF and the print page all show.

Every figure is the report's own, already formatted. Players' words are as typed: each format
escapes them in its own way.
"""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from armybuilder.rosters.cards import (
    NOTES_ON_A_CARD,
    PLACE_ON_A_CARD,
    Card,
    Term,
    glossary_of,
    numbers_by_card,
    profiles_of,
    serial_range,
    shortened,
)
from armybuilder.rosters.doubts import doubts_of
from armybuilder.rosters.liveries import Livery, livery_of
from armybuilder.rosters.spelling import spell, spell_choice, spell_plain
from rules.catalogue.game import Words
from rules.catalogue.names import fold
from rules.catalogue.points import Points, tidy
from rules.checking.numbering import numbers_of
from rules.document.briefing import Briefing, Command
from rules.document.force import Force
from rules.document.parts import Bought, Group, Line, Role, Squad
from rules.document.report import (
    GroupReport,
    ModelReport,
    Note,
    PricePart,
    Report,
    SquadReport,
    UpgradeReport,
    Violation,
)

_WITHHELD = Note(
    "Secrets withheld",
    "This public version leaves out any secrets, so a new check needs the full one.",
)
_INCLUDED = Note(
    "Secrets included", "This full version shows any secrets. Keep it from your opponent."
)


class Charge(Struct, frozen=True):
    label: str
    cost: str


class SheetUpgrade(Struct, frozen=True):
    name: str
    # Such as "Anti-Air: MAC ×2".
    label: str
    cost: str
    # Here and below, `spelling` is the form that the text reader takes back.
    spelling: str
    id: str = ""


class SheetModel(Struct, frozen=True, kw_only=True):
    unit: str
    spelling: str
    name: str
    notes: str
    count: int
    rank: str
    upgrades: tuple[SheetUpgrade, ...]
    each: str
    cost: str
    typed: bool
    # What the player typed, before upgrades; empty if nothing.
    typed_cost: str
    # Whether neither the catalogue nor the player gives it a price.
    unpriced: bool
    # Its models' numbers among the force's like models, such as "#2-4"; empty if it has no like.
    serials: str = ""
    command: Command = Command()


class SheetSquad(Struct, frozen=True, kw_only=True):
    role: Role
    # The game's word for it. Empty for a primary squad in a game that has no support squads.
    title: str
    # The UA as a roster prints it ("GP"), and in full ("General Purpose") if that differs.
    ua: str
    ua_name: str
    # Whether it has models and no UA, in a game that has UAs.
    lacks_ua: bool
    size: str
    veteran: bool
    cost: str
    upgrades: tuple[SheetUpgrade, ...]
    # What the squad pays or saves beyond its models and the upgrades above.
    charges: tuple[Charge, ...]
    models: tuple[SheetModel, ...]


class SheetGroup(Struct, frozen=True, kw_only=True):
    # Such as "Group 2". Empty for the one nameless group of a game that has no groups.
    title: str
    name: str
    notes: str
    cost: str
    squads: tuple[SheetSquad, ...]


class SheetOption(Struct, frozen=True):
    name: str
    # Empty for an option that is simply on.
    value: str


class Sheet(Struct, frozen=True, kw_only=True):
    # The force's name, or a stand-in if `name` is empty.
    title: str
    name: str
    game: str
    words: Words
    # Empty in a game that has only one.
    faction: str
    sublist: str
    options: tuple[SheetOption, ...]
    legal: bool
    # "legal" or "not legal".
    verdict: str
    cost: str
    limit: int
    catalogue: str
    link: str
    frozen_at: str
    errors: tuple[Violation, ...]
    warnings: tuple[Violation, ...]
    groups: tuple[SheetGroup, ...]
    # What the force pays or saves beyond its groups' own costs.
    charges: tuple[Charge, ...]
    # Whether any price was typed by the player.
    typed: bool
    player_notes: str
    # The report's notes.
    notes: tuple[Note, ...]
    cards: tuple[Card, ...]
    glossary: tuple[Term, ...]
    # In a game with secrets, which version this is. The text reader knows the public one's title.
    secrecy: Note | None = None
    # The rest is for paper alone.
    briefing: Briefing = Briefing()
    livery: Livery | None = None
    # Which state of a force that isn't frozen this is, such as its revision and date.
    dated: str = ""
    catalogue_date: str = ""
    # Such as a player and an event. With one, every page of the PDF has it and the QR code.
    holder: str = ""


def build_sheet(force: Force, report: Report, link: str = "", frozen_at: str = "") -> Sheet:
    """`report` is this force's own. `frozen_at` is a time, as it should be printed."""
    game, catalogue = force.ruleset.game, force.ruleset.catalogue
    pairs = list(zip(force.groups, report.groups, strict=True))
    serials, briefing = numbers_of(force), force.ruleset.briefing(force)
    groups = tuple(_group(force, *pair, serials) for pair in pairs)
    cards = tuple(
        card
        for (own, reported), group in zip(pairs, groups, strict=True)
        for card in _cards(own, group, reported, serials, briefing.cells)
    )
    has_factions = sum(faction.playable for faction in catalogue.data.factions) > 1
    return Sheet(
        title=force.title,
        name=force.name,
        game=game.name,
        words=game.words,
        faction=spell_plain(catalogue.factions, force.faction) if has_factions else "",
        sublist=spell_plain(catalogue.sublists, force.sublist) if force.sublist else "",
        options=tuple(_options(force)),
        legal=report.legal,
        verdict="legal" if report.legal else "not legal",
        cost=figure(report.cost),
        limit=report.limit,
        catalogue=report.catalogue,
        link=link,
        frozen_at=frozen_at,
        errors=tuple(report.errors),
        warnings=tuple(v for v in report.violations if v.severity == "warning"),
        groups=groups,
        charges=_charges(report.price),
        typed=any(m.typed for group in groups for squad in group.squads for m in squad.models),
        player_notes=force.notes,
        notes=report.notes,
        cards=cards,
        glossary=glossary_of(cards, force.ruleset),
        secrecy=_WITHHELD if force.withheld else _INCLUDED if game.secrecy_notice else None,
        briefing=briefing,
        livery=livery_of(game, force.faction.id),
    )


def figure(points: Points) -> str:
    amount = tidy(points)
    return str(amount) if isinstance(amount, int) else f"{amount:f}"


def _options(force: Force) -> Iterator[SheetOption]:
    factions = force.ruleset.catalogue.factions
    for option in force.ruleset.game.options:
        if value := force.options.get(option.id):
            shown = "" if option.kind == "flag" else spell_plain(factions, factions[value])
            yield SheetOption(option.name, shown)


def _charges(parts: tuple[PricePart, ...]) -> tuple[Charge, ...]:
    return tuple(Charge(part.label, figure(part.cost)) for part in parts)


def _group(
    force: Force, group: Group, report: GroupReport, serials: Mapping[Line, range]
) -> SheetGroup:
    game = force.ruleset.game
    squads = [_squad(force, group.primary, report.primary, serials)]
    if group.support.lines or group.support.upgrades or group.support.ua:
        squads.append(_squad(force, group.support, report.support or _NO_SQUAD, serials))
    plain = len(force.groups) == 1 and group.primary.lines and not (group.name or group.notes)
    return SheetGroup(
        title="" if plain and not game.has_groups else f"{game.words.group} {group.index + 1}",
        name=group.name,
        notes=group.notes,
        cost=figure(report.cost),
        squads=tuple(squads),
    )


_NO_SQUAD = SquadReport(cost=0, actions=0)


def _squad(
    force: Force, squad: Squad, report: SquadReport, serials: Mapping[Line, range]
) -> SheetSquad:
    game, uas = force.ruleset.game, force.ruleset.catalogue.uas
    primary = game.words.primary if game.has_support else ""
    code = name = ""
    if squad.ua:
        code, name = squad.ua, uas[squad.ua].name
        if fold(code) == fold(name):
            code, name = name, ""
    upgrades = _upgrades(force, squad.upgrades, report.upgrades)
    # The report's price repeats the upgrades, under labels of the game's own.
    charges = list(_charges(report.price))
    for upgrade in upgrades:
        for charge in charges:
            if upgrade.cost == charge.cost and fold(upgrade.name) in fold(charge.label):
                charges.remove(charge)
                break
    return SheetSquad(
        role=squad.role,
        title=primary if squad.role == "primary" else game.words.support,
        ua=code,
        ua_name=name,
        lacks_ua=bool(uas and squad.lines and not squad.ua),
        size=report.size,
        veteran=report.veteran,
        cost=figure(report.cost),
        upgrades=upgrades,
        charges=tuple(charges),
        models=tuple(
            _model(force, line, reported, serials[line])
            for line, reported in zip(squad.lines, report.models, strict=True)
        ),
    )


def _model(force: Force, line: Line, report: ModelReport, serials: range) -> SheetModel:
    catalogue, unit = force.ruleset.catalogue, line.unit
    ally = catalogue.factions.get(unit.faction)
    foreign = ally is not None and ally.playable and ally is not force.faction
    return SheetModel(
        unit=f"{unit.name} ({ally.name})" if ally and foreign else unit.name,
        spelling=spell(catalogue.units, unit, catalogue, force.faction.id),
        name=line.name,
        notes=line.notes,
        count=line.count,
        rank=force.ruleset.game.rank(line.rank).short if line.rank else "",
        upgrades=_upgrades(force, line.upgrades, report.upgrades),
        each=figure(report.each),
        cost=figure(report.cost),
        typed=report.typed,
        unpriced=unit.cost is None and line.cost is None,
        typed_cost="" if line.cost is None else figure(line.cost),
        serials=serial_range(serials),
        command=force.ruleset.command(force, line) if line.rank else Command(),
    )


def _upgrades(
    force: Force, upgrades: tuple[Bought, ...], reports: tuple[UpgradeReport, ...]
) -> tuple[SheetUpgrade, ...]:
    catalogue, shown = force.ruleset.catalogue, []
    for index, bought in enumerate(upgrades):
        label = bought.upgrade.name
        spelling = spell(catalogue.upgrades, bought.upgrade, catalogue, force.faction.id)
        if bought.on:
            choice, choice_spelling = spell_choice(bought, force)
            label, spelling = f"{label}: {choice}", f"{spelling} on {choice_spelling}"
        if bought.count > 1:
            label, spelling = f"{label} ×{bought.count}", f"{spelling} x{bought.count}"
        cost = figure(reports[index].cost) if index < len(reports) else ""
        shown.append(SheetUpgrade(bought.upgrade.name, label, cost, spelling, bought.upgrade.id))
    return tuple(shown)


def _cards(
    own: Group,
    group: SheetGroup,
    report: GroupReport,
    serials: Mapping[Line, range],
    cells: Mapping[str, str],
) -> Iterator[Card]:
    reports = report.primary, report.support or _NO_SQUAD
    for source, squad, reported in zip(own.squads, group.squads, reports, strict=False):
        place = (shortened(group.name, PLACE_ON_A_CARD) or group.title, squad.title, squad.ua)
        for line, model, fielded in zip(source.lines, squad.models, reported.models, strict=True):
            profiles = tuple(profiles_of(fielded.stats))
            doubts = doubts_of([line.unit, *(entry.upgrade for entry in line.upgrades)], cells)
            for numbers in numbers_by_card(model.count, profiles) if profiles else ():
                numbered = serials[line][numbers[0] - 1 : numbers[-1]]
                yield Card(
                    title=model.name.strip() or model.unit,
                    subtitle=model.unit if model.name.strip() else "",
                    place=" · ".join(part for part in place if part),
                    rank=model.rank,
                    each=model.each,
                    typed=model.typed,
                    upgrades=tuple(upgrade.label for upgrade in model.upgrades),
                    notes=shortened(model.notes, NOTES_ON_A_CARD),
                    numbers=numbers,
                    count=model.count,
                    profiles=profiles,
                    serials=tuple(numbered),
                    numbered=serial_range(numbered),
                    command=model.command,
                    doubts=doubts,
                    upgrade_ids=tuple(upgrade.id for upgrade in model.upgrades),
                )
