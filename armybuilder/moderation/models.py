from django.db import models
from django.utils import timezone

LONGEST_REASON = 1000


class Takedown(models.Model):
    """A page that answers 410. It outlives what the page showed. Write it through `takedowns`."""

    page = models.CharField(primary_key=True, max_length=20)
    kind = models.CharField(max_length=30)
    created = models.DateTimeField(default=timezone.now)
    by_owner = models.BooleanField("withdrawn by its owner", default=False)

    class Meta:
        verbose_name = "take-down"

    def __str__(self) -> str:
        return f"{self.kind} {self.page}"


class PageReport(models.Model):
    """A visitor's complaint, waiting for the host. Nothing is kept of who made it."""

    page = models.CharField(max_length=20, db_index=True)
    kind = models.CharField(max_length=30)
    reason = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "report"

    def __str__(self) -> str:
        return f"report of {self.kind} {self.page}"
