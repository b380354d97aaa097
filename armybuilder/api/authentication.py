"""Bearer tokens: an account's API token, or the token of a force, an event or an entry."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from armybuilder.accounts.models import ApiToken, User
from armybuilder.forces import access
from armybuilder.forces.access import Editor
from armybuilder.forces.models import StoredForce


class BearerToken(BaseAuthentication):
    """Refuses nothing: only a force can tell whether an unknown token is its edit token."""

    def authenticate(self, request: Request) -> tuple[User | None, Editor]:
        scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        user = ApiToken.user_for(token) if token else None
        return user, Editor(user, token=token)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def editor_of(request: Request) -> Editor:
    assert isinstance(request.auth, Editor)
    return request.auth


class HasAccountOrCreates(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        editor = editor_of(request)
        if editor.user is None and request.method in ("GET", "HEAD"):
            raise _unauthorized("Send an account's API token")
        if editor.user is None and editor.token and request.method == "POST":
            raise _unauthorized("That is not an API token. Send none, or an account's")
        return True


class MayEdit(BasePermission):
    message = "This token may not change this force."

    def has_object_permission(self, request: Request, view: APIView, obj: StoredForce) -> bool:
        if not editor_of(request).token:
            raise _unauthorized("Send the edit token, or the owner's API token,")
        return access.may_edit(obj, editor_of(request))


def require_token(token: str, what: str) -> None:
    if not token:
        raise _unauthorized(what)


def _unauthorized(what: str) -> NotAuthenticated:
    return NotAuthenticated(f'{what} as "Authorization: Bearer TOKEN".')


class _BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """drf-spectacular finds this by its `target_class`."""

    target_class = BearerToken
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "The token of a force, an event or an entry, or its owner's API token."
        return {"type": "http", "scheme": "bearer", "description": description}
