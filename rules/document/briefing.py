"""What a player needs at the table beyond the report: command, the army's rules, a reference."""

from msgspec import Struct

from rules.document.report import Note


class Command(Struct, frozen=True):
    """What one commander brings to a game."""

    # Heading to value, in the order shown, such as {"CMD": "3+", "CP": "2"}.
    figures: dict[str, str] = {}
    # What it adds to the force's Command Points at the start of the game.
    points: int = 0
    remark: str = ""


class Topic(Struct, frozen=True):
    """A section of the quick reference."""

    title: str
    rules: tuple[Note, ...]
    source: str = ""


class Briefing(Struct, frozen=True, kw_only=True):
    # The force's Command Points as a sentence.
    command_points: str = ""
    # The named rules of its faction and sub-list.
    rules: tuple[Note, ...] = ()
    reference: tuple[Topic, ...] = ()
    # A key of `mended` to the heading that it has on a card.
    cells: dict[str, str] = {}
    # The headings that every card has. One with no figure is left blank, to be filled in by pen.
    blank_values: tuple[str, ...] = ()
    blank_weapon: tuple[str, ...] = ()
