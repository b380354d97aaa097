"""Chores that a worker does between requests, so that a site needs no cron job."""

import time
from contextlib import suppress

from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error

from armybuilder.accounts.models import Receipt
from armybuilder.hosting import ratelimits, site_key
from armybuilder.play import games

# A restore waits this long before it reports, so that every worker has followed it by then.
FOLLOW_SECONDS = 1
SWEEP_SECONDS = 15 * 60


class Upkeep:
    def __init__(self) -> None:
        self._follow_at = self._sweep_at = 0.0

    def run_if_due(self) -> None:
        now = time.monotonic()
        if now < self._follow_at:
            return
        # If the database is away, the request itself will say so.
        with suppress(Error):
            site_key.follow()
            ContentType.objects.clear_cache()  # A restore may have renumbered them.
            self._follow_at = now + FOLLOW_SECONDS
            if now >= self._sweep_at:
                self._sweep_at = now + SWEEP_SECONDS
                SessionStore.clear_expired()
                ratelimits.clear_expired()
                games.clear_untouched()
                Receipt.objects.filter(expires__lte=time.time()).delete()
            return
        self._follow_at = time.monotonic() + FOLLOW_SECONDS
