import os

QUICK = bool(os.environ.get("BENCHMARK_QUICK"))


def show(label, figure, target="", met=True):
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{label:<46}{figure:<40}{verdict}".rstrip(), flush=True)
