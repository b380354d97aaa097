"""This site's link to a force, as someone pasted it. It is looked up here, and never fetched."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http.request import split_domain_port, validate_host
from msgspec import Struct

from armybuilder import tokens
from armybuilder.forces import access
from armybuilder.forces.access import Editor
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import FrozenForce, StoredForce
from armybuilder.moderation import takedowns
from rules.document.draft import Document
from rules.document.errors import UnreadableError

_LONGEST = 2000
# A link may come inside a chat message, and without its scheme.
_ADDRESS = (
    r"(?ai)(?<![^\s<(\"'“‘])(?:https?://)?(?P<host>[\w.:\[\]-]*)"
    r"/(?P<kind>{kinds})/(?P<page>{page})(?!\w)(?:/(?P<number>\d)(?!\w))?"
)
_LINK = re.compile(_ADDRESS.format(kinds="f|frozen|play|entry", page=tokens.ID_PATTERN))
_EVENT_LINK = re.compile(_ADDRESS.format(kinds="e", page=tokens.ID_PATTERN))
_ANY_LINK = re.compile(r"(?i)<?https?://\S+")
_NOT_A_LINK = "That is not a link to a force. Paste its share link or its frozen link."
_ELSEWHERE = " Export the list there, and import that here."


class LinkError(ValueError):
    """Its message is for the player."""


class Entered(Struct, frozen=True):
    """A list that an event has revealed."""

    document: Document


# By the first step of a path. An app above this one adds its own, which is given an id and a list's
# number, and raises LinkError.
finders: dict[str, Callable[[str, int], Entered]] = {}


def find(link: str, host: str) -> StoredForce | FrozenForce | Entered:
    """From any address of a list; `host` is the request's. Raises LinkError.

    An edit link counts for no more than a share link. The document has its secrets, so show it
    only through `check_document(..., public=True)` unless the visitor may edit the force.
    """
    kind, page, number = _parts(_LINK, link, host, _NOT_A_LINK, _ELSEWHERE)
    if kind in finders:
        return finders[kind](page, number)
    if kind == "play":
        raise LinkError(_NOT_A_LINK)
    if found := access.find(page) if kind == "f" else access.find_frozen(page):
        return found
    missing = "There is no force at that link. It may have been deleted."
    raise LinkError(str(takedowns.gone(page) or missing))


def is_link(text: str) -> bool:
    """Whether it is a link and no list. An export holds a link too, but among lines or in JSON."""
    text = text.strip()
    if len(text) > _LONGEST or len(text.splitlines()) != 1 or text.startswith(("{", "[", "`")):
        return False
    return bool(_ANY_LINK.fullmatch(text) or _LINK.search(text))


def document_at(link: str, host: str, visitor: Editor) -> tuple[Document, str]:
    """The whole list and its force's id, for a visitor who may edit that force. For anyone else,
    the public version and "". Raises UnreadableError.
    """
    try:
        found = find(link, host)
    except LinkError as error:
        raise UnreadableError.at("", str(error)) from None
    force = found.force if isinstance(found, FrozenForce) else found
    if isinstance(force, StoredForce) and access.may_edit(force, visitor):
        return found.document, force.pk
    return check_document(found.document, fixes=False, public=True).force.document, ""


def event_of(link: str, host: str) -> str:
    """The id in an event's link. Raises LinkError."""
    return _parts(_EVENT_LINK, link, host, "That is not an event's link.", "")[1]


def page_of(link: str, host: str) -> tuple[str, str]:
    """The first step of the link's path (such as "f" or "play") and the id. Raises LinkError."""
    return _parts(_LINK, link, host, _NOT_A_LINK, _ELSEWHERE)[:2]


def _parts(
    pattern: re.Pattern[str], link: str, host: str, not_one: str, advice: str
) -> tuple[str, str, int]:
    found = pattern.search(link[:_LONGEST])
    if found is None:
        raise LinkError(not_one)
    named = split_domain_port(found["host"])[0]
    ours = [split_domain_port(host)[0], *(one for one in settings.ALLOWED_HOSTS if one != "*")]
    if found["host"] and not validate_host(named, ours):
        raise LinkError(
            f"That link is to another site, and only links to {host} work here.{advice}"
        )
    return found["kind"].lower(), found["page"].lower(), int(found["number"] or 1)
