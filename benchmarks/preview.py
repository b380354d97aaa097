"""Time and memory of previewing a draft against many stored forces.

    python -m benchmarks.preview

It works in a throwaway home on SQLite. The forces are the default game's example at varying
limits, and the draft raises the price of a unit in it. Memory is the process's largest resident
size during the preview, sampled 20 times a second.
"""

import argparse
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import django
import psutil

from benchmarks.reporting import QUICK

SIZES = (20, 200) if QUICK else (1_000, 10_000)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="*", type=int, default=SIZES, help="numbers of forces")
    sizes = sorted(parser.parse_args().sizes)
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ARMYBUILDER_HOME=home, DJANGO_SETTINGS_MODULE="armybuilder.settings")
        django.setup()
        report(measure(sizes))


def measure(sizes):
    from django.db.models import F

    from armybuilder.catalogue import drafts, releases
    from armybuilder.catalogue.fixtures import read_example
    from armybuilder.catalogue.models import Unit
    from armybuilder.catalogue.review import impact
    from armybuilder.forces.checking import check_document
    from armybuilder.forces.models import StoredForce
    from armybuilder.hosting.setup import prepare
    from rules import registry
    from rules.document.decoding import encode_json

    prepare()
    game = registry.default()
    example = read_example(game.id)
    checked = check_document(example).report
    repriced = checked.groups[0].primary.models[0].unit
    Unit.objects.filter(game=game.id, key=repriced).update(cost=F("cost") + 1)

    def force(number):
        document = example | {"limit": checked.cost + number % 50, "catalogue": checked.catalogue}
        return StoredForce(game=game.id, body=encode_json(document).decode())

    def preview():
        return impact.on_stored_forces(releases.plan({game: drafts.read(game)}))[0]

    preview()
    for size in sizes:
        # In small batches, so that storing them leaves no slack for the preview to hide in.
        for first in range(StoredForce.objects.count(), size, 100):
            StoredForce.objects.bulk_create(map(force, range(first, min(first + 100, size))))
        yield watched(preview)


def watched(work):
    """The work's result, seconds, CPU seconds and peak megabytes."""
    done, process = Event(), psutil.Process()

    def sample():
        peak = process.memory_info().rss
        while not done.wait(0.05):
            peak = max(peak, process.memory_info().rss)
        return peak

    with ThreadPoolExecutor(1) as pool:
        peak = pool.submit(sample)
        start, cpu_start = time.perf_counter(), time.process_time()
        try:
            result = work()
        finally:
            done.set()
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
        return result, seconds, cpu, peak.result() / 1e6


def report(rows):
    print("| forces | repriced | turn illegal | seconds | CPU seconds | peak MB |")
    print("| --- " * 6 + "|")
    figures = []
    for counted, *measured in rows:
        figures.append((counted.forces, *measured))
        counts = f"{counted.forces:,} | {counted.repriced:,} | {counted.turn_illegal:,}"
        print(f"| {counts} | " + " | ".join(f"{one:.2f}" for one in measured) + " |", flush=True)
    forces, seconds, cpu, peak = (b / a for a, b in zip(figures[0], figures[-1], strict=True))
    print(
        f"\n{forces:g} times the forces: {seconds:.1f} times the time, "
        f"{cpu:.1f} times the CPU time, {peak:.2f} times the memory."
    )


if __name__ == "__main__":
    main()
