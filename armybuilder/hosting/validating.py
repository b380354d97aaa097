"""`armybuilder validate`: files in, verdicts out."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from armybuilder.catalogue import versions
from armybuilder.forces.checking import Checked, check_document
from armybuilder.rosters.importing import Assumed, Unread, read_any
from rules.catalogue.game import Game
from rules.document import limits
from rules.document.decoding import encode_json
from rules.document.errors import Problem, UnreadableError
from rules.document.force import Ruleset
from rules.document.reader import identify

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2

# Controls, line breaks, the marks that reorder text, and a file name's undecodable bytes.
_DRIVES_A_TERMINAL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


class Outcome(Struct, frozen=True):
    file: str
    # None unless the whole file was read: a verdict on part of a list would mislead.
    checked: Checked | None = None
    problems: tuple[Problem, ...] = ()
    unread: tuple[Unread, ...] = ()
    assumed: tuple[Assumed, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def status(self) -> int:
        if self.checked is None:
            return UNREADABLE
        return LEGAL if self.checked.report.legal else ILLEGAL


def validate(
    files: Sequence[str],
    *,
    as_json: bool,
    limit: int | None,
    current: bool,
    game: Game | None = None,
) -> int:
    """Print each file's outcome, and return the worst as an exit status."""
    worst = LEGAL
    for file in files:
        outcome = judge(file, limit, current, game)
        lines = [_as_json(outcome)] if as_json else map(printable, _as_text(outcome))
        print(*lines, sep="\n", flush=True)
        worst = max(worst, outcome.status)
    return worst


def judge(file: str, limit: int | None, current: bool, game: Game | None = None) -> Outcome:
    def rulesets(own: Game, version: str) -> Ruleset:
        return versions.ruleset(own, "" if current else version)

    try:
        imported = read_any(_read(file), rulesets, game=game.id if game else "", limit=limit)
        document = dict(imported.document)
        if game and (own := identify(document)[0]) is not game:
            raise UnreadableError.at("/game", f"This list is for {own.name}, not {game.name}.")
        if limit is not None:
            document["limit"] = limit
        if current:
            document.pop("catalogue", None)
        checked = None if imported.unread else check_document(document)
    except UnreadableError as error:
        return Outcome(file, problems=error.problems)
    return Outcome(file, checked, (), imported.unread, imported.assumed, imported.warnings)


def printable(text: str) -> str:
    return _DRIVES_A_TERMINAL.sub(lambda found: ascii(found[0])[1:-1], text)


def _read(file: str) -> bytes:
    try:
        if file == "-":
            return sys.stdin.buffer.read(limits.BODY_BYTES + 1)
        with Path(file).open("rb") as source:
            return source.read(limits.BODY_BYTES + 1)
    except OSError as error:
        raise UnreadableError.at("", f"The file can't be opened: {error.strerror}.") from None


def _as_json(outcome: Outcome) -> str:
    fields: dict[str, Any] = {"file": printable(outcome.file), "readable": bool(outcome.checked)}
    fields |= (
        msgspec.structs.asdict(outcome.checked.report) if outcome.checked else {"legal": False}
    )
    for name in ("problems", "unread", "assumed", "warnings"):
        fields[name] = getattr(outcome, name)
    # Escaped to ASCII, which survives any terminal and any code page.
    return re.sub("[^ -~]+", lambda run: json.dumps(run[0])[1:-1], encode_json(fields).decode())


def _as_text(outcome: Outcome) -> Iterator[str]:
    title = "standard input" if outcome.file == "-" else outcome.file
    if outcome.checked is None:
        yield f"{title}: unreadable, so not checked"
    else:
        yield from _verdict(title, outcome.checked)
    for problem in outcome.problems:
        yield f"  {problem}"
    for unread in outcome.unread:
        yield f"  line {unread.line}: {unread.text.strip()}"
        yield f"    {unread.reason}"
        yield from (f"    perhaps: {line.strip()}" for line in unread.rewrites[:3])
    for assumed in outcome.assumed:
        yield f"  assumed: {assumed.message}"
    for warning in outcome.warnings:
        yield f"  warning: {warning}"


def _verdict(title: str, checked: Checked) -> Iterator[str]:
    force, report, game = checked.force, checked.report, checked.force.ruleset.game
    verdict = "legal" if report.legal else "not legal"
    yield f"{title}: {verdict}, {report.cost} of {report.limit} {game.words.points}"
    about = (force.name, game.name, force.faction.name, force.sublist and force.sublist.name)
    yield f"  {', '.join(part for part in about if part)}; catalogue {report.catalogue}"
    for violation in report.violations:
        place = "; ".join(part for part in (violation.source, violation.path) if part)
        yield f"  {violation.severity} {violation.code}: {violation.message} ({place})"
        yield from (f"    fix: {fix.label}" for fix in violation.fixes)
    if game.notice:
        yield f"  note: {game.notice}"
