"""Who a page's visitor is: their account, and the cookie by which a browser keeps its forces.

A request that shows no key may come from a browser that has one. So each key is also kept in a
cookie of its own name, which a later key can't overwrite, and keys that meet are joined.
"""

import re
from datetime import timedelta
from typing import TypeVar

from django.contrib.sessions.backends.base import UpdateError
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.events import access as events
from armybuilder.forces import access
from armybuilder.forces.access import Editor
from armybuilder.forces.models import StoredForce
from armybuilder.forces.store import keys
from armybuilder.hosting import disks
from armybuilder.play import seats
from armybuilder.shelves import store as shelves

Response = TypeVar("Response", bound=HttpResponseBase)

COOKIE = "armybuilder_browser"
KEPT_FOR = timedelta(days=366)
_KEY = re.compile(r"[0-9a-f]{48}")
_JOINED = "armybuilder.keys_joined"
_STILL_APART = "armybuilder.keys_still_apart"


def editor_of(request: HttpRequest) -> Editor:
    user = request.user if isinstance(request.user, User) else None
    key, *later = _keys(request) or [""]
    if later and not request.META.get(_JOINED):
        request.META[_JOINED] = True
        try:
            for other in later:
                keys.move_keys(other, Editor(browser=key))
                shelves.move_shelves(other, Editor(browser=key))
                seats.move_seats(other, Editor(browser=key))
                events.move_keys(other, Editor(browser=key))
        except DatabaseError as error:
            if not disks.is_unwritable(error):
                raise
            request.META[_STILL_APART] = True  # A later request will join them.
    return Editor(user, key)


def browser_key(request: HttpRequest) -> str:
    """Empty if it has none. Unlike `editor_of`, this never writes."""
    return next(iter(_keys(request)), "")


def with_browser(request: HttpRequest) -> Editor:
    """The visitor, given a browser key if they had none. Answer through `remember`."""
    if not _keys(request):
        key = tokens.new_token()
        request.COOKIES[_own_name(key)] = key
    return editor_of(request)


def remember(request: HttpRequest, response: Response) -> Response:
    """Keep the browser's key, and its sign-in, for another year."""
    editor = editor_of(request)
    if key := editor.browser:
        for name in [_own_name(key)] if _is_unread(request) else [COOKIE, _own_name(key)]:
            response.set_cookie(
                name, key, KEPT_FOR, secure=request.is_secure(), httponly=True, samesite="Lax"
            )
        for joined in [] if request.META.get(_STILL_APART) else _keys(request)[1:]:
            response.delete_cookie(_own_name(joined), samesite="Lax")
    # Saving a session renews it. Once a day is enough, and a tap should write only its edit.
    today = timezone.now().date().isoformat()
    if editor.user and request.method == "GET" and request.session.get("renewed") != today:
        request.session["renewed"] = today
        try:
            request.session.save()
        except UpdateError:  # The disk is full or read-only, and a page needs no write.
            request.session.modified = False
    return response


def own_force(request: HttpRequest, force_id: str, *, deleted: bool = False) -> StoredForce:
    """A force that the visitor may edit, as its owner or as a guest."""
    force = access.shared_force(force_id, deleted=deleted)
    if not access.may_edit(force, editor_of(request)):
        raise PermissionDenied(access.NOT_YOURS)
    return force


def force_as_owner(request: HttpRequest, force_id: str, *, deleted: bool = False) -> StoredForce:
    force = own_force(request, force_id, deleted=deleted)
    if not access.owns(force, editor_of(request)):
        raise PermissionDenied(
            "This force is shared with you. You can edit it, but only its owner can revoke its "
            "links, erase it or hand it over."
        )
    return force


def _own_name(key: str) -> str:
    return f"{COOKIE}_{tokens.digest(key)[:8]}"


def _keys(request: HttpRequest) -> list[str]:
    """The oldest first, which is the order in which a browser sends its cookies."""
    found = [key for name, key in request.COOKIES.items() if name.startswith(f"{COOKIE}_")]
    found.append(request.COOKIES.get(COOKIE, ""))
    return list(dict.fromkeys(filter(_KEY.fullmatch, found)))


def _is_unread(request: HttpRequest) -> bool:
    """Whether `COOKIE` may hold a key that didn't come through."""
    header = request.META.get("HTTP_COOKIE")
    if not header:
        # A browser with no cookies sends no header, so an empty one was lost on the way.
        return header == "" and "HTTP_USER_AGENT" in request.META
    return f"{COOKIE}=" in header and not _KEY.fullmatch(request.COOKIES.get(COOKIE, ""))
