"""How a text roster names a record: by its printed name where that reads back, else by its id."""

import re
from contextlib import suppress
from typing import TypeVar

from armybuilder.rosters.quoting import one_line, quote
from rules.catalogue.index import Catalogue, Index
from rules.catalogue.records import Purchase, Record
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.parts import Bought

R = TypeVar("R", bound=Record)
P = TypeVar("P", bound=Purchase)

# A data keeper may name a record anything, but the reader ends a name at a comma, a quote or such.
_NAME = re.compile(r"\w[\w ().'’/&-]{0,79}")
_CHOICE = re.compile(
    r"(?!.*\b(?:with|and|plus|on|x\d*|w/)(?![^\W\d]))[a-z][a-z\d]*(?:[./-][a-z\d]+| [a-z]+)*", re.I
)


def spell_plain(index: Index[R], record: R) -> str:
    """For a record that stands alone after a label, such as a faction."""
    fits = index.find(record.name) is record and one_line(record.name) == record.name
    return record.name if fits else record.id


def spell(index: Index[P], record: P, catalogue: Catalogue, faction: str) -> str:
    """For a unit or an upgrade. Another faction's is written "South/Jager"."""
    owner = catalogue.factions.get(record.faction)
    for text in (record.name, f"{owner.name}/{record.name}" if owner else ""):
        if _NAME.fullmatch(text) and index.find(text, faction) is record:
            return text
    return record.id


def spell_choice(bought: Bought, force: Force) -> tuple[str, str]:
    """An upgrade's `on`: as shown, and as written in text."""
    ruleset, shown = force.ruleset, bought.on
    host = ruleset.catalogue.upgrades.get(bought.on)
    name = host.name if host else ruleset.name_on(bought.upgrade, bought.on)
    if name != shown:
        with suppress(UnreadableError):
            if ruleset.read_on(bought.upgrade, name, "", force.faction.id) == bought.on:
                shown = name
    return shown, shown if _CHOICE.fullmatch(shown) else quote(shown)
