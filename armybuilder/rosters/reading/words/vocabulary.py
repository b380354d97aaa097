"""The names that a line may hold, found by the longest run of tokens that spells one."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct

from armybuilder.rosters.reading.words.tokens import Token
from armybuilder.rosters.reading.words.variants import Variants, words_of
from rules.catalogue.game import Choice
from rules.catalogue.index import Catalogue
from rules.catalogue.matching import likenesses, names_of, slips_for, word_forms
from rules.catalogue.names import fold
from rules.catalogue.records import GENERIC, Purchase, Unit, Upgrade
from rules.document.force import Ruleset

T = TypeVar("T")
P = TypeVar("P", bound=Purchase)

_ENDS_A_NAME = frozenset({",", ";", ":", "+", "|", "=", "×", "with", "\ufffd"})
_LONGEST_NAME = 60
_POINTS = ("tv", "cv", "pt", "pts", "point", "points", "threat value", "cost")
_RANK_NAMES = {"co": ("force commander", "army commander", "warlord"), "cgl": ("group leader",)}
_KINDS = ("gear", "strider", "tank", "vehicle", "model", "mini", "miniature")
_SQUAD_NOUNS = ("", "unit", "squad", "role")
_SUPPORT = ("support", "attached support", "attached", "attachment", "secondary", "supporting")
# Headings only in a game that has support squads.
_OTHER_SUPPORT = ("su", "sup", "supp", "suppt", "spt", "sprt", "support group", "secondary group")
# These head a group only with a number, since many a title has one.
_NUMBERED = ("cadre", "squadron", "section", "platoon")
_ROLES = ("group", "primary", "support", "secondary", "attached")
_EQUIPMENT = ("armor", "armour", "launcher", "launchers", "pack", "kit", "upgrade", "weapon")


class Found(Struct, Generic[T], frozen=True):
    # The index of the first token after the name.
    end: int
    meanings: list[T]


class Names(Generic[T]):
    def __init__(self, pairs: Iterable[tuple[str, T]]) -> None:
        self.meanings: dict[str, list[T]] = {}
        for name, meaning in pairs:
            if key := fold(name):
                known = self.meanings.setdefault(key, [])
                if not any(other is meaning for other in known):
                    known.append(meaning)
        self._keys = sorted(self.meanings)
        self._openings = {key[:length] for key in self._keys for length in (1, 2)}

    def longest(self, tokens: Sequence[Token], start: int) -> Found[T] | None:
        """Spaces and punctuation inside a name don't count, and any word may be a plural."""
        if start >= len(tokens) or tokens[start].key[:2] not in self._openings:
            return None
        best = None
        stems = [""]
        for at in range(start, min(len(tokens), start + _LONGEST_NAME)):
            token = tokens[at]
            if token.kind == "mark" and at > start and token.key not in _ENDS_A_NAME:
                continue
            if token.kind not in ("word", "number") or _opens_a_price(tokens, at, start):
                break
            stems = [stem + form for stem in stems for form in word_forms(token.key)]
            stems = [stem for stem in stems if self._begins_a_name(stem)]
            if not stems:
                break
            key = next((stem for stem in stems if stem in self.meanings), None)
            if key and _ends_a_word(tokens, at):
                best = Found(at + 1, self.meanings[key])
        return best

    def resembles(self, text: str) -> bool:
        """Whether the text is one of the names, or a slip or two away from one."""
        return bool(self.near(text))

    def near(self, text: str) -> list[T]:
        return [meaning for name in slips_for(text, self._keys) for meaning in self.meanings[name]]

    def similar(self, text: str) -> Iterator[tuple[float, T]]:
        """Meanings with a score out of 100."""
        for score, name in likenesses(text, self._keys):
            for meaning in self.meanings[name]:
                yield score, meaning

    def _begins_a_name(self, stem: str) -> bool:
        at = bisect_left(self._keys, stem)
        return at < len(self._keys) and self._keys[at].startswith(stem)


def _opens_a_price(tokens: Sequence[Token], at: int, start: int) -> bool:
    return at > start and tokens[at].kind == "number" and tokens[at - 1].key == "("


def _ends_a_word(tokens: Sequence[Token], at: int) -> bool:
    after = tokens[at + 1] if at + 1 < len(tokens) else None
    if after is None or after.start > tokens[at].end or after.kind not in ("word", "number"):
        return True
    return after.key == "x" or after.kind == "number"


