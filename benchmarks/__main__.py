"""`python -m benchmarks [PART…] [--quick]` runs each part in a process of its own."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

PARTS = (
    "checking",
    "requests_a_second",
    "stored",
    "versions",
    "events",
    "stalls",
    "memory",
    "preview",
    "completion",
    "taps",
    "odds",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="small sizes, to try the benchmarks")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    # Always a scratch SQLite site, never the one that DATABASE_URL names.
    environment = os.environ | {"DATABASE_URL": "", "BENCHMARK_QUICK": "1" * arguments.quick}
    failed = []
    for part in arguments.parts or PARTS:
        print(f"\n== {part} (load average {os.getloadavg()[0]:.1f})", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{part}"]
        if subprocess.call(command, env=environment, cwd=Path(__file__).parents[1]):
            failed.append(part)
    if failed:
        sys.exit(f"Did not finish: {', '.join(failed)}")


main()
