"""Rate limits. The counters are in the database, so they hold across workers and machines."""

import ipaddress
import time
import unicodedata
from typing import Any, Literal, NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.http import HttpRequest

from armybuilder import tokens
from armybuilder.hosting import disks
from armybuilder.hosting.models import Counter
from armybuilder.quotas import RateLimitedError as RateLimitedError

Action = Literal[
    "login",
    "signup",
    "reset",
    "create",
    "pdf",
    "complete",
    "import",
    "report",
    "taps",
    "event",
    "entry",
    "event-pdf",
]


class Limit(NamedTuple):
    most: int
    minutes: int
    # "both" is one subject from one address.
    per: Literal["address", "subject", "both"] = "address"


_GUESSES = Limit(10, 15, "both")
# An address may be a hall of 100 players. One address alone can't use up an account's allowance,
# so a stranger can't lock its owner out.
LIMITS: dict[Action, tuple[Limit, ...]] = {
    "login": (_GUESSES, Limit(100, 60, "subject"), Limit(500, 10)),
    "signup": (Limit(400, 60),),
    "reset": (Limit(5, 60, "subject"), Limit(150, 60)),
    "create": (Limit(600, 10),),
    "pdf": (Limit(400, 10),),
    "complete": (Limit(500, 10),),
    "import": (Limit(60, 10),),
    "report": (Limit(120, 60),),
    "taps": (Limit(3000, 10, "both"),),
    "event": (Limit(600, 10),),
    "entry": (Limit(2000, 10),),
    "event-pdf": (Limit(60, 10),),
}
# These go on, uncounted, while the database is full or read-only. Their queues still bound them.
_ONLY_READ = ("pdf", "event-pdf", "complete", "import")
# Far above a real roster. Only text longer than this takes long enough to read to need a limit.
LONG_ROSTER = 32 * 1024

_COUNT = """
    INSERT INTO hosting_counter AS old (name, used, expires) VALUES (%(name)s, 1, %(expires)s)
    ON CONFLICT (name) DO UPDATE SET
        used = CASE WHEN old.expires > %(now)s THEN old.used + 1 ELSE 1 END,
        expires = CASE WHEN old.expires > %(now)s THEN old.expires ELSE excluded.expires END
"""


def throttle(request: HttpRequest, action: Action, subject: str = "") -> None:
    """Count one action for this address, and for `subject` (an account's name) if there is one.

    Raises RateLimitedError, which pages and the API answer with 429. A refused action counts
    toward nothing, so one guesser in a hall can't use up the others' allowance.
    """
    if not settings.RATE_LIMITS:
        return
    try:
        _count(request, action, subject)
    except DatabaseError as error:
        if action not in _ONLY_READ or not disks.is_unwritable(error):
            raise


def _count(request: HttpRequest, action: Action, subject: str) -> None:
    now, address = int(time.time()), client_address(request)
    with transaction.atomic(), connection.cursor() as cursor:
        waits = []
        for limit in LIMITS[action]:
            if subject or limit.per == "address":
                name = _name(action, limit, address, subject)
                cursor.execute(
                    _COUNT, {"name": name, "now": now, "expires": now + limit.minutes * 60}
                )
                used, expires = Counter.objects.values_list("used", "expires").get(name=name)
                if used > limit.most:
                    waits.append(expires - now)
        if waits:
            raise RateLimitedError(max(waits))


def throttle_import(request: HttpRequest, length: int) -> None:
    if length > LONG_ROSTER:
        throttle(request, "import")


def forgive_guesses(request: HttpRequest | None, user: Any, **_: Any) -> None:
    """Called on each login: whoever knows the password wasn't guessing."""
    if settings.RATE_LIMITS and request is not None:
        name = _name("login", _GUESSES, client_address(request), user.get_username())
        Counter.objects.filter(name=name).delete()


def clear_expired() -> None:
    Counter.objects.filter(expires__lte=int(time.time())).delete()


def client_address(request: HttpRequest) -> str:
    """The client's IPv4 address, or its IPv6 network, since one home has a whole /64."""
    # Each proxy appends the address that it saw. Anything before those is the client's own claim.
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    proxies, given = settings.HTTPS_PROXIES, request.META.get("REMOTE_ADDR", "")
    if 0 < proxies <= len(forwarded):
        given = forwarded[-proxies].strip() or given
    if given.startswith("[") or given.count(":") == 1:  # Some proxies add the port.
        given = given.removeprefix("[").partition("]" if "]" in given else ":")[0]
    try:
        address = ipaddress.ip_address(given)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def _name(action: Action, limit: Limit, address: str, subject: str) -> str:
    subject = unicodedata.normalize("NFKC", subject.strip()[:1000]).casefold()
    who = {"address": address, "subject": subject, "both": f"{address} {subject}"}[limit.per]
    return tokens.digest(f"{action} {limit.per} {who}")
