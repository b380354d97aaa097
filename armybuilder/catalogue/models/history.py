"""What has been published, and what the program last shipped."""

from django.db import models

from armybuilder.catalogue.models.fields import OrderedJSONField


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
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["game", "version"], name="one_snapshot")]

    def __str__(self) -> str:
        return f"{self.game} {self.version}"


class Head(models.Model):
    """The version of a game that is current."""

    game = models.CharField(max_length=50, primary_key=True)
    version = models.CharField(max_length=12)

    class Meta:
        verbose_name = "game"
        verbose_name_plural = "drafts and versions"
        default_permissions = ("view",)
        permissions = [("publish", "Can import, publish, discard and roll back")]

    def __str__(self) -> str:
        return f"{self.game} {self.version}"


class Publication(models.Model):
    """One time that a version became current."""

    game = models.CharField(max_length=50)
    version = models.CharField(max_length=12)
    created = models.DateTimeField(auto_now_add=True)
    # Players see the note. Only the admin shows the author.
    note = models.CharField(max_length=300, blank=True)
    author = models.CharField(max_length=150, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game} {self.version}"


class Shipment(models.Model):
    """The fixtures last merged into a game: the base of the next three-way merge."""

    game = models.CharField(max_length=50, primary_key=True)
    format = models.PositiveSmallIntegerField()
    data = models.TextField()
    # Of the files last tried, and why they couldn't be merged, if so.
    digest = models.CharField(max_length=64)
    problem = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.game


class Conflict(models.Model):
    """A field that both the keeper and the shipped fixtures changed."""

    game = models.CharField(max_length=50)
    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=200)
    path = OrderedJSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.key}, {'.'.join(self.path)}"
