from django.db import models


class SiteKey(models.Model):
    """The one row holds Django's SECRET_KEY, so that every server and every backup has it."""

    value = models.TextField()

    def __str__(self) -> str:
        return "the site's secret key"


class Counter(models.Model):
    """How often something was done in the window that ends at `expires`, in Unix time."""

    # A digest of the action and of who did it.
    name = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField()
    expires = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.name}: {self.used}"
