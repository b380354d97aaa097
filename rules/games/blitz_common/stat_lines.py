"""Reading stats against a catalogue's weapons and traits, and printing them as stat lines.

Nothing here knows a construction rule, so any game with Blitz stat lines can use it.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.catalogue.errors import CatalogueError
from rules.catalogue.index import Catalogue, Index, R
from rules.catalogue.records import Unit
from rules.document.report import StatLine, WeaponLine
from rules.games.blitz_common import schema
from rules.games.blitz_common.profiles import Changes, Mount, Profile, Refit, Trait

T = TypeVar("T")

_BRACKETED = re.compile(r"([^()]+)(?:\((.*)\))?")
_LIST_ITEM = re.compile(r"(?:[^,(]|\([^)]*\))+")
_SKILL = (re.compile(r"[1-9]\+|NA"), "4+ or NA")
_FORMS = {
    "move": (re.compile(r'[0-9]{1,3}" ?[A-Z]*'), '5" W'),
    "damage": (re.compile(r"[0-9]{1,3}(/[0-9]{1,3})?"), "4/2 or 3"),
    "gunnery": _SKILL,
    "piloting": _SKILL,
    "ew": _SKILL,
}
HEADINGS = {
    "move": "MR",
    "armor": "AR",
    "damage": "DC",
    "act": "ACT",
    "gunnery": "GUN",
    "piloting": "PILOT",
    "ew": "EW",
    "type": "Type",
    "height": "Height",
}


class StatError(ValueError):
    """A fault under one key of a record's stats."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@contextmanager
def blaming(record: str, field: str, within: str = "") -> Iterator[None]:
    """Turn a ValueError into a CatalogueError at this record's field."""
    try:
        yield
    except CatalogueError:
        raise
    except ValueError as error:
        if field == "stats" and isinstance(error, StatError):
            field = f"stats.{error.key}"
        message = f"{within}: {error}" if within else str(error)
        raise CatalogueError(message, record, field) from None


def named(index: Index[R], text: str) -> R:
    """The record with this id or name, or ValueError."""
    record = index.find(text.strip())
    if record is None:
        nearest = index.nearest(text)
        hint = f" (did you mean {' or '.join(nearest)}?)" if nearest else ""
        raise ValueError(f'there is no {index.noun} "{text.strip()}"{hint}')
    return record


