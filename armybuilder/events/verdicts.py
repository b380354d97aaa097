"""Each entry's verdict, kept so that a desk opens without checking every list again.

A kept verdict is used only if its basis is unchanged: the lists, the event's terms, and the source
code that judged them. So nothing has to be invalidated, and no race can leave a wrong one in use.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from django.db import DatabaseError, transaction
from msgspec import Struct

import rules
from armybuilder import __version__, catalogue, tokens
from armybuilder.events import access, judging
from armybuilder.events.models import Entry, Event
from armybuilder.rosters.cards import shortened
from armybuilder.rosters.sheet import figure
from rules.catalogue.names import quoted
from rules.document.force import Force
from rules.document.report import Report

_MOST_REASONS = 10
_LONGEST_REASON = 400


def _source_digest() -> str:
    files = [*Path(rules.__file__).parent.rglob("*"), *Path(__file__).parent.glob("*")]
    files += Path(catalogue.__file__).parent.glob("*")
    digest = hashlib.sha256(__version__.encode())
    for name in sorted(str(file) for file in files if file.suffix in (".py", ".toml")):
        digest.update(Path(name).read_bytes())
    return digest.hexdigest()


# Read at start-up, since an upgrade replaces the files under a server that is still running.
_CHECKER = _source_digest()


class Line(Struct, frozen=True):
    title: str
    faction_id: str
    faction: str
    sublist: str
    # With what any secrets cost.
    cost: str

    @property
    def army(self) -> str:
        return f"{self.faction}, {self.sublist}" if self.sublist else self.faction


class Verdict(Struct, frozen=True):
    legal: bool
    lists: tuple[Line, ...]
    # These may name secrets.
    reasons: tuple[str, ...]
    # What the checker can't vouch for, and so the organiser should look at.
    cautions: tuple[str, ...]


class Row(Struct, frozen=True):
    entry: Entry
    verdict: Verdict


class Shift(Struct, frozen=True):
    entry: Entry
    before: Verdict
    after: Verdict


def rows(event: Event) -> list[Row]:
    """Every entry that counts, in a number of queries that doesn't grow with them."""
    entries = list(access.entries_of(event).defer("body"))
    if any(entry.verdict_basis != _basis(event, entry) for entry in entries):
        entries = list(access.entries_of(event))
        _renew(event, [one for one in entries if one.verdict_basis != _basis(event, one)])
    decode = msgspec.json.Decoder(Verdict).decode
    return [Row(entry, decode(entry.verdict)) for entry in entries]


def stamp(event: Event, entry: Entry) -> None:
    """Set the entry's verdict, without saving it."""
    entry.verdict = msgspec.json.encode(of(event, entry)).decode()
    entry.verdict_basis = _basis(event, entry)


def of(event: Event, entry: Entry) -> Verdict:
    if entry.verdict_basis == _basis(event, entry):
        return msgspec.json.decode(entry.verdict, type=Verdict)
    judged = judging.judge(event, entry.documents)
    reasons = [violation.message for violation in judged.violations]
    lines, cautions = [], []
    for number, checked in enumerate(judged.lists, 1):
        force, which = checked.force, f"List {number}: " * (len(judged.lists) > 1)
        sublist, cost = force.sublist.name if force.sublist else "", figure(checked.report.cost)
        lines.append(Line(force.title, force.faction.id, force.faction.name, sublist, cost))
        reasons += [which + error.message for error in checked.report.errors]
        cautions += [which + caution for caution in _cautions(force, checked.report)]
    return Verdict(judged.legal, tuple(lines), _first(reasons), _first(cautions))


def shifts(event: Event, changed: Event) -> list[Shift]:
    """The entries whose verdict would change with the event's terms. Nothing is saved."""
    every = (Shift(one, of(event, one), of(changed, one)) for one in access.entries_of(event))
    return [shift for shift in every if shift.before.legal != shift.after.legal]


def _cautions(force: Force, report: Report) -> Iterator[str]:
    for option in force.ruleset.game.options:
        if option.by_agreement and force.options.get(option.id):
            yield f"It has the option {quoted(option.name)}, which all players must agree to."
    if any(model.typed for squad in report.squads() for model in squad.models):
        yield "It has prices typed by the player."
    for violation in report.violations:
        # A warning about the limit is the same for everyone, and the organiser's own choice.
        if violation.severity == "warning" and violation.path != "/limit":
            yield violation.message


def _first(messages: list[str]) -> tuple[str, ...]:
    first = tuple(shortened(one, _LONGEST_REASON) for one in messages[:_MOST_REASONS])
    return (
        first
        if len(first) == len(messages)
        else (*first, f"And {len(messages) - len(first):,} more.")
    )


def _basis(event: Event, entry: Entry) -> str:
    terms = f"{event.game} {event.limit} {event.catalogue} {event.lists}"
    return tokens.digest(f"{_CHECKER} {terms} {entry.digest}")


def _renew(event: Event, stale: Sequence[Entry]) -> None:
    for entry in stale:
        stamp(event, entry)
    # If the disk is full, the next reader judges them again.
    with suppress(DatabaseError), transaction.atomic():
        list(Event.objects.filter(pk=event.pk).select_for_update().values("pk"))
        Entry.objects.bulk_update(stale, ["verdict", "verdict_basis"], batch_size=128)
