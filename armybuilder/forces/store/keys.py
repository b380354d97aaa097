"""Giving and taking away the right to edit a force."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from armybuilder import quotas, tokens
from armybuilder.accounts.models import User
from armybuilder.forces import access
from armybuilder.forces.access import Editor
from armybuilder.forces.models import EditKey, StoredForce


def issue_token(force: StoredForce, *, owner: bool = False, token: str = "") -> str:
    """A new edit token, returned this once. Earlier ones keep working.

    It is a guest's, unless `owner` is given or nobody has the force yet.
    """
    token = token or tokens.new_token()
    _grant(force.pk, tokens.digest(token), owner or _is_nobodys(force))
    return token


def admit_browser(force: StoredForce, browser: str) -> None:
    """As a guest, unless nobody has the force yet."""
    admit(force, Editor(browser=browser), owner=_is_nobodys(force))


@transaction.atomic
def admit(force: StoredForce, editor: Editor, *, owner: bool = False) -> None:
    """Let in the editor's account, or else their browser. It takes no right from anyone."""
    if editor.user is None:
        _grant(force.pk, tokens.digest(editor.browser), owner, is_browser=True)
        return
    stored = StoredForce.objects.filter(pk=force.pk)
    if owner:
        stored.filter(owner=None).update(owner=editor.user)
    if stored.filter(owner=editor.user).exists():
        editor.user.edit_keys.filter(force=force).delete()
    else:
        _grant(force.pk, f"account {editor.user.pk}", owner, user=editor.user)


def leave(force: StoredForce, editor: Editor) -> None:
    """Give up a guest's access. An owner's stays."""
    access.keys_held(editor).filter(force=force, is_owner=False).delete()


@transaction.atomic
def revoke_guests(force: StoredForce) -> None:
    """End every edit link and handover link, and the access of everyone who used one."""
    force.keys.filter(is_owner=False).delete()
    force.handovers.all().delete()


@transaction.atomic
def revoke_others(force: StoredForce, editor: Editor) -> None:
    """As `revoke_guests`, and end the owner's other keys too. Raises PermissionDenied for anyone
    but the owner.
    """
    if not access.owns(force, editor):
        raise PermissionDenied("Only its owner can revoke a force's links.")
    revoke_guests(force)
    access.other_keys(force, editor).delete()


def adopt(user: User, browser: str) -> None:
    """Move a browser's access to the account, so that signing out leaves none behind. What the
    browser owned, the account owns; where it was a guest, the account is one.
    """
    move_keys(browser, Editor(user))


@transaction.atomic
def move_keys(browser: str, to: Editor) -> None:
    keys = access.browser_keys(tokens.digest(browser))
    with quotas.waived():
        for key in keys:
            admit(key.force, to, owner=key.is_owner)
    keys.delete()


@transaction.atomic
def _grant(force_id: str, digest: str, owner: bool, **fields: object) -> None:
    if not EditKey.objects.filter(force_id=force_id, digest=digest).exists():
        quotas.charge(rows=1)
    key, _ = EditKey.objects.get_or_create(
        force_id=force_id, digest=digest, defaults={"is_owner": owner, **fields}
    )
    if owner and not key.is_owner:
        EditKey.objects.filter(pk=key.pk).update(is_owner=True)


def _is_nobodys(force: StoredForce) -> bool:
    return StoredForce.objects.filter(pk=force.pk, owner=None, keys=None).exists()
