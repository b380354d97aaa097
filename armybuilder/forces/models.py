from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from armybuilder import tokens
from armybuilder.forces.packing import PackedJsonField
from rules.document import limits
from rules.document.decoding import decode_stored
from rules.document.draft import Document


class HoldsDocument(models.Model):
    # JSON text rather than a JSON column, which would reorder keys and reject some strings.
    body = models.TextField()

    class Meta:
        abstract = True

    @property
    def document(self) -> Document:
        """The whole force, secrets included, pinned to its catalogue version."""
        return decode_stored(self.body)


class StoredForce(HoldsDocument):
    """A force at its newest revision. Write it only through `store`."""

    id = models.CharField(primary_key=True, max_length=20, default=tokens.new_id, editable=False)
    head = models.PositiveIntegerField(default=1)
    # Copied from the document, for listing and searching.
    game = models.CharField(max_length=50)
    name = models.CharField(max_length=limits.NAME, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="forces"
    )
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)
    # Set while it is in the bin, from where the owner can restore it.
    deleted = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name or self.id

    @cached_property
    def revisions_read(self) -> dict[int, "Revision"]:
        """By number. A revision never changes, so `store.revision` fetches each one once."""
        return {}


class Revision(HoldsDocument):
    body = PackedJsonField()
    force = models.ForeignKey(StoredForce, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    label = models.CharField(max_length=300, blank=True)
    created = models.DateTimeField(default=timezone.now)
    # The revisions that undo and redo bring back from here.
    undo_to = models.PositiveIntegerField(null=True, blank=True)
    redo_to = models.PositiveIntegerField(null=True, blank=True)
    # Names the form post that made it, so that the same post arriving twice changes nothing.
    submission = models.CharField(max_length=64, null=True, blank=True, unique=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["force", "number"], name="one_revision")]

    def __str__(self) -> str:
        return f"{self.force_id} #{self.number}"


class EditKey(models.Model):
    """What may edit one force: an edit token, a browser's cookie, or a guest's account."""

    force = models.ForeignKey(StoredForce, models.CASCADE, related_name="keys")
    digest = models.CharField(max_length=64)
    is_browser = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    # Any other key is a guest's.
    is_owner = models.BooleanField(default=False)
    # Set on an account's key, whose digest is of no secret.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="edit_keys"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "force"], name="one_key")]

    def __str__(self) -> str:
        return f"key to {self.force_id}"


class Handover(models.Model):
    """A link, not yet used, that gives away one force or all that a browser has."""

    digest = models.CharField(max_length=64, unique=True)
    force = models.ForeignKey(
        StoredForce, models.CASCADE, null=True, blank=True, related_name="handovers"
    )
    # The digest of the giving browser's key; empty when one force is given.
    browser = models.CharField(max_length=64, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"handover of {self.force_id or 'a browser'}"


class FrozenForce(HoldsDocument):
    """A revision handed in to an event. It has an id of its own and outlives its force."""

    id = models.CharField(primary_key=True, max_length=20, default=tokens.new_id, editable=False)
    force = models.ForeignKey(StoredForce, models.SET_NULL, null=True, related_name="frozen")
    number = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["force", "number"], name="frozen_once")]

    def __str__(self) -> str:
        return self.id
