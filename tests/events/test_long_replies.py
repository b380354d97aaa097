import json

from armybuilder.api import events
from tests.events.support import Desk


def test_a_long_reply_is_streamed_and_says_the_same(api, monkeypatch):
    desk = Desk(api)
    for player in ("Ann", "Bo", "Cy"):
        desk.enter(player)
    whole = api("GET", desk.path, token=desk.token)
    monkeypatch.setattr(events, "_MOST_BYTES_HELD", len(whole.content) // 2)
    streamed = api("GET", desk.path, token=desk.token)
    assert json.loads(b"".join(streamed.streaming_content)) == whole.json()
    for header in ("Content-Type", "Cache-Control", "Vary"):
        assert streamed[header] == whole[header]
