"""Deciding, before it is received, whether a very large body is wanted."""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, close_old_connections
from django.http import parse_cookie

from armybuilder.hosting import bodies, sqlite_file
from armybuilder.hosting.bodies import Environ

# For each worker, since each may take 200 MB of disk while it arrives.
MOST_AT_ONCE = 2


def is_large(environ: Environ) -> bool:
    """True only where an account's download is imported."""
    return bodies.bytes_wanted(environ) > bodies.ADMIN_BYTES + 1


def turn_away_stranger(environ: Environ) -> bool:
    """Unless its sender is signed in, make the request a bodiless GET, which leads to signing in.

    It reads the database, so call it on one of Django's threads.
    """
    key = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME, "")
    sqlite_file.follow()
    close_old_connections()
    try:
        if key.isalnum() and SESSION_KEY in SessionStore(key):
            return False
    except Error:
        pass  # The GET will say that the database is away.
    finally:
        close_old_connections()
    drop_body(environ)
    return True


def drop_body(environ: Environ) -> None:
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ.update(REQUEST_METHOD="GET", CONTENT_LENGTH="0")
