"""List completion over every faction and sub-list: `python -m benchmarks.completion`.

Times are this process's CPU time, from a request's bytes to its reply's, so that other load on
the machine doesn't skew them. It exits with 1 if a target is missed.
"""

import argparse
import sys
import time
import tracemalloc
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from typing import Any

from armybuilder.catalogue.fixtures import compile_fixtures
from benchmarks.reporting import QUICK
from rules import registry
from rules.checking.checker import check
from rules.completion.search import Completion, complete
from rules.completion.wishes import Wishes
from rules.document import limits
from rules.document.decoding import decode_json, encode_json
from rules.document.draft import Document
from rules.document.force import Ruleset
from rules.document.reader import read

LIMITS = (100, 150, 250, 500)
LEAST_CLOSE, MOST_VALIDATIONS = 0.95, 200


def settings(ruleset: Ruleset) -> Iterator[Document]:
    """An empty force for each faction and sub-list, and again with each option that it has."""
    game, data = ruleset.game, ruleset.catalogue.data
    for faction in (faction for faction in data.factions if faction.playable):
        for sublist in (None, *(s.id for s in data.sublists if s.faction == faction.id)):
            document = {"game": game.id, "faction": faction.id, "sublist": sublist}
            document |= {"limit": game.default_limit, "groups": []}
            yield document
            for option in game.options:
                choices = ruleset.option_choices(read(document, ruleset), option)
                for choice in () if choices is None else choices[:1] or [True]:
                    yield {**document, "options": {option.id: choice}}


def cut_down(document: Document, random: Random) -> Document:
    """A finished force as it might have stood halfway: its first groups, the last unfinished."""
    groups = document["groups"][: random.randint(1, max(1, len(document["groups"]) - 1))]
    primary = groups[-1]["primary"]
    models = primary["models"][: random.randint(1, max(1, len(primary["models"]) - 1))]
    return {**document, "groups": [*groups[:-1], {"primary": {**primary, "models": models}}]}


def _request(ruleset: Ruleset, document: Document, seed: int) -> tuple[Completion, float]:
    body, began = encode_json(document), time.process_time()
    result = complete(read(decode_json(body), ruleset), Wishes(seed=seed))
    encode_json(result)
    return result, time.process_time() - began


def _validation(ruleset: Ruleset, document: Document) -> tuple[bool, float]:
    body, began = encode_json(document), time.process_time()
    for _ in range(5):
        report = check(read(decode_json(body), ruleset))
        encode_json(report)
    return report.legal, (time.process_time() - began) / 5


def measure(ruleset: Ruleset, sizes: tuple[int, ...], seed: int) -> dict[str, Any]:
    random, times, validations = Random(seed), [], []
    close = illegal = three = 0
    for setting in list(settings(ruleset))[:: 10 if QUICK else 1]:
        for limit in sizes:
            document = {**setting, "limit": limit}
            for _ in ("empty", "partial"):
                result, seconds = _request(ruleset, document, random.randrange(10**6))
                times.append(seconds)
                for suggestion in result.suggestions:
                    legal, seconds = _validation(ruleset, suggestion.force)
                    illegal += not legal
                    # The yardstick is a typical force, not the larger ones.
                    validations += [seconds] if limit == sizes[1] else []
                if result.suggestions:
                    close += limit - result.suggestions[0].report.cost <= 1
                    three += len(result.suggestions) == 3
                    document = cut_down(result.suggestions[-1].force, random)
    return {
        "requests": len(times),
        "illegal": illegal,
        "close": close / len(times),
        "three": three / len(times),
        "median": median(times),
        "slow": quantiles(times, n=20)[-1],
        "ratio": median(times) / median(validations),
    }


def _largest(ruleset: Ruleset) -> str:
    """The worst of an empty force and a nearly full one, at the highest limit."""
    empty = {**next(settings(ruleset)), "limit": limits.LIMIT}
    result, seconds = _request(ruleset, empty, 0)
    full = result.suggestions[0].force
    peak = 0
    for document in (empty, {**full, "groups": full["groups"][:-1] or full["groups"]}):
        tracemalloc.start()
        _request(ruleset, document, 0)
        peak = max(peak, tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    models = read(full, ruleset).models
    return f"limit {limits.LIMIT:,}: {models} models in {seconds:.2f} s, peak {peak / 1e6:.0f} MB"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="game ids; by default, all that have prices")
    parser.add_argument("--seed", type=int, default=1)
    arguments, missed = parser.parse_args(), False
    for game in registry.games().values():
        ruleset = compile_fixtures(game) if game.id in (arguments.games or [game.id]) else None
        if ruleset is None or not ruleset.recruiter(read(next(settings(ruleset)), ruleset)):
            continue
        # Where one model costs more than these limits, they are scaled up and no target is set.
        scale = max(1, game.default_limit // LIMITS[1])
        found = measure(ruleset, tuple(limit * scale for limit in LIMITS), arguments.seed)
        print(
            f"{game.name}: {found['requests']} requests, {found['illegal']} illegal suggestions, "
            f"{found['close']:.1%} within 1 {game.words.points}, {found['three']:.1%} with three; "
            f"median {found['median'] * 1000:.0f} ms = {found['ratio']:.0f} validations, "
            f"95th percentile {found['slow'] * 1000:.0f} ms; {_largest(ruleset)}",
            flush=True,
        )
        missed |= found["illegal"] > 0 or found["ratio"] > MOST_VALIDATIONS
        missed |= scale == 1 and found["close"] < LEAST_CLOSE
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
