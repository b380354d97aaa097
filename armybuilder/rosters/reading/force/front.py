"""What a roster says of the whole force: its title, sub-list, options, limit and notes."""

import re

from armybuilder.rosters.reading.force.assembly import joined_notes
from armybuilder.rosters.reading.force.setting import Setting, playable
from armybuilder.rosters.reading.words.cursor import LineError, within_name_limit
from armybuilder.rosters.reading.words.labels import (
    DECORATION,
    POINTS,
    SPENT,
    Labelled,
    title_parts,
    unquoted,
)
from armybuilder.rosters.reading.words.tokens import number_of
from rules import registry
from rules.catalogue.game import Option
from rules.catalogue.names import fold, quoted
from rules.catalogue.points import Points
from rules.document import limits
from rules.document.draft import Document

# Room for a name with every character escaped.
_LONGEST_VALUE = 7 * limits.NAME
_YES = ("", "yes", "true", "on")
_NO = ("no", "false", "off", "none")
_FIGURE = re.compile(r"(?:.*=)?\s*([\d,.]*\d)(?:\s*[^\W\d_][^\d]*)?")
# What is left of a title's punctuation once the points and the faction are taken out of it.
_SCRAPS = (
    (re.compile(r"(?<=[(\[])[\s,;:|/–—-]+|[\s,;:|/–—-]+(?=[)\]])"), ""),
    (re.compile(r"\(\)|\[\]"), ""),
    (re.compile(r"([,;|·•/–—-])(?:\s+[,;|·•/–—-])+"), r"\1"),
    (re.compile(r"\s+(?=[\s,;])|[\s,;/·•]+$|^[\s,;/·•]+"), ""),
)


