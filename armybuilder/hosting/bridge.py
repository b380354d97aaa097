"""The WSGI application, behind Granian's ASGI interface.

Granian's WSGI interface blanks a header that has any byte outside ASCII, so another program's
cookie would hide all of ours. Its ASGI interface passes the bytes on. The ready-made adapters
don't fit: asgiref's reads a body of any size, and both it and a2wsgi fail on a query string
outside ASCII and change threads for every message.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from armybuilder.hosting import bodies, uploads
from armybuilder.hosting.bodies import Environ
from armybuilder.hosting.gateway import Gateway, Reply

_Message = dict[str, Any]
_Receive = Callable[[], Awaitable[_Message]]
_Send = Callable[[_Message], Awaitable[None]]


class Bridge:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._large_uploads = asyncio.Semaphore(uploads.MOST_AT_ONCE)

    async def __call__(self, scope: _Message, receive: _Receive, send: _Send) -> None:
        environ, upload = _environ(scope), _Upload(receive)
        if not uploads.is_large(environ):
            await self._answer(environ, upload, send)
            return
        turned_away = await asyncio.wrap_future(self._gateway.screen(environ))
        if not turned_away and not self._large_uploads.locked():
            async with self._large_uploads:
                await self._answer(environ, upload, send)
            return
        if not turned_away:
            uploads.drop_body(environ)
            environ[bodies.NO_ROOM] = True
        await self._answer(environ, upload, send)
        await upload.read(bodies.most_bytes(environ["PATH_INFO"]))

    async def _answer(self, environ: Environ, upload: "_Upload", send: _Send) -> None:
        wanted = bodies.bytes_wanted(environ)
        with bodies.room_for(wanted) as body:
            try:
                await upload.read(wanted, body)
                bodies.attach(environ, body)
            except OSError:
                environ[bodies.NO_ROOM] = True
            if upload.cut_off:
                environ[bodies.INCOMPLETE] = True
            environ[bodies.TIMED_OUT] = upload.timed_out
            await _send(send, await asyncio.wrap_future(self._gateway.submit(environ)))
        if bodies.too_large(environ) or bodies.NO_ROOM in environ:
            # Most clients read no reply until they have finished sending.
            await upload.read(bodies.MOST_DISCARDED)


class _Upload:
    def __init__(self, receive: _Receive) -> None:
        self._receive = receive
        self._more = True
        self.cut_off = self.timed_out = False

    async def read(self, wanted: int, into: IO[bytes] | None = None) -> None:
        now = asyncio.get_running_loop().time
        deadline = now() + bodies.PATIENCE_SECONDS
        while wanted > 0 and self._more:
            try:
                async with asyncio.timeout_at(deadline):
                    message = await self._receive()
            except TimeoutError:
                self.timed_out, self._more = True, False
                return
            self.cut_off = message["type"] == "http.disconnect"
            self._more = message.get("more_body", False)
            block = message.get("body", b"")
            wanted -= len(block)
            earned = len(block) / bodies.LEAST_BYTES_A_SECOND
            deadline = min(deadline + earned, now() + bodies.PATIENCE_SECONDS)
            if into is not None:
                into.write(block)


async def _send(send: _Send, reply: Reply) -> None:
    status, headers, blocks = reply
    encoded = [(name.encode("latin-1"), text.strip().encode("latin-1")) for name, text in headers]
    await send({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})
    if isinstance(blocks, list):
        await send({"type": "http.response.body", "body": b"".join(blocks)})
        return
    for block in blocks:
        await send({"type": "http.response.body", "body": block, "more_body": True})
    await send({"type": "http.response.body", "body": b""})


def _environ(scope: _Message) -> Environ:
    """WSGI carries bytes as Latin-1 text."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.input_terminated": True,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass for the proxy's X-Forwarded-For.
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        if key in environ:
            text = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + text
        environ[key] = text
    return environ
