"""A typical check's 95th percentile, while the heaviest allowed requests are in flight."""

import json
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count, cycle

from armybuilder.rosters.pdf import MOST_CARDS
from benchmarks import forces, heavy_games, load
from benchmarks.reporting import QUICK, show
from rules.document import limits
from rules.play import MOST_MODELS
from tests.hosting.sites import ApiForce, Visitor
from tests.huge_forces import crowd, hard_to_fix, with_unknown_field, with_unknown_keys

SECONDS = 3 if QUICK else 15
MOST_TIMES, MOST_MEGABYTES = 20, 250


def heaviest(site, server):
    """By kind, a function from a serial number to a request's method, path, body and headers."""
    squad, groups = crowd(), crowd(groups=limits.GROUPS)
    stored = ApiForce(server, squad)
    for number in range(3):
        assert stored.rename(server, f"Crowd {number}").ok
    with Visitor(server) as owner:
        assert owner.get(f"/f/{stored.id}/key/{stored.token}/", allow_redirects=False).is_redirect
        cookie = {"Cookie": "; ".join(f"{one.name}={one.value}" for one in owner.cookies)}
    saved = ApiForce(server, groups)
    bearer = {"Authorization": f"Bearer {saved.token}", "If-Match": "*"}
    roster = server.post("/api/v1/export/", json=forces.of_size(limits.MODELS)).content
    importing = "/api/v1/import/?game=blitz-beta&faction=north&limit=100"

    def send(path, content, method="POST", headers=None):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        return lambda _: (method, path, body, headers or {})

    def get(path, headers=None):
        return lambda serial: ("GET", path.format(serial), None, headers or {})

    kinds = {
        "check, one squad": send("/api/v1/validate/", squad),
        "check, 200 groups": send("/api/v1/validate/", groups),
        "check, small but hard to fix": send("/api/v1/validate/", hard_to_fix()),
        "check, unknown field": send("/api/v1/validate/", with_unknown_field()),
        "check, unknown keys": send("/api/v1/validate/", with_unknown_keys()),
        "save": send(saved.path, groups, "PUT", bearer),
        "read": get(stored.path),
        "export": send("/api/v1/export/", squad),
        "import": send(importing, roster),
        "import, one word": send(importing, b"Hunter " + b"x" * 900_000),
        "import, nonsense": send(importing, b"Hunter with grenade lanchers, anti air\n" * 19_000),
        # A new page number each time, so that no kept page answers.
        "share page": get(f"/f/{stored.id}/?page={{}}"),
        "print page": get(f"/f/{stored.id}/print/"),
        "history": get(f"/f/{stored.id}/history/", cookie),
        "model panel": get(f"/f/{stored.id}/edit/?panel=model&at=0-primary-0", cookie),
        "completion": send(
            "/api/v1/complete/", {"force": forces.typical(1)[0] | {"limit": limits.LIMIT}}
        ),
        "PDF": send("/api/v1/export/?to=pdf", forces.of_size(MOST_CARDS)),
    }
    compared = "&".join(f"m=0-primary-{line}" for line in range(4))
    played, game = ApiForce(server, crowd(MOST_MODELS)), heavy_games.prepare(site)
    return kinds | {
        "compare": get(f"/f/{stored.id}/compare/?{compared}"),
        "a game's start": get(f"/f/{played.id}/play/"),
        "the longest log": send(game.log, {"entries": heavy_games.taps()}, headers=game.headers),
        "hand in": send(game.entry, {"forces": heavy_games.lists()}, "PUT", game.headers),
        "desk": get(game.desk, game.headers),
        "read an event": get(game.event, game.headers),
    }


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=120))


def status_of(connection, method, path, body, headers):
    connection.request(method, path, body, headers)
    with connection.getresponse() as reply:
        while reply.read(2**20):
            pass
        return reply.status


def checks_95th(server, seconds):
    bodies = cycle([json.dumps(document).encode() for document in forces.typical(100)])
    times, end = [], time.monotonic() + seconds
    with connect(server) as connection:
        while time.monotonic() < end:
            start = time.perf_counter()
            assert status_of(connection, "POST", "/api/v1/validate/", next(bodies), {}) == 200
            times.append(time.perf_counter() - start)
            time.sleep(0.005)
    return statistics.quantiles(times, n=20)[-1]


def repeat(server, request, stop):
    """Returns how many were turned away, having taken too long in the queue or the typesetter."""
    busy = 0
    with connect(server) as connection:
        for serial in count(1):
            method, path, body, headers = request(serial)
            status = status_of(connection, method, path, body, headers)
            # Text that is no list is refused, but only once it has been read.
            answered = status == 200 or (status == 400 and "/import/" in path)
            assert answered or status in (422, 503), (path, status)
            busy += not answered
            if stop.is_set():
                return busy


def peak_megabytes(worker, stop):
    peak = 0
    while not stop.wait(0.02):
        peak = max(peak, worker.memory_info().rss / 2**20)
    return peak


def main():
    with load.scratch_site() as site:
        server, stop = site.start(workers=1), threading.Event()
        kinds = heaviest(site, server)
        checks_95th(server, 1)
        idle = checks_95th(server, SECONDS / 5)
        with ThreadPoolExecutor(len(kinds) + 1) as pool:
            peak = pool.submit(peak_megabytes, server.workers[0], stop)
            heavy = [pool.submit(repeat, server, request, stop) for request in kinds.values()]
            try:
                busy = checks_95th(server, SECONDS)
            finally:
                stop.set()
            turned_away = [kind for kind, one in zip(kinds, heavy, strict=True) if one.result()]
    figure = f"{busy * 1000:.1f} ms against {idle * 1000:.1f}, {busy / idle:.1f} times"
    label = f"a check's 95th percentile, {len(kinds)} kinds in flight"
    show(label, figure, f"at most {MOST_TIMES} times", busy <= MOST_TIMES * idle)
    show("heavy requests turned away", ", ".join(turned_away) or "0", "none", not turned_away)
    most = MOST_MEGABYTES
    show("the worker's peak", f"{peak.result():.0f} MB", f"under {most} MB", peak.result() < most)


if __name__ == "__main__":
    main()
