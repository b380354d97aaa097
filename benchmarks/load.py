"""Load from wrk, on servers that the benchmark itself starts on loopback."""

import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.reporting import QUICK
from tests.hosting.sites import Server, Site

ROUNDS, SECONDS = (3, 1) if QUICK else (7, 3)


class Load(NamedTuple):
    server: Server
    requests: list[bytes]
    connections: int = 16


class Run(NamedTuple):
    requests: int
    a_second: float
    # The worker's processor time for each request, which other programs disturb less.
    microseconds: float


@contextmanager
def scratch_site():
    with tempfile.TemporaryDirectory(prefix="armybuilder-bench-") as home, Site(home) as site:
        yield site


def request(method, path, document=None, headers=()):
    body = json.dumps(document) if document else ""
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", *headers]
    if body:
        lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
    return "\r\n".join([*lines, "", body]).encode()


def validations(documents):
    return [request("POST", "/api/v1/validate/", document) for document in documents]


def run(load, seconds=SECONDS):
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk: `apt-get install wrk` or `brew install wrk`.")
    url, script = load.server.url, Path(__file__).with_name("replay.lua")
    with tempfile.NamedTemporaryFile() as file:
        file.write(b"\0".join(load.requests))
        file.flush()
        options = ["-t1", f"-c{load.connections}", f"-d{seconds}s", "--timeout", "30s"]
        before = _processor_seconds(load.server)
        output = subprocess.check_output(
            ["wrk", *options, "-s", script, url, "--", file.name], text=True
        )
    spent = _processor_seconds(load.server) - before
    assert "Non-2xx" not in output and "Socket errors" not in output, output + load.server.log
    count = int(re.search(r"(\d+) requests in", output)[1])
    return Run(count, float(re.search(r"Requests/sec: +(\S+)", output)[1]), spent / count * 1e6)


def interleaved(loads):
    """Each load's runs, by name. They take turns, so that a slow spell is hard on all alike."""
    for load in loads.values():
        run(load, 1)
    rounds = [{name: run(load) for name, load in loads.items()} for _ in range(ROUNDS)]
    return {name: [one[name] for one in rounds] for name in loads}


def median(runs, field="a_second"):
    return statistics.median(getattr(one, field) for one in runs)


def median_ratio(runs, others, field="a_second"):
    pairs = zip(runs, others, strict=True)
    return statistics.median(getattr(one, field) / getattr(other, field) for one, other in pairs)


def _processor_seconds(server):
    return sum(sum(worker.cpu_times()[:2]) for worker in server.workers)
