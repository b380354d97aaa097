"""Numbers in the margin, which may be places in a list or counts: "(3) Hunters"."""

from armybuilder.rosters.reading.lines.accounting import MARGIN_NUMBER
from armybuilder.rosters.reading.words.cursor import Cursor, end_of
from armybuilder.rosters.reading.words.tokens import Source, restated, source
from armybuilder.rosters.reading.words.vocabulary import Vocabulary

_CHARACTERS_SAMPLED = 120


def without_numbering(lines: list[Source], vocabulary: Vocabulary) -> list[Source]:
    """A number that is neither in sequence nor plainly a count stays, and is asked about."""
    plain = list(lines)
    # For each numbered line: its number, the one before it at its indent, and its own count.
    numbered: list[tuple[int, int, int, str]] = []
    last: dict[int, int] = {}
    brackets_count = False
    for at, line in enumerate(lines):
        if found := MARGIN_NUMBER.search(line.margin):
            number, before = int(found[1]), last.get(line.indent, 0)
            count = _count(line, vocabulary)
            restarts = number == 1 and not (numbered and numbered[-1][0] == at - 1)
            if found[0].startswith("(") and count != "said":
                brackets_count |= count == "plural" or not (number == before + 1 or restarts)
            numbered.append((at, number, before, count))
            last[line.indent] = number
    for at, number, before, count in numbered:
        line = lines[at]
        bracketed, indent = "(" in line.margin, " " * line.indent
        if number == 1 or count == "said":
            continue
        if count == "plural":
            plain[at] = restated(line, f"{indent}{number}x {line.body}")
        elif bracketed and brackets_count:
            guess = f"{number} is taken to be a count"
            plain[at] = restated(line, f"{indent}{number}x {line.body}", guess)
        elif 0 < before < number:
            sure = number == before + 1 and not bracketed
            guess = "" if sure else f"{number} is taken to number the line, not to count its models"
            plain[at] = restated(line, f"{indent}- {line.body}", guess)
    return plain


def _count(line: Source, vocabulary: Vocabulary) -> str:
    """Whether a line needs no count ("said"), names several models ("plural"), or neither."""
    cursor = Cursor(source(line.number, "", line.text[:_CHARACTERS_SAMPLED]), vocabulary, "")
    end = cursor.purchase_end()
    heads = end_of(cursor.find(vocabulary.headings)) or end_of(cursor.find(vocabulary.uas))
    if heads and not end:
        return "plain" if cursor.find(vocabulary.ranks) else "said"
    if not end and cursor.leading_count() and not cursor.find(vocabulary.ranks):
        return "said"
    for at in range(end, end + 3):
        cursor.at = at
        if end and cursor.leading_count() == 2:
            return "said"
    return "plural" if cursor.is_plural(0, end) else "plain"
