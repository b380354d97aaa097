from django.db import models


class Snapshot(models.Model):
    """One published version of a game's data. Never changed or deleted: forces are pinned to it."""

    game = models.CharField(max_length=50)
    version = models.CharField(max_length=12)
    format = models.PositiveSmallIntegerField()
    # The game's own records as JSON, and the version of the game that it borrows from.
    data = models.TextField()
    borrowed_version = models.CharField(max_length=12, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "version"], name="one_snapshot")]

    def __str__(self) -> str:
        return f"{self.game} {self.version}"


class Head(models.Model):
    """The version of a game that is current."""

    game = models.CharField(max_length=50, primary_key=True)
    version = models.CharField(max_length=12)

    def __str__(self) -> str:
        return f"{self.game} {self.version}"
