"""What must hold for any force, legal or not. Each game's tests supply the forces."""

import copy
import json
from collections import Counter

import jsonpatch
import jsonpointer
from hypothesis import HealthCheck, settings

from rules.document.decoding import encode_json
from rules.document.draft import ForceDraft
from rules.editing.offers import Offers
from tests.support import force_of, report_of, verdict_of


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def _singly(entries):
    """Each entry with a `count` as that many entries."""
    return [
        {**copy.deepcopy(entry), "count": 1}
        for entry in ({"id": entry} if isinstance(entry, str) else entry for entry in entries)
        for _ in range(entry.get("count", 1))
    ]


def assert_order_and_splitting_do_not_matter(document, random):
    changed = copy.deepcopy(document)
    random.shuffle(changed["groups"])
    for group in changed["groups"]:
        for squad in filter(None, (group.get("primary"), group.get("support"))):
            squad["models"] = _singly(squad.get("models", ()))
            random.shuffle(squad["models"])
            for owner in (squad, *squad["models"]):
                owner["upgrades"] = _singly(owner.get("upgrades", ()))
                random.shuffle(owner["upgrades"])
    assert verdict_of(changed) == verdict_of(document)


def assert_report_is_sound(document):
    """Costs add up, every violation has a place and a ruling, and every fix works."""
    report = report_of(document)
    assert report.cost == sum(group.cost for group in report.groups)
    rulings = {ruling.id for ruling in force_of(document).ruleset.game.rulings}
    before = Counter(error.code for error in report.errors)
    for violation in report.violations:
        jsonpointer.resolve_pointer(document, violation.path)
        assert violation.ruling in rulings or violation.code == "empty-force"
        for fix in violation.fixes:
            fixed = jsonpatch.apply_patch(document, json.loads(encode_json(fix.patch)))
            after = report_of(fixed, fixes=False)
            left = Counter(error.code for error in after.errors)
            assert left[violation.code] < before[violation.code]
            assert not left - before
            assert after.cost == report.cost + fix.cost_change


def _faults(document):
    force = force_of(document)
    findings = force.ruleset.assess(force, {}).findings
    return [f.message for f in findings if not (f.warning or f.unfinished)]


def assert_offers_are_accepted(document, random, steps):
    """Starting from a force with no fault, taking allowed offers never makes one."""
    for _ in range(steps):
        force = force_of(document)
        offers, draft = Offers(force), ForceDraft(document)
        squad = random.choice(list(force.squads()))
        if squad.lines and random.random() < 0.6:
            line = random.choice(squad.lines)
            allowed = [pair for pair in offers.upgrades(squad, line) if pair[1].allowed]
            if not allowed:
                continue
            choice, offer = random.choice(allowed)
            draft.add_upgrade(line.path, choice.upgrade.id, choice.on)
        else:
            units = random.sample(offers.unit_choices(squad), 6)
            best = offers.units(squad, units)[0]
            if not (offer := best.offer).allowed:
                continue
            best.apply(draft, squad)
        assert _faults(draft.document) == []
        assert verdict_of(draft.document)[0] == verdict_of(document)[0] + offer.cost
        document = draft.document
    assert force_of(document).models
