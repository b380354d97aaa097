from django.conf import settings
from django.db import models


class Shelf(models.Model):
    """An account's or a browser's miniatures for one game. Write it only through `store`."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="shelves"
    )
    # The digest of the browser's key; empty on an account's shelf.
    browser = models.CharField(max_length=64, blank=True)
    game = models.CharField(max_length=50)
    # Whether a miniature may stand for its weapon variants.
    variants = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "game"], name="one_shelf_for_an_account"),
            models.UniqueConstraint(
                fields=["browser", "game"],
                condition=models.Q(owner=None),
                name="one_shelf_for_a_browser",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} shelf {self.pk}"


class Holding(models.Model):
    """A row for each unit, so that taps in two tabs can't overwrite each other."""

    shelf = models.ForeignKey(Shelf, models.CASCADE, related_name="holdings", db_index=False)
    unit = models.TextField()
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["shelf", "unit"], name="one_holding")]

    def __str__(self) -> str:
        return f"{self.count} × {self.unit}"
