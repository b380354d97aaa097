"""A worker's resident memory over 50,000 mixed requests, and the peak of a PDF's process."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from armybuilder.catalogue.fixtures import read_example
from armybuilder.rosters.pdf import MOST_CARDS, MOST_MEGABYTES
from benchmarks import forces, load
from benchmarks.load import Load
from benchmarks.reporting import QUICK, show
from rules.registry import games
from tests.hosting.sites import ApiForce

REQUESTS = 2000 if QUICK else 50_000
MOST_WORKER_MEGABYTES = 150


def megabytes(process):
    return process.memory_info().rss / 2**20


def mixed_requests(server):
    """Every game; verdicts, fixes, stored forces, share pages and catalogue pages."""
    examples = [read_example(game) for game in games()]
    stored = [ApiForce(server, document) for document in examples + forces.typical(100)]
    paths = [path for force in stored for path in (force.path, f"/f/{force.id}/")]
    paths += [f"/games/{game}/units/" for game in games()]
    documents = examples + forces.typical(600, seed=3) + forces.illegal(200)
    requests = load.validations(documents) + [load.request("GET", path) for path in paths]
    random.Random(1).shuffle(requests)
    return requests


def resident_after(mixed, count):
    while count > 0:
        count -= load.run(mixed).requests
    return megabytes(mixed.server.workers[0])


def worker(server):
    mixed = Load(server, mixed_requests(server))
    warm = resident_after(mixed, REQUESTS // 10)
    middle, end = (resident_after(mixed, REQUESTS // 2) for _ in range(2))
    label, most = "a worker with every game loaded", MOST_WORKER_MEGABYTES
    show(label, f"{end:.0f} MB", f"at most {most} MB", max(warm, middle, end) <= most)
    figure = f"{warm:.0f}, then {middle:.0f}, then {end:.0f} MB"
    show(f"over {REQUESTS:,} requests", figure, "within 5%", end <= warm * 1.05)


def pdf(server, label, document):
    peak, start, (process,) = 0, time.monotonic(), server.workers
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(server.post, "/api/v1/export/?to=pdf", json=document)
        while not reply.done():
            with suppress(psutil.Error):
                # Until it has started the typesetter, a child shows the worker's own memory.
                started = [c for c in process.children() if "typesetter" in " ".join(c.cmdline())]
                peak = max(peak, sum(map(megabytes, started)))
            time.sleep(0.005)
    assert reply.result().content.startswith(b"%PDF"), reply.result().text
    figure = f"{peak:.0f} MB, {time.monotonic() - start:.1f} s"
    show(label, figure, f"at most {MOST_MEGABYTES} MB", peak <= MOST_MEGABYTES)


def main():
    with load.scratch_site() as site:
        server = site.start(workers=1)
        worker(server)
        pdf(server, "the PDF of a typical force", forces.typical(1)[0])
        size = 100 if QUICK else MOST_CARDS
        pdf(server, f"the PDF of {size} cards", forces.of_size(size))


if __name__ == "__main__":
    main()
