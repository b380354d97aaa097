"""The backup format: lines of JSON under gzip, whose checksum shows any damage.

A header comes first. Then each table is a heading and its rows, an array a line; then the end.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError
from msgspec import Struct

FORMAT = 1
_MARK = b'{"armybuilder_backup":'
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, msgspec.DecodeError, UnicodeDecodeError)


class Header(Struct):
    format: int = msgspec.field(name="armybuilder_backup")
    version: str
    created: datetime
    # The schema that the rows fit: every migration applied, as (app, name).
    migrations: list[tuple[str, str]]


class Table(Struct, tag="table"):
    model: str
    columns: list[str]


class End(Struct, tag="end"):
    entries: int


Row = list[Any]
Entry = Table | Row


def write(path: Path, header: Header, entries: Iterable[Entry]) -> None:
    """The file appears only when it is complete, and only its owner may read it."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".backup-")
    try:
        with os.fdopen(descriptor, "wb") as raw:
            with gzip.GzipFile("", "wb", 6, raw) as file:
                file.write(_line(header))
                count = 0
                for entry in entries:
                    file.write(_line(entry))
                    count += 1
                file.write(_line(End(count)))
            raw.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(_MARK)) == _MARK
    except _DAMAGE:
        return False


def read_header(path: Path) -> Header:
    if not is_backup(path):
        raise CommandError(f"{path} is not an Armybuilder backup, or its start is damaged.")
    try:
        with gzip.open(path) as file:
            fields = msgspec.json.decode(file.readline())
        if fields["armybuilder_backup"] != FORMAT:
            raise CommandError(f"{path} is in a newer format. Upgrade Armybuilder to restore it.")
        return msgspec.convert(fields, Header)
    except _DAMAGE as error:
        raise _damaged(path, error) from None


def read_entries(path: Path) -> Iterator[Entry]:
    """Raises CommandError, at the latest after the last entry, if the file is damaged."""
    decoder = msgspec.json.Decoder(Table | End | Row)
    try:
        with gzip.open(path) as file:
            file.readline()
            for count, line in enumerate(file):
                entry = decoder.decode(line)
                if not isinstance(entry, End):
                    yield entry
                elif entry.entries == count and not file.read(1):
                    return
                else:
                    break
    except _DAMAGE as error:
        raise _damaged(path, error) from None
    raise _damaged(path, "some of it is missing")


def _line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def _damaged(path: Path, cause: object) -> CommandError:
    return CommandError(f"{path} is damaged ({cause}). Nothing was changed.")
