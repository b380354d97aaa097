"""The odds, in processor time, against validating a typical force."""

import gc
import statistics
import time
from functools import partial
from random import Random

import rules
from benchmarks import forces
from benchmarks.checking import seconds_each
from benchmarks.reporting import QUICK, show
from rules.combat import dice, shots
from rules.combat.overview import overview
from rules.document.decoding import decode_json, encode_json
from tests.support import report_of, shipped

GAMES = ("blitz-beta", "brigands")
UTMOST = {"attack_extra": 6, "defence_extra": 6, "attack_reroll": True, "defence_reroll": True}
UTMOST |= {"attacker_posture": "braced", "target_posture": "top-speed", "cover": "heavy"}


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def cold(work, rounds=1):
    """The least of a few times, each with the engine's caches emptied first."""
    times = []
    for _ in range(rounds):
        for module in (dice, shots):
            for function in vars(module).values():
                getattr(function, "cache_clear", lambda: None)()
        times.append(timed(work))
    return min(times)


def answering(request):
    body, ruleset = encode_json(request), shipped(request["game"])
    return cold(lambda: encode_json(rules.odds(decode_json(body), ruleset)), 3)


def attacks(game):
    """One for each different weapon in the game, each at a unit drawn with a seed."""
    ruleset, random = shipped(game), Random(1)
    cards = {unit: ruleset.stat_line(unit) for unit in ruleset.catalogue.data.units}
    targets = [u for u, card in cards.items() if card.damage and "Flyer" not in card.values["Type"]]
    carriers = {weapon.label: unit for unit, card in cards.items() for weapon in card.weapons}
    for label, unit in list(carriers.items())[:: 10 if QUICK else 1]:
        models = {"attacker": {"unit": unit.id}, "target": {"unit": random.choice(targets).id}}
        yield {"game": game, "faction": unit.faction, "weapon": label, **models}


def heaviest(requests):
    """The most dice and re-rolls, with the most upgrades allowed, and the bare form's most dice."""
    for request in requests:
        upgrades = {"upgrades": list(shipped(request["game"]).catalogue.upgrades)[-50:]}
        yield request | {"situation": UTMOST, "target": request["target"] | upgrades}
    for skill in range(2, 8):
        side = {"dice": 20, "skill": skill}
        yield {"game": GAMES[0], "attack": side, "defence": side, "pen": 6, "armor": 6}


def main():
    typical = forces.typical(20 if QUICK else 100)
    requests = [request for game in GAMES for request in attacks(game)]
    reports, ruleset = [report_of(force) for force in typical], shipped(typical[0]["game"])
    gc.freeze()
    (validation,) = seconds_each(typical)

    def in_validations(seconds):
        return f"{seconds * 1000:.2f} ms = {seconds / validation:.1f} validations"

    def against(label, seconds, most):
        show(label, in_validations(seconds), f"at most {most}", seconds <= most * validation)

    show("validating a typical force", f"{validation * 1000:.2f} ms")
    against(f"a typical attack, of {len(requests)}", statistics.median(map(answering, requests)), 2)
    against("the heaviest request", max(map(answering, heaviest(requests))), 100)
    first = [cold(partial(overview, ruleset, report), 2) for report in reports]
    show("a process's first overview", in_validations(statistics.median(first)))
    # As in a running server, which remembers weapons from other forces, but no card.
    later = []
    for report in reports:
        shots._ranked.cache_clear()
        later.append(timed(partial(overview, ruleset, report)))
    against("a force's overview", statistics.median(later), 30)


if __name__ == "__main__":
    main()
