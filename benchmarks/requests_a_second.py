"""One worker's requests a second, as a share of the bare view's."""

import sys
from contextlib import suppress

from benchmarks import forces, load
from benchmarks.load import Load
from benchmarks.reporting import show
from tests.hosting.postgres import free_port
from tests.hosting.sites import ApiForce, Server, wait_for

BARE = "the bare view"
LEGAL, ILLEGAL = "validate, legal", "validate, illegal, with fixes"
SHARE, UNCHANGED = "a share page, repeated", "the same, with its ETag (304)"
TARGETS = {LEGAL: 0.60, ILLEGAL: 0.35, SHARE: 0.25, UNCHANGED: 0.25}


def start_bare(site):
    options = f"--interface wsgi --workers 1 --blocking-threads 1 --port {free_port()}".split()
    command = [sys.executable, "-m", "granian", *options, "benchmarks.bare:application"]
    site.servers.append(server := Server(command, site.environment()))

    def answers():
        with suppress(OSError):
            return server.post("/api/v1/validate/", json=[1]).status_code == 200

    wait_for(answers)
    return server


def loads(site):
    server, legal, illegal = site.start(workers=1), forces.typical(1000), forces.illegal(1000)
    reports = [server.post("/api/v1/validate/", json=force).json() for force in illegal[:96]]
    fixed = sum(any(one["fixes"] for one in report["violations"]) for report in reports)
    show("illegal forces that get a fix", f"{fixed} of {len(reports)}")
    path = f"/f/{ApiForce(server, legal[0]).id}/"
    etag = server.get(path).headers["ETag"]
    assert server.get(path, headers={"If-None-Match": etag}).status_code == 304
    return {
        BARE: Load(start_bare(site), load.validations(legal)),
        LEGAL: Load(server, load.validations(legal)),
        ILLEGAL: Load(server, load.validations(illegal)),
        SHARE: Load(server, [load.request("GET", path)]),
        UNCHANGED: Load(server, [load.request("GET", path, headers=[f"If-None-Match: {etag}"])]),
    }


def main():
    with load.scratch_site() as site:
        results = load.interleaved(loads(site))
    for name, runs in results.items():
        figure = f"{load.median(runs):,.0f}/s, {load.median(runs, 'microseconds'):,.0f} µs of CPU"
        if name == BARE:
            show(name, figure)
        else:
            share, target = load.median_ratio(runs, results[BARE]), TARGETS[name]
            show(name, f"{figure}, {share:.0%}", f"at least {target:.0%}", share >= target)


if __name__ == "__main__":
    main()
