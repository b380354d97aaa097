"""What a line asks for."""

from msgspec import Struct

from armybuilder.rosters.reading.cursor import Figure
from rules.records import Unit, Upgrade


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
