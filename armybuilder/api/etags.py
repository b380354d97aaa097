"""Entity tags for stored forces.

A tag has two parts: the state of the force, and what else its report depends on. `If-Match`
compares only the first, so that publishing a catalogue doesn't make a player's edit stale.
"""

from typing import Any

from django.utils.crypto import salted_hmac

from armybuilder import __version__
from armybuilder.forces.checking import Checked, check_document, read_document
from armybuilder.forces.models import StoredForce
from rules.checking.secrecy import hides_something, without_mark
from rules.document.decoding import encode_json


def etag(stored: StoredForce, checked: Checked, *, owner: bool) -> str:
    secretive = not owner and checked.force.ruleset.game.secrecy_notice
    state = _public_state(stored, checked) if secretive else _state(stored)
    return f'"{state}-{_sign(checked.current, __version__)[:8]}"'


def tags_in(header: str) -> list[str]:
    """Lenient about quotes and `W/`, which clients drop and compressing proxies add."""
    return [tag.strip().removeprefix("W/").strip('"') for tag in header.split(",")]


def is_among(tag: str, if_none_match: str) -> bool:
    return not {"*", tag.strip('"')}.isdisjoint(tags_in(if_none_match))


def forbids_write(stored: StoredForce, if_none_match: str) -> bool:
    return bool(_states(if_none_match) & {"*", _state(stored)})


def permits_write(stored: StoredForce, if_match: str) -> bool:
    states = _states(if_match)
    if states & {"*", _state(stored)}:
        return True
    force = read_document(stored.document)
    if not force.ruleset.game.secrecy_notice or hides_something(force):
        return False
    shown = check_document(stored.document, fixes=False, public=True)
    return _public_state(stored, shown) in states


def document_to_save(stored: StoredForce, if_match: str, document: Any) -> Any:
    """A public view that may be put back hid nothing, so its mark doesn't come with it."""
    if not isinstance(document, dict) or _states(if_match) & {"*", _state(stored)}:
        return document
    return document if read_document(stored.document).withheld else without_mark(document)


def _states(if_match: str) -> set[str]:
    return {tag.partition("-")[0] for tag in tags_in(if_match)}


def _state(stored: StoredForce) -> str:
    return _sign(stored.pk, stored.head)


def _public_state(stored: StoredForce, shown: Checked) -> str:
    # Made only of what the reader sees: even a revision's number would show a secret change.
    return _sign(stored.pk, shown.force.document, [error.code for error in shown.report.errors])


def _sign(*parts: object) -> str:
    return salted_hmac("force etag", encode_json(parts), algorithm="sha256").hexdigest()[:24]