class Vocabulary:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.game = game = ruleset.game
        self.catalogue = catalogue = ruleset.catalogue
        data, words = catalogue.data, game.words
        self.units = Names(_spellings(data.units, catalogue))
        self.upgrades = Names(_spellings(data.upgrades, catalogue))
        self.levels = Names((one.title or one.upgrade.name, one) for one in ruleset.levels())
        self.ranks = Names(
            (n, rank)
            for rank in game.ranks
            for n in (rank.id, rank.short, rank.name, *_RANK_NAMES.get(rank.id, ()))
        )
        self.uas = Names((n, ua) for ua in data.uas for n in (ua.id, ua.name, *ua.aliases))
        self.factions = Names((n, f) for f in data.factions for n in (f.id, f.name, *f.aliases))
        self.points = _phrases(words.points, *_POINTS)
        self.ua_label = _phrases(words.ua, "ua")
        # Words that may follow a unit's name and add nothing, as in "5x Hunter Gears".
        self.kinds = _phrases(*_KINDS)
        leads = _SUPPORT + _OTHER_SUPPORT if game.has_support else _SUPPORT
        supports = [f"{lead} {noun}" for lead in leads for noun in _SQUAD_NOUNS]
        self.headings = Names(
            [(name, "group") for name in (words.group, "group", "combat group", "cg", "squad")]
            + [(f"primary {noun}", "primary") for noun in _SQUAD_NOUNS]
            + [(name, "support") for name in supports]
            + [("pu", "primary"), (words.primary, "primary"), (words.support, "support")]
            + [(name, "numbered") for name in _NUMBERED]
        )
        # The words of a heading that are long enough to tell a slip for.
        self.roles = Names((word, word.title()) for word in _ROLES)
        self.variants = Variants(catalogue)
        equipment = (*data.weapons, *(upgrade for upgrade in data.upgrades if not upgrade.fits))
        self.equipment_words = {*_EQUIPMENT, *(w for e in equipment for w in words_of(e.name)[-1:])}
        self.faction_uas = {(u.faction, a.ua) for u in data.units for a in u.availabilities}
        self._beginnings = _by_beginning(upgrade for upgrade in data.upgrades if not upgrade.fits)
        self._parts: dict[str, Names[Choice] | None] = {}

    def upgrade_begun(self, words: Sequence[str]) -> Upgrade | None:
        """One for any unit that these may be short for, as "vets" and "grenades" are."""
        each_word = [
            {upgrade for form in word_forms(word) for upgrade in self._beginnings.get(form, ())}
            for word in words
        ]
        found = set.intersection(*each_word) if words else set()
        return min(found, key=lambda upgrade: upgrade.id, default=None)

    def parts(self, unit: Unit) -> Names[Choice] | None:
        """What the unit may be given by a bare name; None if nothing."""
        if unit.id not in self._parts:
            pairs = [pair for choice in self.ruleset.parts(unit) for pair in self._part(choice)]
            self._parts[unit.id] = Names(pairs) if pairs else None
        return self._parts[unit.id]

    def _part(self, choice: Choice) -> Iterator[tuple[str, Choice]]:
        """Its title as it stands, and with the weapon's code for its name."""
        yield choice.title, choice
        if weapon := self.catalogue.weapons.get(choice.on):
            yield choice.title.replace(weapon.name, weapon.id), choice


@lru_cache(maxsize=8)
def vocabulary_of(ruleset: Ruleset) -> Vocabulary:
    return Vocabulary(ruleset)


def _by_beginning(upgrades: Iterable[Upgrade]) -> dict[str, list[Upgrade]]:
    """By the first three or more letters of any word of their names."""
    found: dict[str, list[Upgrade]] = {}
    for upgrade in upgrades:
        for word in words_of(upgrade.name):
            for length in range(3, len(word) + 1):
                found.setdefault(word[:length], []).append(upgrade)
    return found


def _phrases(*names: str) -> Names[bool]:
    return Names((name, True) for name in names)


def _spellings(records: Iterable[P], catalogue: Catalogue) -> Iterator[tuple[str, P]]:
    for record in records:
        owner = catalogue.factions.get(record.faction)
        prefixes = {"", record.faction, owner.name if owner else ""}
        for name in names_of(record):
            yield from ((prefix + name, record) for prefix in prefixes)


def nearest(
    text: str,
    faction: str,
    tables: Iterable[Names[Unit] | Names[Upgrade]],
    models_only: bool = False,
) -> list[Purchase]:
    """Up to three records to suggest. What the faction can buy comes first when it is close."""
    scores: dict[Purchase, float] = {}
    for table in tables:
        for score, record in table.similar(text):
            if record.retired or (models_only and isinstance(record, Upgrade) and not record.fits):
                continue
            score += 8 if record.faction in (faction, "", GENERIC) else 0
            if score >= 45:
                scores[record] = max(score, scores.get(record, 0))
    return sorted(scores, key=lambda record: (-scores[record], record.id))[:3]
