"""The desk of a 128-player, two-list event against one validation, and the making of its PDF."""

import io
import json
import resource
import statistics
import sys
import time

from pypdf import PdfReader

from armybuilder import tokens
from armybuilder.rosters.pdf import MOST_MEGABYTES, MOST_SECONDS
from benchmarks import forces, load
from benchmarks.load import Load
from benchmarks.reporting import QUICK, show

PLAYERS = 16 if QUICK else 128
BROWSER = tokens.digest("an organiser")[:48]
MOST_VALIDATIONS = 100


def fill():
    """Runs in the site's own process. Prints the event's id, and the desk's queries as it fills."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from armybuilder.events import entries, judging, organising, terms
    from armybuilder.forces.access import Editor

    typical = sorted(forces.typical(2 * PLAYERS), key=lambda force: force["faction"])
    # About one entry in five is over it.
    limit = int(statistics.quantiles((force["limit"] for force in typical), n=10)[-1]) - 5
    given = terms.read({"name": "Badlands Open", "game": forces.GAME, "limit": limit, "lists": 2})
    event, client, counts = organising.create(given, Editor(browser=BROWSER)), Client(), []
    client.cookies["armybuilder_browser"] = BROWSER
    for number in range(PLAYERS):
        documents = judging.accept_all(event, typical[2 * number : 2 * number + 2])
        entries.hand_in(event, entries.Submission(f"Player {number}", documents), Editor())
        if number in (0, PLAYERS - 1):
            with CaptureQueriesContext(connection) as queries:
                assert (
                    client.get(f"/e/{event.pk}/desk/", SERVER_NAME="localhost").status_code == 200
                )
            counts.append(len(queries))
    print(json.dumps([event.pk, *counts]))


def typeset(event_id):
    """Runs in the site's own process, whose only children are the typesetter's runs."""
    from armybuilder.events import access, exports
    from armybuilder.rosters.pdf import to_one_pdf

    event, start = access.event(event_id), time.perf_counter()
    sheets = exports.sheets(event, lambda entry: f"https://lists.example.org/entry/{entry.pk}/")
    content = to_one_pdf(event.name, sheets).content
    seconds, runs = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = runs.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps([len(PdfReader(io.BytesIO(content)).pages), len(content), seconds, megabytes]))


def main():
    with load.scratch_site() as site:
        event, few, many = json.loads(site.python("from benchmarks.events import fill; fill()"))
        server, cookie = site.start(workers=1), f"Cookie: armybuilder_browser={BROWSER}"
        desk = Load(server, [load.request("GET", f"/e/{event}/desk/", headers=[cookie])], 1)
        checks = Load(server, load.validations(forces.typical(200)), 1)
        rounds = [(load.run(desk, 1), load.run(checks, 1)) for _ in range(3 if QUICK else 6)]
        printed = site.python(f"from benchmarks.events import typeset; typeset({event!r})")
    desks, validations = zip(*rounds[1:], strict=True)
    show(f"queries, {PLAYERS} players against 1", f"{many} against {few}", "the same", many == few)
    times = load.median_ratio(validations, desks)
    figure = f"{1000 / load.median(desks):.1f} ms, {times:.0f} validations"
    show("opening the desk", figure, f"at most {MOST_VALIDATIONS}", times <= MOST_VALIDATIONS)
    spent = load.median_ratio(desks, validations, "microseconds")
    show("  in processor time", f"{spent:.0f} validations")
    pages, size, seconds, megabytes = json.loads(printed)
    figure = f"{pages} pages, {size / 2**20:.1f} MB, in {seconds:.1f} s"
    show(f"the PDF of {2 * PLAYERS} lists", figure, f"{MOST_SECONDS} s", seconds <= MOST_SECONDS)
    most = MOST_MEGABYTES
    show("  the typesetter's peak", f"{megabytes:.0f} MB", f"at most {most} MB", megabytes <= most)


if __name__ == "__main__":
    main()
