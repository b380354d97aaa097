"""The checker alone, in processor time: decoding, reading, checking and encoding the report."""

import gc
import statistics
import time
from unittest import mock

from benchmarks import forces
from benchmarks.reporting import QUICK, show
from rules.checking.fixes import MOST_RECHECKS
from rules.checking.trials import Rechecker
from rules.document.decoding import decode_json, encode_json
from tests.support import report_of


def seconds_each(*batches, fixes=True):
    """The median time for one document of each batch, over interleaved rounds."""
    encoded = [[encode_json(document) for document in batch] for batch in batches]
    times = [[] for _ in batches]
    for _ in range(3 if QUICK else 15):
        for bodies, spent in zip(encoded, times, strict=True):
            start = time.process_time()
            for body in bodies:
                encode_json(report_of(decode_json(body), fixes=fixes))
            spent.append((time.process_time() - start) / len(bodies))
    return [statistics.median(spent) for spent in times]


def scaling():
    sizes = (20, 200, 2000)
    times = seconds_each(*([forces.of_size(size)] * (4000 // size) for size in sizes), fixes=False)
    show("a check of 20 models", f"{times[0] * 1000:.2f} ms")
    for size, smaller, larger in zip(sizes[1:], times, times[1:], strict=False):
        figure = f"{larger * 1000:.2f} ms, {larger / smaller:.1f} times"
        show(f"a check of {size:,} models", figure, "at most 12 times", larger <= 12 * smaller)


def sublists():
    pairs = list(forces.with_sublists(forces.typical(200)))
    plain, under, wrong = seconds_each(*zip(*pairs, strict=True), forces.illegal(64))
    show("a typical legal force", f"{plain * 1000:.2f} ms")
    label = f"the same, under {len({force['sublist'] for _, force in pairs})} sub-lists"
    figure = f"{under * 1000:.2f} ms, {under / plain:.1f} times"
    show(label, figure, "at most 3 times", under <= 3 * plain)
    show("a typical illegal force, with fixes", f"{wrong * 1000:.2f} ms")


def rechecks():
    force = forces.of_size(2000) | {"limit": 100}
    for group in force["groups"]:
        del group["primary"]["models"][0]["rank"]
    with mock.patch.object(
        Rechecker, "attempt", autospec=True, side_effect=Rechecker.attempt
    ) as attempt:
        errors = len(report_of(force).errors)
    figure = f"{seconds_each([force])[0] * 1000:.0f} ms, {attempt.call_count} re-checks"
    met = attempt.call_count <= MOST_RECHECKS
    show(f"2,000 models with {errors} errors", figure, f"at most {MOST_RECHECKS}", met)


if __name__ == "__main__":
    forces.typical(4)
    gc.freeze()  # As a server does, once its catalogues are loaded.
    scaling()
    sublists()
    rechecks()
