"""Reading an operator's choices. A bad value ends the program with a message that names it."""

import ipaddress
import os
import re
import sys
from email.utils import parseaddr
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import unquote, urlsplit

import dj_database_url
import platformdirs

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

_HOST = re.compile(r"\*|\.?[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\]")
_SWITCH = dict.fromkeys(("", "on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
# Without these, a database that stops answering would hold a request for many minutes.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}


def fail(message: str) -> NoReturn:
    """Exit with 2, since 1 is the verdict "illegal"."""
    print(f"armybuilder: {message}", file=sys.stderr)
    raise SystemExit(2)


def home() -> Path:
    given = _value("ARMYBUILDER_HOME") or platformdirs.user_data_dir("armybuilder")
    try:
        folder = Path(given).expanduser().absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        fail(f"ARMYBUILDER_HOME must be a folder that can be written to: {error}")
    return folder


def hosts() -> list[str]:
    names = _value("ARMYBUILDER_HOSTS").lower().replace(",", " ").split()
    for name in names:
        if not _HOST.fullmatch(name):
            fail(
                f"ARMYBUILDER_HOSTS has {name!r}. Give host names with no scheme, port or path, "
                "such as lists.example.org,www.example.org."
            )
    return names


def https_proxies() -> int:
    given = _value("ARMYBUILDER_HTTPS_PROXIES") or "0"
    if not re.fullmatch("[0-9]", given):
        fail(
            f"ARMYBUILDER_HTTPS_PROXIES is {given!r}. "
            "Give the number of proxies in front of the site, usually 1."
        )
    if given != "0" and not hosts():
        fail("ARMYBUILDER_HTTPS_PROXIES needs ARMYBUILDER_HOSTS, the site's public host name.")
    return int(given)


def rate_limits() -> bool:
    given = _value("ARMYBUILDER_RATE_LIMITS")
    if given.lower() not in _SWITCH:
        fail(f"ARMYBUILDER_RATE_LIMITS is {given!r}. Give on or off.")
    return _SWITCH[given.lower()]


def database(home: Path) -> dict[str, Any]:
    url = _value("DATABASE_URL")
    chosen = _postgres(url) if url else sqlite(home / "armybuilder.sqlite3")
    return chosen | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": bool(url)}


def sqlite(path: Path) -> dict[str, Any]:
    pragmas = [
        "journal_mode=WAL",
        # FULL syncs each commit, so an acknowledged revision outlives a power cut.
        "synchronous=FULL",
        "fullfsync=ON",
        # Debian's default writes zeros to the log for all that is erased, doubling the files.
        "secure_delete=FAST",
    ]
    options = {
        # A transaction that began as a reader can't wait for the write lock; it fails at once.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in pragmas),
    }
    return {"ENGINE": "armybuilder.hosting.sqlite3", "NAME": str(path), "OPTIONS": options}


def mail() -> dict[str, Any]:
    """Django's mail settings. With no server, mail is dropped: a log must hold no reset link."""
    given = _value("ARMYBUILDER_MAIL_URL")
    if not given:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    try:
        url = urlsplit(given)
        port = url.port or {"smtp": 587, "smtps": 465}.get(url.scheme)
    except ValueError:
        url, port = urlsplit(""), None
    if url.scheme not in ("smtp", "smtps") or not url.hostname or url.path.strip("/") or url.query:
        fail(_malformed("ARMYBUILDER_MAIL_URL", "smtp://USER:PASSWORD@HOST:587 (or smtps://)"))
    sender = _value("ARMYBUILDER_MAIL_FROM")
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1]):
        fail("ARMYBUILDER_MAIL_URL needs ARMYBUILDER_MAIL_FROM, such as lists@example.org.")
    if not hosts() or "*" in hosts():
        fail("ARMYBUILDER_MAIL_URL needs the site's name in ARMYBUILDER_HOSTS, for mailed links.")
    return {
        "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_USE_TLS": url.scheme == "smtp" and not _is_loopback(url.hostname),
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender,
    }


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _postgres(url: str) -> dict[str, Any]:
    try:
        parsed: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed.get("NAME"):
        fail(_malformed("DATABASE_URL", "postgresql://USER:PASSWORD@HOST:5432/NAME"))
    options = _POSTGRES_TIMEOUTS | parsed.get("OPTIONS", {})
    options.pop("pool", None)  # A worker's threads, each with a lasting connection, are the pool.
    # Outside a transaction, a pooler would send a cursor's next fetch to another session.
    return parsed | {"OPTIONS": options, "DISABLE_SERVER_SIDE_CURSORS": True}


def _malformed(name: str, form: str) -> str:
    # The value may hold a password, so it isn't repeated.
    return f"{name} must look like {form}, with any / ? # or @ in the password percent-encoded."


def _value(name: str) -> str:
    return os.environ.get(name, "").strip()
