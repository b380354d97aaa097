"""Who owns a force, and who may edit it as a guest. Whoever has its id may read it."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from msgspec import Struct

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.forces.models import EditKey, FrozenForce, StoredForce
from armybuilder.moderation.models import Takedown

NOT_YOURS = "This force is someone else's. You can view it, or make a copy."


class Editor(Struct, frozen=True):
    """What a request has to show: an account, a browser's key, an edit token."""

    user: User | None = None
    browser: str = ""
    token: str = ""

    @property
    def holder(self) -> str:
        """Whom a new seat or event key is given to: the account, or else a digest."""
        if self.user:
            return f"account {self.user.pk}"
        return tokens.digest(self.browser or self.token)

    @property
    def holders(self) -> list[str]:
        """Each `holder` that this request can show that it is."""
        digests = [tokens.digest(one) for one in (self.browser, self.token) if one]
        return [*digests, self.holder] if self.user else digests


def find(force_id: str, *, deleted: bool = False) -> StoredForce | None:
    """With `deleted`, a force in the bin is found too."""
    if not tokens.is_id(force_id):
        return None
    force = StoredForce.objects.filter(pk=force_id).first()
    return force if force and (deleted or not force.deleted) else None


def shared_force(force_id: str, *, deleted: bool = False) -> StoredForce:
    """As `find`, but raises Http404."""
    if force := find(force_id, deleted=deleted):
        return force
    raise Http404("There is no such force. It may have been deleted.")


def find_frozen(frozen_id: str) -> FrozenForce | None:
    if not tokens.is_id(frozen_id):
        return None
    return _standing(FrozenForce.objects.filter(pk=frozen_id)).first()


def frozen_of(force: StoredForce) -> QuerySet[FrozenForce]:
    """Its frozen links that work, the latest revision first, without their documents."""
    return _standing(force.frozen.order_by("-number").defer("body"))


def may_edit(force: StoredForce, editor: Editor) -> bool:
    """True of the owner and of a guest."""
    return _is_its_account(force, editor) or keys_held(editor).filter(force=force).exists()


def owns(force: StoredForce, editor: Editor) -> bool:
    """Only the owner revokes, erases or hands over."""
    keys = keys_held(editor).filter(force=force, is_owner=True)
    return _is_its_account(force, editor) or keys.exists()


def forces_of(editor: Editor) -> QuerySet[StoredForce]:
    """All that the editor may edit, those in the bin included, newest first."""
    return _forces(editor, keys_held(editor))


def owned_by(editor: Editor) -> QuerySet[StoredForce]:
    """As `forces_of`, without those in which the editor is a guest."""
    return _forces(editor, keys_held(editor).filter(is_owner=True))


def other_keys(force: StoredForce, editor: Editor) -> QuerySet[EditKey]:
    return force.keys.exclude(pk__in=keys_held(editor).values("pk"))


def browser_keys(digest: str) -> QuerySet[EditKey]:
    keys = EditKey.objects.filter(digest=digest, is_browser=True)
    return keys.select_related("force").defer("force__body")


def _standing(frozen: QuerySet[FrozenForce]) -> QuerySet[FrozenForce]:
    return frozen.filter(~Exists(Takedown.objects.filter(pk=OuterRef("pk"))))


def _is_its_account(force: StoredForce, editor: Editor) -> bool:
    return editor.user is not None and force.owner_id == editor.user.pk


def keys_held(editor: Editor) -> QuerySet[EditKey]:
    held = Q(digest__in=[tokens.digest(one) for one in (editor.browser, editor.token) if one])
    return EditKey.objects.filter(held | Q(user=editor.user) if editor.user else held)


def _forces(editor: Editor, keys: QuerySet[EditKey]) -> QuerySet[StoredForce]:
    mine = Q(pk__in=keys.values("force"))
    if editor.user is not None:
        mine |= Q(pk__in=StoredForce.objects.filter(owner=editor.user).values("pk"))
    return StoredForce.objects.filter(mine).order_by("-updated", "pk")
