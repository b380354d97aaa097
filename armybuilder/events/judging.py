"""An entry's lists against the event's limit and catalogue, whatever their documents say."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from armybuilder.events.models import Event
from armybuilder.forces.checking import Checked, pinned_ruleset, read_document
from armybuilder.slow_views import weigh
from rules.checking.checker import check
from rules.checking.secrecy import public_view, without_mark
from rules.checking.wording import counted
from rules.document import values
from rules.document.decoding import encode_json
from rules.document.draft import Document
from rules.document.errors import Problem, UnreadableError
from rules.document.force import Force
from rules.document.reader import check_upgrade_limit, identify, read
from rules.document.report import Violation

# More than an event asks for are kept, and make the entry illegal.
MOST_FORCES = 4
_MOST_LIST_BYTES = 128 * 1024
_SOURCE = "Event"
_WITHHELD = (
    "This is a public version, which leaves out any secrets, so it can't be handed in. "
    "Its owner must hand in the force itself, or its full export."
)


class Judged(Struct, frozen=True):
    lists: tuple[Checked, ...]
    # What is wrong with the lists taken together.
    violations: tuple[Violation, ...]

    @property
    def legal(self) -> bool:
        return not self.violations and all(one.report.legal for one in self.lists)


def accept_all(event: Event, sent: object) -> list[Document]:
    """As `accept`, for a request's `forces`."""
    forces = values.items(sent, "/forces")
    if not 1 <= len(forces) <= MOST_FORCES:
        message = f"An entry has 1 to {MOST_FORCES} forces, and this event asks for {event.lists}."
        raise UnreadableError.at("/forces", message)
    accepted, problems = [], list[Problem]()
    for index, document in enumerate(forces):
        try:
            accepted.append(accept(event, document))
        except UnreadableError as refusal:
            problems += (replace(p, path=f"/forces/{index}{p.path}") for p in refusal.problems)
    if problems:
        raise UnreadableError(problems)
    return accepted


def accept(event: Event, document: object) -> Document:
    """The copy to keep, legal or not. Raises UnreadableError."""
    if not isinstance(document, dict):
        raise values.wrong("", "a force document (an object)", document)
    game = identify({**document, "catalogue": ""})[0]
    if game is not event.rules:
        message = f"This list is for {game.name}, and the event is {event.rules.name}."
        raise UnreadableError.at("/game", message, [event.game])
    force = _read(event, document)
    if force.withheld:
        raise UnreadableError.at("/secrets_withheld", _WITHHELD)
    check_upgrade_limit(force)
    kept = without_mark(force.document)
    if len(encode_json(kept)) > _MOST_LIST_BYTES:
        raise UnreadableError.at(
            "", f"An event takes lists of up to {_MOST_LIST_BYTES // 1024} KB."
        )
    return kept


def judge(
    event: Event, documents: Sequence[Document], *, public: bool = False, fixes: bool = False
) -> Judged:
    """Of documents that were accepted. With `public`, as others see them after the reveal."""
    lists = tuple(_check(event, document, public, fixes) for document in documents)
    faults = []
    if len(lists) != event.lists:
        asked = counted(event.lists, "list")
        faults.append(("entry-lists", f"The event asks for {asked}; this entry has {len(lists)}."))
    if len({one.force.faction.id for one in lists}) > 1:
        faults.append(("entry-faction", "An entry's lists must be of one faction."))
    elif len({one.force.sublist and one.force.sublist.id for one in lists}) > 1:
        faults.append(("entry-sublist", "An entry's lists must be of one sub-list."))
    errors = (Violation(code, "error", message, "/forces", _SOURCE) for code, message in faults)
    return Judged(lists, tuple(errors))


def _read(event: Event, document: Document) -> Force:
    weigh(document)
    terms = {"limit": event.limit, "catalogue": event.catalogue}
    return read(document | terms, pinned_ruleset(event.rules, event.catalogue))


def _check(event: Event, document: Document, public: bool, fixes: bool) -> Checked:
    lacking = ""
    try:
        force = _read(event, document)
    except UnreadableError as refusal:
        # It is shown by the catalogue that it was handed in under.
        force, fixes = read_document(document | {"limit": event.limit}), False
        lacking = "The event's catalogue lacks something in this list."
        if not (public and event.rules.secrecy_notice):
            lacking += f" {refusal.problems[0].message}"
    force, report = (
        public_view(force, fixes=fixes) if public else (force, check(force, fixes=fixes))
    )
    if lacking:
        error = Violation("not-in-catalogue", "error", lacking, "", _SOURCE)
        report = replace(report, legal=False, violations=(error, *report.violations))
    return Checked(force, report, report.catalogue)
