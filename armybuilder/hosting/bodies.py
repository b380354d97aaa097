"""Request bodies: how large each may be, and receiving one before a view needs it."""

from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from armybuilder.hosting import disks
from rules.document import limits

MEGABYTE = 1024 * 1024
API_BYTES = limits.BODY_BYTES
# A form may spend three bytes on each byte of a roster that is at the limit.
PAGE_BYTES = 4 * MEGABYTE
ADMIN_BYTES = 10 * MEGABYTE
# An account's download, which holds every revision of every force.
_DOWNLOAD_BYTES = 200 * MEGABYTE
BLOCK_BYTES = 64 * 1024
_MOST_IN_MEMORY = 4 * BLOCK_BYTES

# Set in the WSGI environment when the client sent less than it announced.
INCOMPLETE = "armybuilder.incomplete"
# Set in the same way when the client took too long, and when the disk had no room for the body.
TIMED_OUT = "armybuilder.timed_out"
NO_ROOM = "armybuilder.no_room"
# An upload may pause this long, and fall this far behind the slowest rate that is allowed.
PATIENCE_SECONDS = 30
LEAST_BYTES_A_SECOND = 1000
MOST_DISCARDED = 64 * MEGABYTE

Environ = dict[str, Any]


def most_bytes(path: str) -> int:
    if path.startswith("/api/"):
        return API_BYTES
    if path == "/account/import/":
        return _DOWNLOAD_BYTES
    return ADMIN_BYTES if path.startswith("/admin/") else PAGE_BYTES


def length(environ: Environ) -> int:
    try:
        return int(environ.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0


def too_large(environ: Environ) -> bool:
    return length(environ) > most_bytes(environ["PATH_INFO"])


def bytes_wanted(environ: Environ) -> int:
    """How much of the body to read: one byte past its limit at most."""
    if "HTTP_TRANSFER_ENCODING" in environ and environ.get("wsgi.input_terminated"):
        return most_bytes(environ["PATH_INFO"]) + 1
    return 0 if too_large(environ) else length(environ)


def receive(environ: Environ) -> IO[bytes]:
    """Read the body from a WSGI server, and `attach` it."""
    source, wanted = environ["wsgi.input"], bytes_wanted(environ)
    body = room_for(wanted)
    while wanted > 0 and (block := source.read(min(BLOCK_BYTES, wanted))):
        wanted -= body.write(block)
    attach(environ, body)
    return body


def attach(environ: Environ, body: IO[bytes]) -> None:
    """Put a body that has just been written in `environ`, with its length.

    Django would take a chunked body, which announces no length, for an empty one.
    """
    if not too_large(environ):
        environ[INCOMPLETE] = body.tell() < length(environ)
        environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    environ["wsgi.input"] = body


def discard(source: IO[bytes]) -> None:
    """Let a refused client finish sending. Most clients read no reply until they have."""
    for _ in range(MOST_DISCARDED // BLOCK_BYTES):
        if not source.read(BLOCK_BYTES):
            return


def room_for(size: int) -> IO[bytes]:
    return BytesIO() if size <= _MOST_IN_MEMORY else spool()


def spool(most_without_disk: int = API_BYTES + BLOCK_BYTES) -> IO[bytes]:
    """A buffer that moves to disk as it grows, so that many at once take little memory."""
    return _Spool(most_without_disk)


class _Spool(SpooledTemporaryFile[bytes]):
    """With the disk full, a long reply or a large force to check still gets through."""

    def __init__(self, most_without_disk: int) -> None:
        super().__init__(_MOST_IN_MEMORY)
        self._most_without_disk, self._has_room = most_without_disk, True

    def rollover(self) -> None:
        self._has_room = self._has_room and disks.has_room()
        if self._has_room or self.tell() > self._most_without_disk:
            super().rollover()