class StatLines:
    """Methods that aren't given a record raise ValueError; wrap them in `blaming`."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.trait = lru_cache(maxsize=1024)(self._trait)
        self.mount = lru_cache(maxsize=1024)(self._mount)
        self.stat_line = lru_cache(maxsize=1024)(self._stat_line)
        self._weapon_line = lru_cache(maxsize=1024)(self._print_weapon)
        self._table: dict[str, tuple[schema.WeaponStats, tuple[Trait, ...]]] = {}
        for weapon in catalogue.data.weapons:
            stats = schema.convert(weapon.stats, schema.WeaponStats, weapon.id, "stats")
            with blaming(weapon.id, "stats"):
                self._table[weapon.id] = stats, tuple(map(self.trait, stats.traits))

    def profile(self, unit: Unit) -> Profile:
        """The unit as printed, or CatalogueError. With no ACT given, it has its `actions`."""
        stats = schema.convert(unit.stats, schema.UnitStats, unit.id, "stats")
        with blaming(unit.id, "stats"):
            return replace(
                self._body(stats),
                act=unit.actions if stats.act is None else stats.act,
                components=tuple(self._body(part, part.name) for part in stats.components),
            )

    def changes(self, stats: schema.ChangeStats) -> Changes:
        steps = stats.add or schema.Steps()
        return Changes(
            if_trait=stats.if_trait and self.trait(stats.if_trait).name,
            set=_figures(stats.set) if stats.set else {},
            move=steps.move,
            hull=steps.hull,
            act=steps.act,
            remove_weapons=tuple(map(self.mount, stats.remove_weapons)),
            add_weapons=tuple(map(self.mount, stats.add_weapons)),
            remove_traits=tuple(map(self.trait, stats.remove_traits)),
            add_traits=tuple(map(self.trait, stats.add_traits)),
            stack_traits=tuple(map(self.trait, stats.stack_traits)),
            qualify_traits={
                self.trait(name).name: self.trait(qualifier).name
                for name, qualifier in stats.qualify_traits.items()
            },
            improve_traits={self.trait(n).name: by for n, by in stats.improve_traits.items()},
            every_weapon=self._refit(stats.every_weapon) if stats.every_weapon else None,
            chosen_weapon=self._refit(stats.chosen_weapon) if stats.chosen_weapon else None,
            add_components=tuple(self._body(part, part.name) for part in stats.add_components),
        )

    def _body(self, stats: schema.Body, name: str = "") -> Profile:
        return Profile(
            name=name,
            weapons=_each("weapons", self.mount, stats.weapons),
            traits=_each("traits", self.trait, stats.traits),
            **_figures(stats),
        )

    def _trait(self, text: str) -> Trait:
        head, qualifiers = _split(text, "trait", "ECM:+2D6 (CJ)")
        name, _, rating = head.partition(":")
        for qualifier in qualifiers:
            named(self.catalogue.traits, qualifier.removeprefix("-").partition(":")[0])
        return Trait(named(self.catalogue.traits, name).id, rating.strip(), qualifiers)

    def _mount(self, text: str) -> Mount:
        code, traits = _split(text, "weapon", "LAC (Arm, Split:2)")
        return Mount(named(self.catalogue.weapons, code).id, tuple(map(self.trait, traits)))

    def _refit(self, stats: schema.RefitStats) -> Refit:
        lacks = stats.lacks and self.trait(stats.lacks).name
        codes = frozenset(
            code
            for code, (weapon, traits) in self._table.items()
            if code.endswith(stats.ending or "")
            and stats.mode.lower() in ("", weapon.mode.lower())
            and all(trait.name != lacks for trait in traits)
        )
        for ending in (*stats.ending, *stats.becomes, ""):
            if not any(code.endswith(ending) for code in codes):
                raise ValueError(f"no weapon qualifies as {ending or stats.mode or 'a weapon'}")
        recoded = {
            code: code.removesuffix(old) + new
            for old, new in stats.becomes.items()
            for code in codes
            if code.endswith(old)
        }
        noun = " ".join(filter(None, (stats.mode.lower(), "/".join(stats.ending), "weapon")))
        return Refit(
            codes=codes,
            noun=f"{noun} without {lacks}" if lacks else noun,
            lacks=lacks,
            add=tuple(map(self.trait, stats.add)),
            recode={old: new for old, new in recoded.items() if new in self._table},
            replacement=self.mount(stats.replace) if stats.replace else None,
            remove=stats.remove,
            optional=stats.optional,
        )

    def _stat_line(self, profile: Profile) -> StatLine:
        values = {heading: getattr(profile, field) for field, heading in HEADINGS.items()}
        boxes = [int(number) for number in profile.damage.split("/") if number]
        tracks = ("Hull", "Structure") if len(boxes) > 1 else ("Damage",)
        return StatLine(
            {key: "-" if value in (None, "") else str(value) for key, value in values.items()},
            tuple(map(self._weapon_line, profile.weapons)),
            tuple(map(str, profile.traits)),
            dict(zip(tracks, boxes, strict=False)),
            {part.name: self.stat_line(part) for part in profile.components},
        )

    def _print_weapon(self, mount: Mount) -> WeaponLine:
        weapon, own = self._table[mount.code]
        stats = {"Range": weapon.range or "-", "PEN": str(weapon.pen or "-")}
        stats |= {trait.name: trait.rating for trait in mount.traits if trait.name in stats}
        mounted = [trait for trait in mount.traits if trait.name not in stats]
        kept = [trait for trait in own if not any(map(trait.same_as, mounted))]
        name = self.catalogue.weapons[mount.code].name
        return WeaponLine(mount.code, name, str(mount), stats, tuple(map(str, kept + mounted)))


def _each(key: str, read: Callable[[str], T], texts: tuple[str, ...]) -> tuple[T, ...]:
    try:
        return tuple(map(read, texts))
    except ValueError as error:
        raise StatError(key, str(error)) from None


def _split(text: str, noun: str, example: str) -> tuple[str, tuple[str, ...]]:
    found = _BRACKETED.fullmatch(text.strip())
    if not found:
        raise ValueError(f'"{text}" is not a {noun}: write it like {example}')
    items = (item.strip() for item in _LIST_ITEM.findall(found[2] or ""))
    return found[1].strip(), tuple(filter(None, items))


def _figures(stats: schema.Figures) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for field in schema.Figures.__struct_fields__:
        value = getattr(stats, field)
        if value is None or value == "":
            continue
        if field in _FORMS:
            form, example = _FORMS[field]
            value = str(value).strip().upper().replace("”", '"').replace("″", '"')
            if not form.fullmatch(value):
                raise StatError(field, f"{field} is {value}: write it like {example}")
        figures[field] = value
    return figures


def components_of(card: StatLine) -> dict[str, StatLine]:
    """Each with the model's type and what the model has bought. One with a type of its own is a
    drone, and is left out.
    """
    return {
        name: replace(
            part,
            values=part.values | {"Type": card.values["Type"]},
            traits=tuple(dict.fromkeys(part.traits + card.traits)),
        )
        for name, part in card.components.items()
        if part.values["Type"] == "-"
    }
