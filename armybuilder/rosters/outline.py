"""The lines that the text and Markdown rosters share, so that one reader takes both back."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from armybuilder.rosters.quoting import one_line, quote
from armybuilder.rosters.sheet import Charge, Sheet, SheetGroup, SheetModel, SheetSquad
from rules.document.report import Violation

Kind = Literal["title", "fact", "group", "squad", "detail", "model", "model detail", "gap"]


class Row(Struct, frozen=True):
    """A line. `label` is the part to stress, and ends in a colon unless the line is a heading."""

    kind: Kind
    label: str = ""
    text: str = ""


def outline(sheet: Sheet) -> Iterator[Row]:
    yield from _head(sheet)
    for group in sheet.groups:
        yield Row("gap")
        yield from _group(group, sheet.words.points)
    foot = list(_foot(sheet))
    if foot:
        yield Row("gap")
        yield from foot


def _head(sheet: Sheet) -> Iterator[Row]:
    if sheet.name:
        yield Row("title", "Roster:", quote(sheet.name))
    options = [f"{o.name} = {o.value}" if o.value else o.name for o in sheet.options]
    facts = [
        ("Game", sheet.game),
        ("Faction", sheet.faction),
        ("Sub-list", sheet.sublist),
        *(("Option", option) for option in options),
        ("Total", f"{sheet.cost} of {sheet.limit} {sheet.words.points}"),
        ("Verdict", sheet.verdict),
        (sheet.secrecy.title, sheet.secrecy.text) if sheet.secrecy else ("", ""),
        *(("Error", _violation(error)) for error in sheet.errors),
        *(("Warning", _violation(warning)) for warning in sheet.warnings),
        # The roster can't list them, and without this line would read back as a legal force.
        *(("Unchecked models", e.path) for e in sheet.errors if e.code == "unknown-field"),
        ("Catalogue", sheet.catalogue),
        ("Frozen", sheet.frozen_at),
        ("Link", sheet.link),
    ]
    yield from (Row("fact", f"{label}:", one_line(text)) for label, text in facts if text)
    yield from _notes("fact", sheet.player_notes)


def _foot(sheet: Sheet) -> Iterator[Row]:
    yield from _charges("fact", sheet.charges, sheet.words.points)
    for note in sheet.notes:
        yield Row("fact", "Reminder:", one_line(f"{note.title}: {note.text}"))


def _violation(violation: Violation) -> str:
    return f"{violation.message} ({violation.source})" if violation.source else violation.message


def _notes(kind: Kind, notes: str) -> Iterator[Row]:
    for line in notes.split("\n") if notes else ():
        yield Row(kind, "Notes:", quote(line))


def _charges(kind: Kind, charges: tuple[Charge, ...], points: str) -> Iterator[Row]:
    for charge in charges:
        yield Row(kind, "Adjustment:", one_line(f"{charge.label} [{charge.cost} {points}]"))


def _group(group: SheetGroup, points: str) -> Iterator[Row]:
    primary = group.squads[0]
    if group.title:
        parts = [quote(group.name) if group.name else ""]
        if not primary.title:
            parts.append(_ua(primary))
        parts.append(f"[{group.cost} {points}]")
        yield Row("group", group.title, _joined(parts))
    yield from _notes("detail", group.notes)
    for squad in group.squads:
        yield from _squad(squad, points)


def _squad(squad: SheetSquad, points: str) -> Iterator[Row]:
    if squad.title:
        yield Row(
            "squad",
            squad.title,
            _joined([_ua(squad), f"[{squad.cost} {points}]"]),
        )
    for model in squad.models:
        yield Row("model", "", _model(model, points))
        yield from _notes("model detail", model.notes)
    if squad.upgrades:
        bought = [
            f"{u.spelling} [{u.cost} {points}]" if u.cost else u.spelling for u in squad.upgrades
        ]
        yield Row("detail", "Squad upgrades:", ", ".join(bought))
    yield from _charges("detail", squad.charges, points)


def _ua(squad: SheetSquad) -> str:
    # Said outright, or the reader would choose one and make an illegal squad legal.
    return "(no UA)" if squad.lacks_ua else squad.ua and f"({one_line(squad.ua)})"


def _model(model: SheetModel, points: str) -> str:
    upgrades = ", ".join(upgrade.spelling for upgrade in model.upgrades)
    typed = f", typed {model.typed_cost} each" if model.typed_cost else ""
    typed += ", no price" if model.unpriced else ""
    return _joined(
        [
            f"{model.count}x {model.spelling}",
            model.name and quote(model.name),
            model.rank and f"({model.rank})",
            upgrades and f"w/ {upgrades}",
            f"[{model.cost} {points}{typed}]",
        ]
    )


def _joined(parts: list[str]) -> str:
    return " ".join(part for part in parts if part)
