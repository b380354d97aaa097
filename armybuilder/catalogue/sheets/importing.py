"""Applying a sheet's rows and columns to a game's records. Nothing here writes to the database."""

import re
from typing import Any, NamedTuple

from django.utils.text import slugify
from msgspec.structs import replace

from armybuilder.catalogue import drafts, versions
from armybuilder.catalogue.cells import typed
from armybuilder.catalogue.cells.stats import Stat, updated
from armybuilder.catalogue.records.content import Fields, as_fields, by_id, from_fields, same
from armybuilder.catalogue.review.mismatches import refusals
from armybuilder.catalogue.sheets.columns import Column, columns_of, stat_column
from armybuilder.catalogue.sheets.grid import Cell, Grid, Line, SheetError
from armybuilder.catalogue.sheets.guarding import unguard
from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Game
from rules.catalogue.index import Index
from rules.catalogue.names import fold, near_miss, quoted
from rules.catalogue.records import CatalogueData, Faction, Record, Unit
from rules.document import limits
from rules.registry import games

_MOST_PROBLEMS = 20
# What such a word in the id column comes to, with no faction beside it.
_TOTALS = ("/total", "/totals", "/grand-total", "/sum")


class Applied(NamedTuple):
    data: CatalogueData
    # What the keeper should know, though it doesn't stop the import.
    remarks: list[str]


def apply_sheet(game: Game, own: CatalogueData, grid: Grid) -> Applied:
    """The game's own records after the file, known to compile. Raises SheetError."""
    sheet = _Sheet(game, own, grid.header)
    problems: list[str] = []
    for line in grid.lines:
        try:
            sheet.apply(line)
        except SheetError as error:
            problems += error.problems
        if len(problems) >= _MOST_PROBLEMS:
            raise SheetError(*problems, f"The rows after row {line.number} were not read.")
    if problems:
        raise SheetError(*problems)
    data = drafts.settle(game, sheet.result())
    if fault := drafts.fault(game, data):
        raise sheet.blame(fault)
    if refused := refusals(game, own, data):
        raise SheetError(*(str(sheet.blame(refusal)) for refusal in refused[:_MOST_PROBLEMS]))
    return Applied(data, sheet.remarks)


