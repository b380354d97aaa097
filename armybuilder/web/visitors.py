"""Who a page's visitor is: their account, and the cookie by which a browser keeps its forces."""

import re
from datetime import timedelta
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.forces import access
from armybuilder.forces.access import Editor
from armybuilder.forces.models import StoredForce

Response = TypeVar("Response", bound=HttpResponseBase)

COOKIE = "armybuilder_browser"
KEPT_FOR = timedelta(days=366)
_KEY = re.compile(r"[0-9a-f]{48}")


def editor_of(request: HttpRequest) -> Editor:
    browser = request.COOKIES.get(COOKIE, "")
    user = request.user if isinstance(request.user, User) else None
    return Editor(user, browser if _KEY.fullmatch(browser) else "")


def with_browser(request: HttpRequest) -> Editor:
    """The visitor, given a browser key if they had none. Answer through `remember`."""
    editor = editor_of(request)
    if not editor.browser:
        request.COOKIES[COOKIE] = tokens.new_token()
    return editor_of(request)


def remember(request: HttpRequest, response: Response) -> Response:
    """Keep the browser's key for another year."""
    if browser := editor_of(request).browser:
        response.set_cookie(
            COOKIE, browser, KEPT_FOR, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
    return response


def shared_force(force_id: str) -> StoredForce:
    force = access.find(force_id)
    if force is None:
        raise Http404("There is no such force. It may have been deleted.")
    return force


def own_force(request: HttpRequest, force_id: str, *, deleted: bool = False) -> StoredForce:
    force = access.find(force_id, deleted=deleted)
    if force is None:
        raise Http404("There is no such force. It may have been deleted.")
    if not access.may_edit(force, editor_of(request)):
        raise PermissionDenied("This force is someone else's. You can view it, or make a copy.")
    return force
