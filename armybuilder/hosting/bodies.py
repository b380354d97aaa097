"""Request bodies: how large each may be, and receiving one before a view needs it."""

from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from rules import limits

MEGABYTE = 1024 * 1024
API_BYTES = limits.BODY_BYTES
# A form may spend three bytes on each byte of a roster that is at the limit.
PAGE_BYTES = 4 * MEGABYTE
ADMIN_BYTES = 10 * MEGABYTE
BLOCK_BYTES = 64 * 1024

# Set in the WSGI environment when the client sent less than it announced.
INCOMPLETE = "armybuilder.incomplete"
_MOST_DISCARDED = 64 * MEGABYTE

Environ = dict[str, Any]


def most_bytes(path: str) -> int:
    if path.startswith("/api/"):
        return API_BYTES
    return ADMIN_BYTES if path.startswith("/admin/") else PAGE_BYTES


def length(environ: Environ) -> int:
    try:
        return int(environ.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0


def too_large(environ: Environ) -> bool:
    return length(environ) > most_bytes(environ["PATH_INFO"])


def receive(environ: Environ) -> IO[bytes]:
    """Read the body, up to one byte past its limit, and put it in `environ` with its length.

    Django would take a chunked body, which announces no length, for an empty one.
    """
    source, announced = environ["wsgi.input"], length(environ)
    chunked = "HTTP_TRANSFER_ENCODING" in environ and environ.get("wsgi.input_terminated")
    body: IO[bytes] = BytesIO()
    if chunked or (announced > 0 and not too_large(environ)):
        if chunked or announced > BLOCK_BYTES:
            body = spool()
        wanted, got = most_bytes(environ["PATH_INFO"]) + 1 if chunked else announced, 0
        while got < wanted and (block := source.read(min(BLOCK_BYTES, wanted - got))):
            got += body.write(block)
        body.seek(0)
        environ["CONTENT_LENGTH"] = str(got)
        environ[INCOMPLETE] = got < announced and not chunked
    environ["wsgi.input"] = body
    return body


def discard(source: IO[bytes]) -> None:
    """Let a refused client finish sending. Most clients read no reply until they have."""
    for _ in range(_MOST_DISCARDED // BLOCK_BYTES):
        if not source.read(BLOCK_BYTES):
            return


def spool() -> IO[bytes]:
    """A buffer that moves to disk as it grows, so that many at once take little memory."""
    return SpooledTemporaryFile(4 * BLOCK_BYTES)
