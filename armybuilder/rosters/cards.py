"""Data cards and their glossary, from the report's final stat lines."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from armybuilder.rosters.doubts import Doubts
from rules.catalogue.names import fold
from rules.catalogue.records import Trait
from rules.document.briefing import Command
from rules.document.force import Ruleset
from rules.document.report import StatLine

# These keep a card far shorter than a page.
MODELS_ON_A_CARD = 8
_TRACKS_ON_A_CARD = 32
NOTES_ON_A_CARD = 240
PLACE_ON_A_CARD = 40
# How a component's name says that there are several, such as "Recon Drone ×2".
_SEVERAL = re.compile(r" ×([0-9]+)$")


class CardWeapon(Struct, frozen=True):
    label: str
    name: str
    # One for each of its profile's `weapon_columns`.
    values: tuple[str, ...]
    traits: tuple[str, ...]


class Track(Struct, frozen=True):
    """A run of damage boxes."""

    name: str
    boxes: int


class Profile(Struct, frozen=True, kw_only=True):
    """A model's stat line (`name` is empty), or that of one of its components."""

    name: str
    values: dict[str, str]
    weapon_columns: tuple[str, ...]
    weapons: tuple[CardWeapon, ...]
    traits: tuple[str, ...]
    damage: tuple[Track, ...]


class Card(Struct, frozen=True, kw_only=True):
    title: str
    # The unit's name, when the title is the player's own.
    subtitle: str
    # Its group and squad.
    place: str
    rank: str
    # One model's price.
    each: str
    typed: bool
    upgrades: tuple[str, ...]
    # Cut short; the roster has them whole.
    notes: str
    # The models that it stands for, numbered within their line: a row of damage boxes each.
    numbers: tuple[int, ...]
    # How many models the line has. A long line takes several cards.
    count: int
    profiles: tuple[Profile, ...]
    # For each of `numbers`, its number among the force's like models; empty if it has no like.
    serials: tuple[int, ...] = ()
    # Those as a range, such as "#2-4".
    numbered: str = ""
    command: Command = Command()
    doubts: Doubts = Doubts()
    # The catalogue's id for each of `upgrades`.
    upgrade_ids: tuple[str, ...] = ()


class Term(Struct, frozen=True):
    """A glossary entry. `code` is how stat lines spell it, or empty if that is its name."""

    name: str
    code: str
    text: str


def profiles_of(stats: StatLine, name: str = "") -> Iterator[Profile]:
    if stats.values or stats.weapons or stats.traits or stats.damage:
        columns = tuple(dict.fromkeys(key for weapon in stats.weapons for key in weapon.stats))
        weapons = tuple(
            CardWeapon(w.label, w.name, tuple(w.stats.get(key, "") for key in columns), w.traits)
            for w in stats.weapons
        )
        tracks = tuple(Track(*pair) for pair in stats.damage.items() if pair[1] > 0)
        several = _SEVERAL.search(name)
        yield Profile(
            name=name,
            values=stats.values,
            weapon_columns=columns,
            weapons=weapons,
            traits=stats.traits,
            damage=tracks * min(int(several[1]), MODELS_ON_A_CARD) if several else tracks,
        )
    for part, line in stats.components.items():
        yield from profiles_of(line, part)


def numbers_by_card(count: int, profiles: Iterable[Profile]) -> list[tuple[int, ...]]:
    numbers = tuple(range(1, count + 1))
    tracks = max((len(set(profile.damage)) for profile in profiles), default=0)
    step = max(1, min(MODELS_ON_A_CARD, _TRACKS_ON_A_CARD // tracks)) if tracks else count
    return [numbers[start : start + step] for start in range(0, count, step)]


def serial_range(serials: Sequence[int]) -> str:
    if len(serials) > 1:
        return f"#{serials[0]}-{serials[-1]}"
    return f"#{serials[0]}" if serials else ""


def shortened(text: str, most: int) -> str:
    flat = " ".join(text.split())
    return flat if len(flat) <= most else f"{flat[:most].rstrip()}…"


def trait_entries(profiles: Iterable[Profile], ruleset: Ruleset) -> list[Trait]:
    """The catalogue's entry for each trait of these profiles and their weapons, once."""
    printed = dict.fromkeys(
        trait
        for profile in profiles
        for traits in (profile.traits, *(weapon.traits for weapon in profile.weapons))
        for trait in traits
    )
    return list({entry.id: entry for trait in printed for entry in ruleset.explain(trait)}.values())


def glossary_of(cards: Iterable[Card], ruleset: Ruleset) -> tuple[Term, ...]:
    """The traits on these cards, and the headings of their figures."""
    profiles = [profile for card in cards for profile in card.profiles]
    headings = {fold(one) for each in profiles for one in (*each.values, *each.weapon_columns)}
    meanings = [(one.name, one.id, one.summary) for one in trait_entries(profiles, ruleset)]
    meanings += [
        (t.name, t.code, t.summary) for t in ruleset.game.terms if fold(t.code) in headings
    ]
    terms = [
        Term(name, "" if fold(code) == fold(name) else code, text)
        for name, code, text in meanings
        if text
    ]
    return tuple(sorted(terms, key=lambda term: ((term.code or term.name).casefold(), term.name)))
