"""One secret key for a site, however many machines serve it."""

from contextlib import suppress

from django.conf import settings

from armybuilder.hosting import key_file
from armybuilder.hosting.models import SiteKey


def settle() -> None:
    """Give a new database this home's key, or take the one that the database has."""
    stored, _ = SiteKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
    if stored.value != settings.SECRET_KEY:
        settings.SECRET_KEY = stored.value
        with suppress(OSError):  # The home's copy is only a spare.
            key_file.replace(settings.HOME, stored.value)


def follow() -> None:
    """In a running server: take up the key that a restore has brought."""
    if value := SiteKey.objects.values_list("value", flat=True).first():
        settings.SECRET_KEY = value
