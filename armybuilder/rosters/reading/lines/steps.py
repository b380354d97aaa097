"""What a line asks for."""

from msgspec import Struct

from armybuilder.rosters.reading.words.cursor import Figure, LineError
from rules.catalogue.records import Unit, Upgrade

DUELIST = "duelist"
TWO_COUNTS = "The line gives two counts for one thing."


class Wanted(Struct):
    """An upgrade, as a line names it."""

    upgrade: Upgrade
    span: tuple[int, int]
    on: str = ""
    count: int = 1
    # Whether the count came first, as in "2x Recon Drones", which may be for the whole line.
    counted_first: bool = False
    # Whether "with", a bracket, a "+" or an indent ties it to the model before it.
    tied: bool = False
    # Whether it follows "plus".
    shared: bool = False
    # Whether a tool listed it under its model, where a count is for the whole line.
    listed: bool = False
    plural: bool = False


class Entry(Struct):
    """New models, or with `amends` a change to the latest ones, or to `count` of them."""

    unit: Unit | None = None
    amends: bool = False
    count: int | None = None
    name: str = ""
    rank: str = ""
    ua: str = ""
    upgrades: list[Wanted] = []
    figures: list[Figure] = []
    # Whether the line says "no price", so that its figure is only what its upgrades cost.
    unpriced: bool = False
    # What was read into the line that it doesn't quite say.
    assumptions: list[str] = []
    # Where the unit's name stands in the line, and whether it is a plural.
    span: tuple[int, int] = (0, 0)
    plural: bool = False
    # Whether it amends from a line that is not indented under the model above.
    level: bool = False

    @property
    def is_duelist(self) -> bool:
        return any(wanted.upgrade.id == DUELIST for wanted in self.upgrades)

    @property
    def may_be_label(self) -> bool:
        """Whether it may describe a model that is still to come, as "2iC:" does."""
        plain = all(w.upgrade.level == "model" and not w.upgrade.fits for w in self.upgrades)
        return self.amends and not self.count and plain and bool(self.rank or self.upgrades)


def how_many(start: int, record_id: str, counts: tuple[int, ...]) -> LineError:
    """For a plural at this place in the line that has no count."""
    options = tuple((record_id, f"{count}x ") for count in counts)
    return LineError("The line doesn't say how many.", (start, start), "", options)
