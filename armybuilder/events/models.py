from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from msgspec import Struct

from armybuilder import tokens
from armybuilder.forces.packing import PackedJsonField
from rules import registry
from rules.catalogue.game import Game
from rules.document import limits
from rules.document.draft import Document


class Event(models.Model):
    """Write it only through `organising`."""

    id = models.CharField(primary_key=True, max_length=20, default=tokens.new_id, editable=False)
    name = models.CharField(max_length=limits.NAME)
    game = models.CharField(max_length=50)
    limit = models.PositiveIntegerField()
    catalogue = models.CharField(max_length=64)
    # How many lists each player brings.
    lists = models.PositiveSmallIntegerField(default=1)
    notes = models.TextField(blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    # An IANA name, or an offset such as "+02:00".
    time_zone = models.CharField(max_length=64, default="UTC")
    # "deadline", "now" or "never".
    reveal = models.CharField(max_length=10, default="deadline")
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Game:
        return registry.games()[self.game]

    @cached_property
    def now(self) -> datetime:
        """Read once, so that a reply is wholly before the deadline or wholly after it."""
        return timezone.now()

    @property
    def is_closed(self) -> bool:
        return self.deadline is not None and self.now >= self.deadline

    @property
    def is_revealed(self) -> bool:
        return self.reveal == "now" or (self.reveal == "deadline" and self.is_closed)


class Amendment(Struct, frozen=True):
    """What an organiser did to an entry, or its player did after the deadline."""

    at: datetime
    what: str


class Entry(models.Model):
    """A player's lists, copied whole. Write it only through `entries`."""

    id = models.CharField(primary_key=True, max_length=20, default=tokens.new_id, editable=False)
    event = models.ForeignKey(Event, models.CASCADE, related_name="entries", db_index=False)
    player = models.CharField(max_length=limits.NAME)
    # The same for names that read alike. A removed entry has none, which frees its name.
    name_key = models.CharField(max_length=64, null=True, blank=True)  # noqa: DJ001
    # A JSON array of force documents, with its size in bytes and its digest.
    body = PackedJsonField()
    size = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    # Counts the sets of lists that it has held, so that a printed sheet can be told from a later.
    version = models.PositiveIntegerField(default=1)
    # The last verdict, and all that it depended on. Read it only through `verdicts`.
    verdict = models.TextField(blank=True)
    verdict_basis = models.CharField(max_length=64, blank=True)
    # Its player may hand in once more, though the deadline has passed.
    reopened = models.BooleanField(default=False)
    # A JSON array of `Amendment`s.
    history = models.TextField(default="[]")
    created = models.DateTimeField(default=timezone.now)
    handed_in = models.DateTimeField(default=timezone.now)
    # When the organiser removed it. It stays, so that its player can see that.
    removed = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["event", "name_key"], name="one_name")]

    def __str__(self) -> str:
        return self.player

    @property
    def documents(self) -> list[Document]:
        """Secrets included: show them only through `judging`."""
        return msgspec.json.decode(self.body, type=list[dict[str, Any]])

    @property
    def changes(self) -> list[Amendment]:
        return msgspec.json.decode(self.history, type=list[Amendment])


class Key(models.Model):
    """A token, browser or account that holds one entry or, with no entry, runs the event."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="keys")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="keys")
    # The digest of a token or of a browser's key, or "account" and the user's id.
    holder = models.CharField(max_length=64, db_index=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="event_keys"
    )
    # Whoever made the event or the entry, whom no revoking shuts out.
    is_maker = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"key to {self.entry_id or self.event_id}"


class Tie(models.Model):
    """A stored force that was started for an event, or handed in by someone who may edit it."""

    # No foreign key, so that nothing done to the force reaches the event.
    force_id = models.CharField(max_length=20)
    event = models.ForeignKey(Event, models.CASCADE, related_name="ties")
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="ties")
    # Which of the entry's lists it became, from 1.
    number = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["force_id", "event"], name="one_tie")]

    def __str__(self) -> str:
        return f"{self.force_id} for {self.event_id}"
