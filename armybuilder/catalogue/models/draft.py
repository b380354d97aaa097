"""The editable tables. They hold each game's draft: the current version and any edits since.

Records name each other by id, with no foreign key, because a game may name records that it
borrows. Compiling checks every reference.
"""

from typing import Any, ClassVar

from django.db import models

from armybuilder.catalogue.models.fields import OrderedJSONField
from rules.document import limits


class Row(models.Model):
    # The field of CatalogueData that these rows fill.
    kind: ClassVar[str]

    game = models.CharField(max_length=50)
    key = models.CharField("id", max_length=limits.NAME)
    name = models.CharField(max_length=limits.NAME)
    source = models.TextField(blank=True, help_text="Where the book prints it.")
    notes = models.TextField(blank=True)
    aliases = OrderedJSONField(default=list, blank=True)
    retired = models.BooleanField(
        default=False,
        help_text="No longer offered. Forces that have it keep it, and are told when they update.",
    )
    stats = OrderedJSONField(default=dict, blank=True)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_%(class)s_id")]

    def __str__(self) -> str:
        return self.name


class Faction(Row):
    kind = "factions"

    playable = models.BooleanField(
        default=True, help_text="Untick for a shelf of units that no force calls its own."
    )
    rules = OrderedJSONField(default=dict, blank=True)


class Sublist(Row):
    kind = "sublists"

    faction = models.CharField(max_length=limits.NAME)
    rules = OrderedJSONField(default=dict, blank=True)

    class Meta(Row.Meta):
        verbose_name = "sub-list"


class Ua(Row):
    kind = "uas"

    class Meta(Row.Meta):
        verbose_name = "UA"


class Weapon(Row):
    kind = "weapons"


class Trait(Row):
    kind = "traits"

    summary = models.TextField(blank=True)


class PurchaseRow(Row):
    # The id's prefix, for filtering.
    faction = models.CharField(max_length=limits.NAME, blank=True)
    cost = models.DecimalField(max_digits=12, decimal_places=4, null=True, blank=True)
    tags = OrderedJSONField(default=list, blank=True)
    mended = OrderedJSONField(default=dict, blank=True)

    class Meta(Row.Meta):
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.faction = self.key.rpartition("/")[0]
        super().save(*args, **kwargs)


class Unit(PurchaseRow):
    kind = "units"

    family = models.CharField(
        max_length=limits.NAME, blank=True, help_text="Shared by the variants of one model."
    )
    actions = models.PositiveSmallIntegerField(
        default=1, help_text="As counted when building a force."
    )


class Upgrade(PurchaseRow):
    kind = "upgrades"

    level = models.CharField(
        max_length=10, default="model", choices={"model": "One model", "squad": "A whole squad"}
    )
    summary = models.TextField(blank=True)
    fits = OrderedJSONField(default=list, blank=True)


class AvailabilityRow(models.Model):
    ua = models.CharField("UA", max_length=limits.NAME)
    limit = models.CharField(
        max_length=limits.NAME,
        blank=True,
        help_text="The book's marks, such as 0+, 0-1 or CMD 0-1. Empty where it has none.",
    )

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.ua} {self.limit}".strip()


class UnitAvailability(AvailabilityRow):
    owner = models.ForeignKey(
        Unit, models.CASCADE, related_name="availabilities", verbose_name="unit"
    )

    class Meta(AvailabilityRow.Meta):
        verbose_name_plural = "unit availabilities"


class UpgradeAvailability(AvailabilityRow):
    owner = models.ForeignKey(
        Upgrade, models.CASCADE, related_name="availabilities", verbose_name="upgrade"
    )

    class Meta(AvailabilityRow.Meta):
        verbose_name_plural = "upgrade availabilities"
