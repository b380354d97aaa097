"""A place in a line's tokens, and the small phrases that headings and entries share."""

from typing import Any, Literal, TypeVar

from msgspec import Struct

from armybuilder.rosters.quoting import unquote
from armybuilder.rosters.reading.tokens import Source, Token, number_of, tokenize
from armybuilder.rosters.reading.vocabulary import Found, Names, Vocabulary
from rules import limits
from rules.points import Points

T = TypeVar("T")

LINKS = frozenset({"with", "and", "plus", "+", "&"})
PAUSES = frozenset({",", ";", ":", "-", "|", "/", ".", "=", "(", ")", "#"})
TIMES = ("x", "×")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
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
    """A number that may be a price. A "bare" one has no word such as TV to say so."""

    amount: Points
    kind: Literal["bare", "price", "each"]
    span: tuple[int, int]
    bracketed: bool


class Cursor:
    def __init__(self, line: Source, vocabulary: Vocabulary, faction: str) -> None:
        self.line = line
        self.vocabulary = vocabulary
        self.faction = faction
        self.tokens = tokenize(line)
        self.at = 0
        self._found: dict[tuple[object, int], Found[Any] | None] = {}
        self._end = Token("end", "", len(line.text), len(line.text))

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    def peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at] if 0 <= at < len(self.tokens) else self._end

    def take(self, *keys: str) -> bool:
        taken = self.peek().key in keys
        self.at += taken
        return taken

    def find(self, names: Names[T], ahead: int = 0) -> Found[T] | None:
        key = (names, self.at + ahead)
        if key not in self._found:
            self._found[key] = names.longest(self.tokens, key[1])
        return self._found[key]

    def take_name(self, names: Names[T]) -> bool:
        if found := self.find(names):
            self.at = found.end
        return found is not None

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

    def take_quoted(self) -> str | None:
        token = self.peek()
        if token.kind != "quoted":
            return None
        self.at += 1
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
        self.at += len(taken)
        token = next(token for token in taken if token.key not in TIMES)
        if token.kind == "word":
            return _NUMBER_WORDS.index(token.key) + 1
        count = number_of(self.text_of(token))
        if not isinstance(count, int) or not 1 <= count <= limits.COUNT:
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
                return Figure(amount, "each" if each else kind, span, token.bracketed)
        self.at = start
        return None

    def take_size(self) -> bool:
        """Skip "5 actions" or "Actions: 5", which the checker works out for itself."""
        words = ("action", "actions")
        if self.peek().kind == "number" and self.peek(1).key in words:
            self.at += 2
        elif self.peek().key in words and self.peek(1).key == ":" and self.peek(2).kind == "number":
            self.at += 3
        else:
            return False
        return True

    def phrase_end(self) -> int:
        """Where the run of words that starts here ends: at a mark, a link, a count or a price."""
        start = self.at
        self.at += 1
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
        return max(end_of(self.find(units, ahead)), end_of(self.find(upgrades, ahead)))

    def resembles_purchase(self, text: str) -> bool:
        return self.vocabulary.units.resembles(text) or self.vocabulary.upgrades.resembles(text)


def end_of(found: Found[T] | None) -> int:
    return found.end if found else 0


def within_name_limit(name: str) -> str:
    if len(name) > limits.NAME:
        raise LineError(f"A name has at most {limits.NAME} characters.")
    return name