class _Sheet:
    def __init__(self, game: Game, own: CatalogueData, header: Line) -> None:
        self.game, self.own = game, own
        whole = versions.borrowed_data(game) + own
        self.factions = Index[Record]("faction", by_id(whole, "factions").values())
        self.units = Index[Unit]("unit", by_id(whole, "units").values(), self.factions)
        self.all_priced = all(unit.cost is not None for unit in whole.units)
        self.own_units = by_id(own, "units")
        self.new_factions: dict[str, Faction] = {}
        self.lines: dict[str, Line] = {}
        self.remarks: list[str] = []
        self.headed = {place for place, cell in enumerate(header.cells) if cell.text.strip()}
        # Each heading that is known, with its column and its place in a row.
        self.columns = self._match(header, columns_of(game, whole))

    def _match(self, header: Line, columns: list[Column]) -> dict[str, tuple[Column, int]]:
        known = {fold(name): column for column in columns for name in column.synonyms}
        known |= {fold(column.heading): column for column in columns}
        matched: dict[str, tuple[Column, int]] = {}
        for place in sorted(self.headed):
            heading = header.cells[place].text.strip()
            where = f"Row {header.number}, column {quoted(heading)}"
            column = known.get(fold(heading))
            if column is None and re.fullmatch(r"stats\.\w{1,50}", heading):
                column = stat_column(Stat(heading.removeprefix("stats.")), prefixed=True)
            if column is None:
                if meant := near_miss(heading, known):
                    raise SheetError(f"{where}: no such column. Is it {known[meant].heading}?")
                self.remarks.append(f"The column {quoted(heading)} is not known, and was ignored.")
            elif matched.setdefault(column.heading, (column, place))[1] != place:
                raise SheetError(f"{where}: {column.heading} stands twice.")
        if len(matched) < 2:
            wanted = ", ".join(column.heading for column in columns[1:])
            raise SheetError(f"Row {header.number} has no column to apply. They are: {wanted}.")
        # In the game's order, since the order of a unit's stats counts towards the version.
        order = [column.heading for column in columns if column.heading in matched]
        return {heading: matched[heading] for heading in order + sorted(matched.keys() - order)}

    def apply(self, line: Line) -> None:
        for place, cell in enumerate(line.cells):
            if place not in self.headed and cell.text.strip():
                raise SheetError(
                    f"Row {line.number}, column {place + 1}, {quoted(cell.text)}: this column has "
                    "no heading. In CSV, a value with a comma in it needs quotation marks."
                )
        before = self._unit(line)
        if before.id in _TOTALS:
            self.remarks.append(f"Row {line.number} looks like a total, and was ignored.")
            return
        if (first := self.lines.setdefault(before.id, line)) is not line:
            raise self._refusal(line, "id", f"row {first.number} is the same unit")
        after = from_fields("units", self._edited(line, before))
        if before.id not in self.units:
            self._check_new(line, after)
        elif same(before, after):
            return
        elif before.id not in self.own_units:
            lender = games()[self.game.borrows]
            cause = f"this unit is borrowed from {lender.name}, so import the change there"
            raise self._refusal(line, "id", cause)
        self.own_units[after.id] = after

    def result(self) -> CatalogueData:
        factions = (*self.own.factions, *self.new_factions.values())
        return replace(self.own, factions=factions, units=tuple(self.own_units.values()))

    def blame(self, fault: CatalogueError) -> SheetError:
        """Lay a fault that compiling found at the row and column that it names."""
        if (line := self.lines.get(fault.record)) is None:
            return SheetError(f"The catalogue would not compile: {fault}")
        words = re.findall(r"\w+", f"{fault.field} {fault.message}".lower())
        fields = {column.field.lower(): heading for heading, (column, _) in self.columns.items()}
        if heading := next((fields[word] for word in words if word in fields), None):
            return self._refusal(line, heading, fault.message)
        return SheetError(f"Row {line.number}: {fault}")

    def _unit(self, line: Line) -> Unit:
        """The unit that a row means, or a blank one with its id."""
        key, faction = self._text(line, "id"), self._text(line, "faction")
        stated = self.factions.find(faction) if faction else None
        if not key and not (faction and (key := self._text(line, "name"))):
            raise self._refusal(line, "id", "the id is missing; it looks like north/hunter")
        unit = self.units.find(key, stated.id if stated else slugify(faction))
        if unit is None:
            prefix, slash, slug = key.partition("/")
            prefix, slug = (prefix, slug) if slash else (faction, key)
            owner = self.factions.find(prefix)
            unit = Unit(id=f"{owner.id if owner else slugify(prefix)}/{slugify(slug)}", name="")
        if faction and unit.faction in self.factions and stated != self.factions[unit.faction]:
            raise self._refusal(
                line, "faction", f"the id says {unit.faction}, and ids never change"
            )
        return unit

    def _edited(self, line: Line, unit: Unit) -> Fields:
        fields, stats, problems = as_fields(unit), Fields(), list[str]()
        for heading, (column, place) in self.columns.items():
            if heading in ("id", "faction") or place >= len(line.cells):
                continue
            try:
                value = _read(column, line.cells[place], column.value(fields))
            except ValueError as error:
                problems += self._refusal(line, heading, str(error)).problems
            else:
                (stats if column.is_stat else fields)[column.field] = value
        if problems:
            raise SheetError(*problems)
        return fields | {"stats": updated(unit.stats, stats)}

    def _check_new(self, line: Line, unit: Unit) -> None:
        prefix, _, slug = unit.id.partition("/")
        if not (prefix and slug and unit.name) or len(unit.id) > limits.NAME:
            nearest = ", ".join(self.units.nearest(self._text(line, "id")))
            hint = f" (the nearest are {nearest})" if nearest else ""
            cause = f"no unit has this id{hint}. A new one needs a name and an id like faction/name"
            raise self._refusal(line, "id", cause)
        if self.all_priced and not self._text(line, "cost"):
            raise self._refusal(line, "cost", "a new unit needs a cost, or the word none")
        if prefix in self.factions or prefix in self.new_factions:
            return
        meant = near_miss(prefix, self.factions)
        if meant and f"{meant}/{slug}" in self.units:
            raise self._refusal(line, "id", f"there is no faction {prefix}. Is it {meant}/{slug}?")
        name = self._text(line, "faction")
        name = prefix.replace("-", " ").title() if name in ("", prefix) else name
        self.new_factions[prefix] = Faction(id=prefix, name=name)

    def _cell(self, line: Line, heading: str) -> Cell:
        place = self.columns[heading][1] if heading in self.columns else len(line.cells)
        return line.cells[place] if place < len(line.cells) else Cell("")

    def _text(self, line: Line, heading: str) -> str:
        try:
            return typed.text(unguard(self._cell(line, heading)), limits.NAME)
        except ValueError as error:
            raise self._refusal(line, heading, str(error)) from None

    def _refusal(self, line: Line, heading: str, cause: str) -> SheetError:
        key, value = (_printable(self._cell(line, name).text) for name in ("id", heading))
        row = f"Row {line.number}" + (f" ({key[:60]})" if key and heading != "id" else "")
        stop = "" if cause.endswith((".", "?")) else "."
        return SheetError(f"{row}, column {heading}, {quoted(value)}: {cause}{stop}")


def _read(column: Column, cell: Cell, current: Any) -> Any:
    text = unguard(cell)
    # Text copied from a page or a PDF brings no-break spaces, which only notes may keep.
    plain = re.sub("[\u00a0\u202f]", " ", text)
    if typed.text(column.write(current)) in (text, plain):
        return current
    text = text if column.field == "notes" else plain
    if cell.type == "number" and column.is_number and re.fullmatch(r"-?\d+\.\d{3}", text):
        # A workbook's own 1.125 is never a thousand and something.
        text += "0"
    return column.read(text, current)


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text.strip()[:100])
