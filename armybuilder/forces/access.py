"""Who may edit a force. Whoever has its id may read it."""

import re

from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec import Struct

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.forces.models import EditKey, FrozenForce, StoredForce

ID_PATTERN = "[a-z0-9]{20}"


class Editor(Struct, frozen=True):
    """What a request has to show: an account, a browser's key, an edit token."""

    user: User | None = None
    browser: str = ""
    token: str = ""


def find(force_id: str, *, deleted: bool = False) -> StoredForce | None:
    """With `deleted`, a force in the bin is found too."""
    if not re.fullmatch(ID_PATTERN, force_id):
        return None
    force = StoredForce.objects.filter(pk=force_id).first()
    return force if force and (deleted or not force.deleted) else None


def find_frozen(frozen_id: str) -> FrozenForce | None:
    if not re.fullmatch(ID_PATTERN, frozen_id):
        return None
    return FrozenForce.objects.filter(pk=frozen_id).first()


def may_edit(force: StoredForce, editor: Editor) -> bool:
    if editor.user is not None and force.owner_id == editor.user.pk:
        return True
    digests = [tokens.digest(secret) for secret in (editor.browser, editor.token) if secret]
    return bool(digests) and EditKey.objects.filter(force=force, digest__in=digests).exists()


def forces_of(editor: Editor) -> QuerySet[StoredForce]:
    """The account's and the browser's forces, those in the bin included, newest first."""
    mine = Q(pk__in=[])
    if editor.user is not None:
        mine |= Q(pk__in=StoredForce.objects.filter(owner=editor.user).values("pk"))
    if editor.browser:
        mine |= Q(pk__in=_keys_of(editor.browser).values("force"))
    return StoredForce.objects.filter(mine).order_by("-updated", "pk")


def issue_token(force: StoredForce) -> str:
    """A new edit token, returned this once. Earlier ones keep working."""
    token = tokens.new_token()
    EditKey.objects.create(force=force, digest=tokens.digest(token))
    return token


def admit_browser(force: StoredForce, browser: str) -> None:
    EditKey.objects.get_or_create(
        force=force, digest=tokens.digest(browser), defaults={"is_browser": True}
    )


def revoke_others(force: StoredForce, editor: Editor) -> None:
    """End every edit token, and the access of every browser but this one."""
    force.keys.exclude(digest=tokens.digest(editor.browser)).delete()


@transaction.atomic
def adopt(user: User, browser: str) -> None:
    """Move a browser's ownerless forces to the account, so that signing out leaves none behind."""
    held = _keys_of(browser).values("force")
    StoredForce.objects.filter(pk__in=held, owner=None).update(owner=user)
    _keys_of(browser).filter(force__owner=user).delete()


def _keys_of(browser: str) -> QuerySet[EditKey]:
    return EditKey.objects.filter(digest=tokens.digest(browser), is_browser=True)
