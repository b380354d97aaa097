"""What the PDF and the print page show beside the sheet, so that paper is enough to play from."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from armybuilder.rosters.cards import Card, CardWeapon, shortened
from armybuilder.rosters.sheet import Sheet, SheetGroup, SheetModel
from rules.catalogue.sources import without_lines
from rules.document.briefing import Briefing
from rules.document.report import Note

_TITLE_IN_A_HEADER = 48
_HOLDER_IN_A_HEADER = 150
_NOTES_IN_PLACE = 160
_BLANK, _BLANK_WEAPONS = "___", 3


class _Commander(Struct, frozen=True):
    model: SheetModel
    place: str


class Paper(Struct, frozen=True, kw_only=True):
    # With each long note cut short.
    sheet: Sheet
    # For the top of every page: whose list it is, and which state of it.
    header: str
    dated: str
    commanders: tuple[_Commander, ...]
    # The report's notes, but for those among the army's rules.
    reminders: tuple[Note, ...]
    # The force's notes, and the long ones of its groups and models, whole.
    notes: tuple[Note, ...]


def lay_out(sheet: Sheet) -> Paper:
    notes = [Note(sheet.words.force, sheet.player_notes)] if sheet.player_notes.strip() else []

    def brief(owner: str, text: str) -> str:
        if len(" ".join(text.split())) <= _NOTES_IN_PLACE:
            return shortened(text, _NOTES_IN_PLACE)
        notes.append(Note(owner, text))
        return f"{shortened(text, _NOTES_IN_PLACE // 2)} (see Your notes)"

    def briefer(group: SheetGroup) -> SheetGroup:
        own, squads = brief(_place(group), group.notes), []
        for squad in group.squads:
            models = [replace(m, notes=brief(_called(m), m.notes)) for m in squad.models]
            squads.append(replace(squad, models=tuple(models)))
        return replace(group, notes=own, squads=tuple(squads))

    groups = tuple(map(briefer, sheet.groups))
    commanders = tuple(
        _Commander(model, _place(group))
        for group in groups
        for squad in group.squads
        for model in squad.models
        if model.rank
    )
    names = shortened(sheet.holder, _HOLDER_IN_A_HEADER), shortened(sheet.title, _TITLE_IN_A_HEADER)
    cards = tuple(_with_blanks(card, sheet.briefing) for card in sheet.cards)
    briefing = replace(sheet.briefing, rules=_cited(sheet.briefing.rules))
    dated = sheet.dated or f"Printed {datetime.now(UTC):%Y-%m-%d}"
    return Paper(
        sheet=replace(sheet, groups=groups, player_notes="", cards=cards, briefing=briefing),
        header=" · ".join(filter(None, names)),
        dated=f"Frozen {sheet.frozen_at}" if sheet.frozen_at else dated,
        commanders=commanders,
        reminders=_cited(note for note in sheet.notes if not _among(note, briefing.rules)),
        notes=tuple(notes),
    )


def _with_blanks(card: Card, briefing: Briefing) -> Card:
    own, columns = card.profiles[0], briefing.blank_weapon
    own = replace(own, values=dict.fromkeys(briefing.blank_values, _BLANK) | own.values)
    if columns and not own.weapons:
        row = CardWeapon(_BLANK * 7, "", (_BLANK,) * len(columns), ())
        own = replace(own, weapon_columns=columns, weapons=(row,) * _BLANK_WEAPONS)
    return replace(card, profiles=(own, *card.profiles[1:]))


def _cited(notes: Iterable[Note]) -> tuple[Note, ...]:
    return tuple(replace(note, source=without_lines(note.source)) for note in notes)


def _among(note: Note, rules: tuple[Note, ...]) -> bool:
    return any(rule.title == note.title and note.text in rule.text for rule in rules)


def _place(group: SheetGroup) -> str:
    return shortened(group.name, _TITLE_IN_A_HEADER) or group.title


def _called(model: SheetModel) -> str:
    return f"{model.name.strip() or model.unit} {model.serials}".strip()
