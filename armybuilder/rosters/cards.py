"""Data cards and their glossary, from the report's final stat lines."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from rules.game import Ruleset
from rules.names import fold
from rules.report import StatLine

# These keep a card far shorter than a page.
MODELS_ON_A_CARD = 8
NOTES_ON_A_CARD = 240
PLACE_ON_A_CARD = 40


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
        yield Profile(
            name=name,
            values=stats.values,
            weapon_columns=columns,
            weapons=weapons,
            traits=stats.traits,
            damage=tuple(Track(*pair) for pair in stats.damage.items() if pair[1] > 0),
        )
    for part, line in stats.components.items():
        yield from profiles_of(line, part)


def numbers_by_card(count: int, profiles: Iterable[Profile]) -> list[tuple[int, ...]]:
    numbers = tuple(range(1, count + 1))
    step = MODELS_ON_A_CARD if any(profile.damage for profile in profiles) else count
    return [numbers[start : start + step] for start in range(0, count, step)]


def shortened(text: str, most: int) -> str:
    flat = " ".join(text.split())
    return flat if len(flat) <= most else f"{flat[:most].rstrip()}…"


def glossary_of(cards: Iterable[Card], ruleset: Ruleset) -> tuple[Term, ...]:
    printed = {
        trait
        for card in cards
        for profile in card.profiles
        for traits in (profile.traits, *(weapon.traits for weapon in profile.weapons))
        for trait in traits
    }
    entries = {entry.id: entry for trait in printed for entry in ruleset.explain(trait)}
    terms = [
        Term(entry.name, "" if fold(entry.id) == fold(entry.name) else entry.id, entry.summary)
        for entry in entries.values()
        if entry.summary
    ]
    return tuple(sorted(terms, key=lambda term: ((term.code or term.name).casefold(), term.name)))
