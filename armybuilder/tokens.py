"""Unguessable ids and tokens. A token is stored only as its digest."""

import hashlib
import re
import secrets

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
ID_PATTERN = "[a-z0-9]{20}"
_ID = re.compile(ID_PATTERN)


def new_id() -> str:
    """100 random bits, in characters that survive a chat and being read aloud."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(20))


def is_id(text: str) -> bool:
    """Ask before a look-up: PostgreSQL refuses some text, such as NUL, with an error."""
    return bool(_ID.fullmatch(text))


def new_token() -> str:
    return secrets.token_hex(24)


def digest(token: str) -> str:
    # Tokens are long and random, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
