"""The home's copy of the secret key. The database's copy, in `site_key`, outranks it."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from armybuilder.hosting import disks
from armybuilder.hosting.environment import fail

NAME = "secret-key"


def read_or_create(home: Path) -> str:
    path = home / NAME
    try:
        if not path.exists():
            # A link fails if the name is taken, so of two racing processes the first one wins.
            with _staged(home, secrets.token_urlsafe(50)) as staged, suppress(FileExistsError):
                _link(staged, path)
        key = path.read_text(encoding="ascii").strip()
    except (OSError, UnicodeDecodeError) as error:
        if disks.is_unwritable(error) and not os.path.lexists(path):
            return secrets.token_urlsafe(50)  # Until `site_key` takes the database's.
        fail(f"The secret key in {home} can't be used: {error}")
    return key or fail(f"{path} is empty. Delete it, and it will be made again.")


def replace(home: Path, key: str) -> None:
    with _staged(home, key) as staged:
        staged.replace(home / NAME)


def _link(staged: Path, path: Path) -> None:
    try:
        path.hardlink_to(staged)
    except OSError:
        if path.exists():
            raise FileExistsError from None
        staged.replace(path)  # This file system has no hard links.


@contextmanager
def _staged(home: Path, key: str) -> Iterator[Path]:
    """A complete file that only its owner may read."""
    descriptor, name = tempfile.mkstemp(dir=home, prefix=f".{NAME}-")
    try:
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(key)
            file.flush()
            os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
