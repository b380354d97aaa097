"""A place in a line's tokens, and the small phrases that headings and entries share."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from armybuilder.rosters.quoting import unquote
from armybuilder.rosters.reading.words.tokens import Source, Token, number_of, tokenize
from armybuilder.rosters.reading.words.variants import MOST_WORDS, Variant
from armybuilder.rosters.reading.words.vocabulary import Found, Names, Vocabulary
from rules.catalogue.points import Points
from rules.document import limits

T = TypeVar("T")

LINKS = frozenset({"with", "and", "plus", "+", "&"})
PAUSES = frozenset({",", ";", ":", "-", "|", "/", ".", "=", "(", ")", "#"})
TIMES = ("x", "×")
_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_INSIDE_A_VARIANT = frozenset("-.,:/()")
_INSIDE_WORDS = frozenset("-.'’/!?&")

Sought = Literal["", "unit", "upgrade", "either", "ua"]


class LineError(Exception):
    """A line can't be read. If a name is at fault, `span` is where it stands and `sought` what it
    should have been. `options` are an id and a replacement for the span, when they are known.
    """

    def __init__(
        self,
        reason: str,
        span: tuple[int, int] = (0, 0),
        sought: Sought = "",
        options: tuple[tuple[str, str], ...] = (),
    ) -> None:
        super().__init__(reason)
        self.reason, self.span, self.sought, self.options = reason, span, sought, options


class Figure(Struct, frozen=True):
    """A number that may be a price. A "bare" one has no word such as TV to say so, and an
    "extra" one is an upgrade's, as in "+2 TV".
    """

    amount: Points
    kind: Literal["bare", "price", "each", "extra"]
    span: tuple[int, int]
    bracketed: bool


class Cursor:
    """Only `use` says that tokens have a meaning. Any that are merely passed over leave the line
    unread: see `accounting`.
    """

    def __init__(self, line: Source, vocabulary: Vocabulary, faction: str) -> None:
        self.line = line
        self.vocabulary = vocabulary
        self.faction = faction
        self.tokens = tokenize(line)
        self.at = 0
        self.used: set[int] = set()
        self._variants: dict[int, Found[Variant] | None] = {}
        self._found: dict[tuple[object, int], Found[Any] | None] = {}
        self._end = Token("end", "", len(line.text), len(line.text))

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    def peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at] if 0 <= at < len(self.tokens) else self._end

    def use(self, end: int) -> None:
        """Move on to `end`, having kept what the tokens say or found them to be boilerplate."""
        self.used.update(range(self.at, end))
        self.at = end

    def take(self, *keys: str) -> bool:
        taken = self.peek().key in keys
        self.at += taken
        return taken

    def find(self, names: Names[T], ahead: int = 0) -> Found[T] | None:
        key = (names, self.at + ahead)
        if key not in self._found:
            self._found[key] = names.longest(self.tokens, key[1])
        return self._found[key]

    def after_pauses(self, ahead: int) -> int:
        """How far ahead the first token from there is that is no comma, bracket or such."""
        while self.peek(ahead).key in PAUSES:
            ahead += 1
        return ahead

    def take_name(self, names: Names[T]) -> bool:
        if found := self.find(names):
            self.use(found.end)
        return found is not None

    def find_variant(self, ahead: int = 0, lead: Sequence[str] = ()) -> Found[Variant] | None:
        """The longest run of words that names a unit in any order, along with those of `lead`."""
        start = self.at + ahead
        if lead:
            return self._variant_from(start, list(lead))
        if start not in self._variants:
            self._variants[start] = self._variant_from(start, [])
        return self._variants[start]

    def _variant_from(self, start: int, words: list[str]) -> Found[Variant] | None:
        variants, best = self.vocabulary.variants, None
        for at, token in enumerate(self.tokens[start : start + 2 * MOST_WORDS], start):
            if token.kind == "mark":
                if at == start or token.key not in _INSIDE_A_VARIANT or self._labels(start, at):
                    break
                continue
            word = variants.singular(token.key)
            if not word or (token.kind == "number" and (at == start or not self._in_a_name(at))):
                break
            words.append(word)
            if (found := variants.named(words)) and self._stands_alone(start, at + 1):
                best = Found(at + 1, found)
        return best

    def _labels(self, start: int, end: int) -> bool:
        """Whether these tokens say what comes after them, as in "Support: Moab"."""
        vocabulary = self.vocabulary
        counted = start > 0 and self.tokens[start - 1].key in TIMES
        is_unit = end_of(self.find(vocabulary.units, start - self.at)) == end
        if counted or is_unit or self.tokens[end].key in ",(":
            return False
        tables: tuple[Names[Any], ...] = (vocabulary.headings, vocabulary.uas, vocabulary.ranks)
        named = any(end_of(self.find(table, start - self.at)) == end for table in tables)
        return named or self.tokens[end - 1].key == "command"

    def _in_a_name(self, at: int) -> bool:
        """Whether a number is like that of "MK2" or "Warrior 4", and no count or price."""
        before, token = self.tokens[at - 1 : at + 1]
        gap, after = self.line.text[before.end : token.start], at + 1 - self.at
        if before.kind == "mark":
            return before.key in "-." and self.tokens[at - 2].end == before.start
        counts = self.peek(after).key in TIMES and self.peek(after + 1).kind != "number"
        priced = counts or self.find(self.vocabulary.points, after)
        singular = self.vocabulary.variants.singular(before.key) == before.key
        return not gap or (gap == " " and singular and not priced)

    def _stands_alone(self, start: int, end: int) -> bool:
        """Not so the "Hunter, Assault" of "Hunter, Assault Jaguar", nor "Moab, Support: HM"."""
        vocabulary, ahead = self.vocabulary, end - self.at
        tables: tuple[Names[Any], ...] = vocabulary.units, vocabulary.upgrades, vocabulary.headings
        if any(
            end_of(self.find(t, at - self.at)) > end for t in tables for at in range(start, end)
        ):
            return False
        heads = self.peek(ahead - 2).kind == "mark" and self.find(vocabulary.headings, ahead - 1)
        ua = self.find(vocabulary.uas, ahead + 1) and not self.find(vocabulary.ranks, ahead + 1)
        follows = ua or (self.peek(ahead).key == ":" and self.peek(ahead + 1).kind != "word")
        return not (heads and follows)

    def is_plural(self, start: int, end: int) -> bool:
        """Whether a name that these tokens spell was made plural."""
        singular = self.vocabulary.variants.singular
        return any(singular(t.key) not in ("", t.key) for t in self.tokens[start:end])

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where these tokens stand in the line, with the bracket that closes one of theirs."""
        keys = [token.key for token in self.tokens[start:end]]
        if keys.count("(") > keys.count(")") and self.peek(end - self.at).key == ")":
            end += 1
        return self.tokens[start].start, self.tokens[end - 1].end

    def text(self, start: int, end: int) -> str:
        return self.line.text[slice(*self.span(start, end))]

    def text_of(self, token: Token) -> str:
        return self.line.text[token.start : token.end]

    def whole_number(self, token: Token) -> int:
        """0 for any other token."""
        number = number_of(self.text_of(token))
        return number if isinstance(number, int) else 0

    def take_quoted(self) -> str | None:
        token = self.peek()
        if token.kind != "quoted":
            return None
        self.use(self.at + 1)
        return within_name_limit(unquote(token.key))

    def leading_count(self) -> int:
        """How many tokens "2x", "x2", "2" or "two" takes here; 0 if there is none."""
        first, second = self.peek(), self.peek(1)
        if first.kind == "number" and second.key in TIMES:
            return 2
        if first.key in TIMES and second.kind == "number":
            return 2
        if first.kind == "number":
            return 0 if second.kind == "word" and second.start == first.end else 1
        return 1 if first.key in _NUMBER_WORDS else 0

    def take_count(self) -> int:
        taken = self.tokens[self.at : self.at + self.leading_count()]
        self.use(self.at + len(taken))
        token = next(token for token in taken if token.key not in TIMES)
        if token.kind == "word":
            return _NUMBER_WORDS.index(token.key) + 1
        count = self.whole_number(token)
        if not 1 <= count <= limits.COUNT:
            raise LineError(f"A count is a whole number from 1 to {limits.COUNT:,}.")
        return count

    def take_figure(self) -> Figure | None:
        """Such as "12 TV", "TV: 12", "25 points each", "@ 25", or a number that ends a phrase."""
        start = self.at
        each = self.take("@", "typed")
        labelled = self.take_name(self.vocabulary.points)
        if labelled:
            self.take(":", "=")
        token = self.peek()
        if token.kind == "number":
            self.at += 1
            labelled |= self.take_name(self.vocabulary.points)
            each |= self.take("each", "ea", "apiece")
            amount = number_of(self.text_of(token))
            if amount is not None and (labelled or each or self.peek().kind != "word"):
                kind: Literal["bare", "price"] = "price" if labelled else "bare"
                span = (token.start, token.end)
                if labelled or each:
                    self.used.update(range(start, self.at))
                return Figure(amount, "each" if each else kind, span, token.bracketed)
        self.used.difference_update(range(start, self.at))
        self.at = start
        return None

    def take_size(self) -> bool:
        """Skip "5 actions" or "Actions: 5", which the checker works out for itself."""
        words = ("action", "actions")
        if self.peek().kind == "number" and self.peek(1).key in words:
            self.use(self.at + 2)
        elif self.peek().key in words and self.peek(1).key == ":" and self.peek(2).kind == "number":
            self.use(self.at + 3)
        else:
            return False
        return True

    def phrase_end(self, ahead: int = 0) -> int:
        """Where the run of words that starts there ends: at a mark, a link, a count or a price."""
        start, self.at = self.at, self.at + ahead + 1
        while not self.done and not self._starts_another_phrase():
            self.at += 1
        end, self.at = self.at, start
        return end

    def _starts_another_phrase(self) -> bool:
        token = self.peek()
        joined = token.start == self.peek(-1).end
        if token.kind == "mark":
            return not (joined and token.key in _INSIDE_WORDS)
        if token.kind == "quoted" or token.key in LINKS or token.key == "on":
            return True
        if token.kind == "number" and not joined:
            return self.leading_count() == 2 or bool(self.find(self.vocabulary.points, 1))
        return token.key == "x" and not joined and self.leading_count() == 2

    def purchase_end(self, ahead: int = 0) -> int:
        """Where the longest unit or upgrade that starts there ends; 0 if none does."""
        units, upgrades = self.vocabulary.units, self.vocabulary.upgrades
        exact = max(end_of(self.find(units, ahead)), end_of(self.find(upgrades, ahead)))
        return max(exact, end_of(self.find_variant(ahead)))

    def resembles_purchase(self, text: str) -> bool:
        return self.vocabulary.units.resembles(text) or self.vocabulary.upgrades.resembles(text)


def end_of(found: Found[T] | None) -> int:
    return found.end if found else 0


def within_name_limit(name: str) -> str:
    if len(name) > limits.NAME:
        raise LineError(f"A name has at most {limits.NAME} characters.")
    return name