class Front:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.game = setting.ruleset.game
        self.catalogue = setting.ruleset.catalogue
        self.fields: Document = {}
        self.options: Document = {}
        self.notes: str | None = None
        # What the roster says that it costs, and a figure that may be either that or its limit.
        self.total: Points | None = None
        self.figure: Points | None = None

    def read(self, label: Labelled) -> None:
        kind, value = label.kind, label.value.strip("*_` ")
        span = (label.start, label.start + len(label.value))
        if len(value) > _LONGEST_VALUE:
            raise LineError("The line is too long.")
        if kind == "game":
            self._game(value, span)
        elif kind == "faction" or (kind == "army" and self._starts_with_faction(value)):
            self._faction(value, span)
        elif kind == "sublist":
            self._sublist(value, span)
        elif kind in ("name", "army"):
            self._set("name", within_name_limit(label.words))
        elif kind == "option":
            whole = self._option_named(value.partition("=")[0])
            for option in [value] if whole else value.split(","):
                self._option(option)
        elif kind == "withheld":
            self._set("secrets_withheld", True)
        elif kind == "unchecked":
            self.fields.setdefault("unchecked", {"models": []})["models"].append(value)
        elif kind == "catalogue":
            self._set("catalogue", value)
        else:
            self._points(kind, value)

    def note(self, text: str) -> None:
        self.notes = joined_notes(self.notes, text)

    def title(self, text: str) -> None:
        """A line above the first model: the name, the game, the faction, the points, or several."""
        if (words := unquoted(text.strip(DECORATION))) != text.strip(DECORATION):
            self._set("name", within_name_limit(words))
            return
        parts, faction = title_parts(text), self.setting.faction
        names_faction = any(playable(self.catalogue, part) is faction for part in parts)
        name, sublist = POINTS.sub("", SPENT.sub("", text)), None
        for part in parts:
            found = self.catalogue.sublists.find(part)
            if found and found.faction == faction.id and not names_faction:
                self.setting.warnings.append(
                    f"{quoted(part)} is taken as a title. To use that sub-list, "
                    f'write "Sub-list: {found.name}".'
                )
            elif found and found.faction == faction.id:
                name, sublist = _without(name, part), found
            elif registry.find(part) is self.game or playable(self.catalogue, part) is faction:
                name = _without(name, part)
        for scrap, replacement in _SCRAPS if name != text else ():
            name = scrap.sub(replacement, name)
        if name := name.strip(DECORATION):
            if "name" in self.fields:
                raise LineError("This is not a model, an upgrade or a heading.")
            self._set("name", within_name_limit(name))
        if sublist:
            self._set("sublist", sublist.id)
        if figure := SPENT.search(text) or POINTS.search(text):
            self._points("points", figure[0])

    def _starts_with_faction(self, value: str) -> bool:
        return any(playable(self.catalogue, part) for part in title_parts(value)[:1])

    def _set(self, field: str, value: object, fields: Document | None = None) -> None:
        if (self.fields if fields is None else fields).setdefault(field, value) != value:
            raise _another(field)

    def _game(self, value: str, span: tuple[int, int]) -> None:
        if (found := registry.find(value)) is None:
            games = tuple((game.id, game.name) for game in registry.games().values())
            raise LineError(f"There is no game {quoted(value)}.", span, "", games)
        if found is not self.game:
            raise _another("game")

    def _faction(self, value: str, span: tuple[int, int]) -> None:
        factions = self.catalogue.factions
        parts = [value] if factions.find(value) else title_parts(value) or [value]
        if (found := playable(self.catalogue, parts[0])) is None:
            near = [factions[other] for other in factions.nearest(parts[0])]
            options = tuple((other.id, other.name) for other in near if other.playable)
            raise LineError(f"There is no faction {quoted(parts[0])}.", span, "", options)
        if found is not self.setting.faction:
            raise _another("faction")
        for part in parts[1:]:
            self._sublist(part, span, f"{parts[0]}, ")
        if figure := SPENT.search(value) or POINTS.search(value):
            self._points("points", figure[0])

    def _sublist(self, value: str, span: tuple[int, int], lead: str = "") -> None:
        sublists = self.catalogue.sublists
        if found := sublists.find(value):
            self._set("sublist", found.id)
        elif fold(value) not in ("", "none"):
            options = tuple((near, lead + sublists[near].name) for near in sublists.nearest(value))
            raise LineError(f"There is no sub-list {quoted(value)}.", span, "", options)

    def _option_named(self, name: str) -> Option | None:
        key = fold(name)
        return next((o for o in self.game.options if key in (fold(o.id), fold(o.name))), None)

    def _option(self, text: str) -> None:
        name, _, value = (part.strip() for part in text.replace(":", "=").partition("="))
        option = self._option_named(name)
        if fold(value) in _NO if option else fold(name) in ("", "none"):
            return
        if option is None:
            known = ", ".join(option.name for option in self.game.options) or "none"
            raise LineError(f"There is no option {quoted(name)}. This game has: {known}.")
        if option.kind == "flag" and fold(value) in _YES:
            self._set(option.id, True, self.options)
        elif option.kind == "faction" and (faction := self.catalogue.factions.find(value)):
            self._set(option.id, faction.id, self.options)
        else:
            expected = "yes or no" if option.kind == "flag" else "a faction"
            raise LineError(f"{option.name} takes {expected}, not {quoted(value)}.")

    def _points(self, kind: str, value: str) -> None:
        if spent := SPENT.search(value[:200]):
            self._limit(number_of(spent[2].rstrip(".,")))
            self.total = number_of(spent[1])
            return
        found = _FIGURE.fullmatch(value[-200:].strip(DECORATION.replace("-", "") + "."))
        found = found or (POINTS.match(value) if kind != "limit" else None)
        amount = number_of(found[1]) if found else None
        if kind == "limit":
            self._limit(amount)
        elif amount is None:
            raise LineError(f"{quoted(value)} is not a number of {self.game.words.points}.")
        elif kind == "total":
            self.total = amount
        elif self.figure is None:
            self.figure = amount

    def _limit(self, amount: Points | None) -> None:
        if not is_limit(amount):
            raise LineError(f"A limit is a whole number from 1 to {limits.LIMIT:,}.")
        self._set("limit", amount)


def is_limit(amount: Points | None) -> bool:
    return isinstance(amount, int) and 1 <= amount <= limits.LIMIT


def _another(noun: str) -> LineError:
    return LineError(f"An earlier line gives another {noun}. Read one roster at a time.")


def _without(title: str, part: str) -> str:
    before, _, after = title.rpartition(part)
    return before + after
