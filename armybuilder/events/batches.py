"""Many entries at once, from the links that an organiser pastes and the files that they upload."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import PurePath

from msgspec import Struct

from armybuilder.events import entries, judging, sources, terms, verdicts
from armybuilder.events.models import Entry, Event
from armybuilder.events.sources import Picked
from armybuilder.forces import links
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import read_document
from armybuilder.quotas import OverQuotaError
from armybuilder.rosters.files import text_of
from rules.document import limits
from rules.document.errors import UnreadableError

_MOST_AT_ONCE = entries.MOST_ENTRIES * terms.MOST_LISTS
_LONGEST_LINE = 1000
_WORD = re.compile(r"[^\s,;|]+")
_NUMBERED = re.compile(r"(?P<player>.+?)(?:[ _-]+list)?[ _-]+\(?(?P<number>\d+|[a-z])\)?", re.I)


class Outcome(Struct, frozen=True):
    player: str
    # The pasted lines or the files' names.
    lines: Sequence[str]
    files: Sequence[str]
    # None if it was refused, and then `messages` say why.
    entry: Entry | None = None
    legal: bool = False
    messages: Sequence[str] = ()


class _Pile(Struct):
    """One player's lists. With no name, the first list's title stands in."""

    player: str = ""
    lines: list[str] = []
    files: list[str] = []
    readers: list[Callable[[], Picked]] = []


def take_in(
    event: Event, pasted: str, files: Sequence[tuple[str, bytes]], host: str, organiser: Editor
) -> list[Outcome]:
    """Each player's entry is added or refused by itself. Raises UnreadableError past the limit."""
    lines = list(dict.fromkeys(filter(None, map(str.strip, pasted.splitlines()))))
    if not lines and not files:
        raise UnreadableError.at("", "Paste some links, or choose some files.")
    if len(lines) + len(files) > _MOST_AT_ONCE:
        raise UnreadableError.at("", f"Add at most {_MOST_AT_ONCE} lines and files at a time.")

    def read_file(data: bytes) -> Picked:
        return sources.from_text(event, text_of(data), host, organiser)

    piles: dict[str, _Pile] = {}
    for line in lines:
        player, found = _split(line[:_LONGEST_LINE])
        pile = piles.setdefault(entries.name_key(player) if player else line, _Pile(player))
        pile.lines.append(line)
        pile.readers += [partial(sources.from_link, event, one, host, organiser) for one in found]
    players = _players([PurePath(name).stem for name, _ in files], event.lists)
    for name, data in sorted(files):
        player = players[PurePath(name).stem]
        pile = piles.setdefault(entries.name_key(player), _Pile(player))
        pile.files.append(name)
        pile.readers.append(partial(read_file, data))
    titles = Counter[str]()
    return [_add(event, pile, titles) for pile in piles.values()]


def _split(line: str) -> tuple[str, list[str]]:
    """A name and links. A line with no link is left for the look-up to refuse."""
    found = [word for word in _WORD.findall(line) if links.is_link(word)]
    name = _WORD.sub(lambda word: "" if word[0] in found else word[0], line)
    return name.strip(" \t,;|:-–—"), found or [line]


def _players(stems: Sequence[str], lists: int) -> Mapping[str, str]:
    """By stem. Files called Ann 1 and Ann 2 are one player's, but not beside an Ann 3."""
    numbered = {stem: found for stem in stems if (found := _NUMBERED.fullmatch(stem))}
    numbers: defaultdict[str, set[str]] = defaultdict(set)
    for found in numbered.values():
        numbers[found["player"].casefold()].add(found["number"].lower())

    def player(stem: str) -> str:
        found = numbered.get(stem)
        if found and lists > 1 and numbers[found["player"].casefold()] in ({"1", "2"}, {"a", "b"}):
            return found["player"]
        return stem

    return {stem: player(stem).replace("_", " ") for stem in stems}


def _add(event: Event, pile: _Pile, titles: Counter[str]) -> Outcome:
    player = pile.player
    try:
        if len(pile.readers) > judging.MOST_FORCES:
            message = f"This is {len(pile.readers)} lists, and the event asks for {event.lists}."
            raise UnreadableError.at("", message)
        picked = [read() for read in pile.readers]
        documents = [one.document for one in picked]
        if not player:
            player = read_document(documents[0]).title[: limits.NAME - 10]
            titles[player] += 1
            player += f" ({titles[player]})" * (titles[player] > 1)
        player = terms.name(player, "")
        # The same batch sent twice adds nothing, and is no fault.
        entry = event.entries.filter(name_key=entries.name_key(player)).first()
        if entry is None or entry.documents != documents:
            entry = entries.hand_in(event, entries.Submission(player, documents, True), Editor())
    except UnreadableError as refusal:
        messages = [problem.message for problem in refusal.problems]
    except (entries.ConflictError, OverQuotaError) as refusal:
        messages = [str(refusal)]
    else:
        verdict = verdicts.of(entry.event, entry)
        messages = [*verdict.reasons, *(remark for one in picked for remark in one.remarks)]
        return Outcome(player, pile.lines, pile.files, entry, verdict.legal, messages)
    return Outcome(player, pile.lines, pile.files, messages=messages)
