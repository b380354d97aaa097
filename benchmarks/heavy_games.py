"""For `stalls`: a game with the longest log, and an event that is nearly full of huge lists."""

import json
from typing import NamedTuple

from benchmarks import forces
from tests.huge_forces import crowd

_BROWSER, _CSRF = "b" * 48, "c" * 32
# Their lists come to nearly the 8 MB that an event holds.
_PLAYERS = 16


class Addresses(NamedTuple):
    log: str
    desk: str
    event: str
    entry: str
    headers: dict[str, str]


def lists():
    """The most that an entry has, each of nearly the 128 KB that an event takes."""
    return [crowd(1450, 2900)] * 4


def taps(count=500):
    action = {"do": "note", "text": "x" * 970}
    return [{"id": f"e{n}", "clock": n, "at": n, "action": action} for n in range(count)]


def prepare(site):
    *paths, token = json.loads(site.python("from benchmarks.heavy_games import fill; fill()"))
    cookie = f"armybuilder_browser={_BROWSER}; csrftoken={_CSRF}"
    headers = {"Cookie": cookie, "X-CSRFToken": _CSRF, "Authorization": f"Bearer {token}"}
    return Addresses(*paths, headers | {"Content-Type": "application/json"})


def fill():
    """Runs in the site's own process. Prints the addresses, and the organiser's token."""
    from armybuilder.events import access, entries, judging, organising, terms
    from armybuilder.forces.access import Editor
    from armybuilder.forces.checking import check_document
    from armybuilder.play import games, logs, snapshots

    owner = Editor(browser=_BROWSER)
    snapshot = snapshots.take(check_document(forces.typical(1)[0]), snapshots.Source("/"))
    game = games.start(snapshot, owner)
    logs.append(game, [logs.Entry(**tap) for tap in taps(logs.MOST_ENTRIES)])
    given = terms.read({"name": "Open", "game": forces.GAME, "limit": 100, "lists": 2})
    event = organising.create(given, owner)
    documents = judging.accept_all(event, lists())
    for number in range(_PLAYERS):
        entry = entries.hand_in(event, entries.Submission(f"Player {number}", documents), Editor())
    api = f"/api/v1/events/{event.pk}/"
    paths = [f"/play/{game.pk}/log/", f"/e/{event.pk}/desk/", api, f"{api}entries/{entry.pk}/"]
    print(json.dumps([*paths, access.issue_token(event)]))
