from django.conf import settings
from django.db import models
from django.utils import timezone

from armybuilder import tokens
from armybuilder.forces.packing import PackedJsonField
from rules.document import limits


class PlayedGame(models.Model):
    """It has no foreign key to its force, so nothing that is done to the force reaches it."""

    id = models.CharField(primary_key=True, max_length=20, default=tokens.new_id, editable=False)
    # The address that it was started from, and that page's id.
    source = models.CharField(max_length=200)
    source_id = models.CharField(max_length=20, blank=True)
    # The force that it is listed with.
    force_id = models.CharField(max_length=20, blank=True)
    # The digest of the document that it was made from, to tell when the list has changed.
    basis = models.CharField(max_length=64)
    name = models.CharField(max_length=limits.NAME, blank=True)
    # From `rules.play.describe`. The public one is empty where it would be the same.
    table = PackedJsonField()
    public_table = PackedJsonField(blank=True)
    # The private link's key is made from this and the site's secret.
    salt = models.CharField(max_length=20, default=tokens.new_id)
    # How many entries its log has.
    length = models.PositiveIntegerField(default=0)
    # One line on how it ended; empty while it is being played.
    outcome = models.CharField(max_length=200, blank=True)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "game"
        indexes = [
            models.Index(fields=["created"], condition=models.Q(length=0), name="untouched_games")
        ]

    def __str__(self) -> str:
        return self.name or self.id


class Seat(models.Model):
    """An account or a browser that may play one game."""

    game = models.ForeignKey(PlayedGame, models.CASCADE, related_name="seats")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="seats"
    )
    # The digest of the browser's key, or "account" and the user's id.
    holder = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["holder", "game"], name="one_seat")]

    def __str__(self) -> str:
        return f"seat at {self.game_id}"


class LogEntry(models.Model):
    """Write it only through `logs`."""

    game = models.ForeignKey(PlayedGame, models.CASCADE, related_name="entries", db_index=False)
    # From 1, in the order of arrival, which is not the order of play.
    number = models.PositiveIntegerField()
    # The id that the device gave it.
    uid = models.CharField(max_length=40)
    secret = models.BooleanField(default=False)
    body = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_entry_number"),
            models.UniqueConstraint(fields=["game", "uid"], name="one_entry_id"),
        ]

    def __str__(self) -> str:
        return f"{self.game_id} #{self.number}"


class Opponent(models.Model):
    """The public version of an opponent's force, as it was when its link was pasted."""

    game = models.ForeignKey(PlayedGame, models.CASCADE, related_name="opponents", db_index=False)
    # Made from the description, so that the same link pasted twice is stored once.
    uid = models.CharField(max_length=20)
    table = PackedJsonField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "uid"], name="one_opponent")]

    def __str__(self) -> str:
        return f"opponent in {self.game_id}"
