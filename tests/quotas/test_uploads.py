import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from armybuilder.accounts.models import User
from armybuilder.hosting import uploads
from armybuilder.hosting.bridge import Bridge
from armybuilder.hosting.gateway import Gateway
from armybuilder.hosting.upkeep import Upkeep

pytestmark = pytest.mark.django_db(transaction=True)
ANNOUNCED = (b"content-length", b"150000000")


@pytest.fixture
def bridge(monkeypatch):
    monkeypatch.setattr(Upkeep, "run_if_due", lambda self: None)
    return Bridge(Gateway())


def run(coroutine):
    # On a thread of its own, since the browser tests leave an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def first_event(bridge, *headers):
    """Starts an upload. Returns "read" if its body is asked for first, or else the status."""
    events = asyncio.Queue()

    async def receive():
        events.put_nowait("read")
        await asyncio.Event().wait()

    async def send(message):
        events.put_nowait(message.get("status"))

    scope = {"method": "POST", "raw_path": b"/account/import/", "query_string": b""}
    scope |= {"http_version": "1.1", "scheme": "http", "headers": headers}
    scope |= {"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 1)}
    task = asyncio.create_task(bridge(scope, receive, send))
    return await asyncio.wait_for(events.get(), 30), task


@pytest.mark.parametrize("length", [ANNOUNCED, (b"transfer-encoding", b"chunked")])
def test_a_stranger_is_sent_to_sign_in_before_the_body_is_read(bridge, length):
    assert run(first_event(bridge, length, (b"cookie", b"sessionid=unknownkey")))[0] == 302


def test_few_large_uploads_are_received_at_once(bridge, client):
    client.force_login(User.objects.create_user("miranda"))
    cookie = (b"cookie", f"sessionid={client.session.session_key}".encode())

    async def several():
        return [await first_event(bridge, ANNOUNCED, cookie) for _ in range(3)]

    assert [event for event, _ in run(several())] == ["read"] * uploads.MOST_AT_ONCE + [503]
