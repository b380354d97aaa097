"""How many bytes a visitor, an account and an address may add, and the counting of them."""

import time
from typing import Literal, NamedTuple

from django.db import connection, transaction

from armybuilder import tokens
from armybuilder.hosting.models import Counter
from armybuilder.quotas import OverQuotaError

Payer = Literal["address", "account", "visitor"]


class Allowance(NamedTuple):
    most: int
    hours: int


_MB = 1_000_000
# Any hour may span two windows, so the worst that it adds is twice the hourly figure, and a third
# more on PostgreSQL. One visitor or account can't use up the allowance of an address, which a hall
# shares.
ALLOWANCES: dict[Payer, tuple[Allowance, ...]] = {
    "address": (Allowance(64 * _MB, 1), Allowance(400 * _MB, 24)),
    "account": (Allowance(30 * _MB, 1), Allowance(100 * _MB, 24)),
    "visitor": (Allowance(15 * _MB, 1), Allowance(50 * _MB, 24)),
}
_WHO = {"address": "One network address", "account": "An account", "visitor": "A visitor"}
# Short, since each new visitor adds counters that nobody pays for.
_NAME_LENGTH = 20

# It changes no row that would pass its limit, so that a save needs no read.
_TAKE = """
    INSERT INTO hosting_counter AS old (name, used, expires)
    VALUES (%(name)s, %(size)s, %(expires)s)
    ON CONFLICT (name) DO UPDATE SET
        used = CASE WHEN old.expires > %(now)s THEN old.used ELSE 0 END + excluded.used,
        expires = CASE WHEN old.expires > %(now)s THEN old.expires ELSE excluded.expires END
    WHERE old.expires <= %(now)s OR old.used + excluded.used <= %(most)s
"""


def take(size: int, payers: dict[Payer, str]) -> None:
    """Count `size` bytes against every payer, or against none. Raises OverQuotaError."""
    now = int(time.time())
    counters = {
        tokens.digest(f"bytes {payer} {one.hours} {name}")[:_NAME_LENGTH]: (payer, one)
        for payer, name in payers.items()
        for one in ALLOWANCES[payer]
    }
    rows = [
        {"name": name, "size": size, "now": now, "most": most, "expires": now + hours * 3600}
        for name, (_, (most, hours)) in counters.items()
        if size <= most
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_TAKE, rows)  # type: ignore[arg-type]
        if cursor.rowcount == len(counters):
            return
        transaction.set_rollback(True)
    raise _refusal(size, now, counters)


def _refusal(size: int, now: int, counters: dict[str, tuple[Payer, Allowance]]) -> OverQuotaError:
    """Names the allowance that is short for longest."""
    running = Counter.objects.filter(expires__gt=now).in_bulk(counters)

    def wait(name: str) -> int:
        allowance = counters[name][1]
        counter = running.get(name) or Counter(used=0, expires=now + allowance.hours * 3600)
        return counter.expires - now if counter.used + size > allowance.most else 1

    name = max(counters, key=wait)
    payer, (most, hours) = counters[name]
    period = "an hour" if hours == 1 else "a day"
    return OverQuotaError(wait(name), _WHO[payer], f"{most / _MB:g} MB {period}")
