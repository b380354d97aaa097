"""What must hold for any force of any faction or sub-list, legal or not."""

import copy
import json
from collections import Counter
from random import Random

import jsonpatch
import jsonpointer
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import Sublist
from rules.document.decoding import encode_json
from rules.document.draft import ForceDraft
from rules.document.reader import read
from rules.editing.offers import Offers
from rules.games.blitz_beta.assessment import SQUAD_CHECKS
from rules.games.blitz_beta.rulings import RULING_IDS
from rules.games.blitz_beta.sublists.compiling import compile_rules
from rules.games.blitz_beta.sublists.selectors import Compiler, SquadFacts
from tests.rules.games.blitz_beta.forces import DATA, RULES, errors, extended, report
from tests.rules.games.blitz_beta.strategies import (
    LISTS,
    empty_force,
    random_force,
    slipped,
)
from tests.rules.invariants import seeded

RANDOMS = st.integers(0, 2**32).map(Random)
ANY_LIST = st.sampled_from(LISTS)


def singly(entries):
    return [{**copy.deepcopy(e), "count": 1} for e in entries for _ in range(e["count"])]


def reshuffled(document, random):
    document = copy.deepcopy(document)
    random.shuffle(document["groups"])
    for squad in (squad for group in document["groups"] for squad in group.values()):
        squad["models"] = singly(squad["models"])
        for line in squad["models"]:
            line["upgrades"] = singly(line["upgrades"])
            random.shuffle(line["upgrades"])
        random.shuffle(squad["models"])
        random.shuffle(squad["upgrades"])
    return document


def outcome(document, rules):
    result = report(document, rules, fixes=False)
    fielded = Counter()
    for group in result.groups:
        for model in (m for squad in (group.primary, group.support) if squad for m in squad.models):
            fielded[model.unit, model.each, encode_json(model.stats)] += model.count
    return result.cost, {violation.code for violation in result.violations}, fielded


def assert_sound(document, rules=RULES):
    result = report(document, rules)
    assert result.cost == sum(part.cost for part in (*result.groups, *result.price))
    for squad in (s for group in result.groups for s in (group.primary, group.support) if s):
        assert squad.cost == sum(part.cost for part in (*squad.models, *squad.price))
        assert all(m.each == sum(part.cost for part in m.price) >= 0 for m in squad.models)
    before = Counter(error.code for error in result.errors)
    for violation in result.violations:
        jsonpointer.resolve_pointer(document, violation.path)
        assert violation.source
        assert violation.ruling in RULING_IDS or violation.code == "empty-force"
        for fix in violation.fixes:
            fixed = jsonpatch.apply_patch(document, json.loads(encode_json(fix.patch)))
            after = report(fixed, rules, fixes=False)
            left = Counter(error.code for error in after.errors)
            assert left[violation.code] < before[violation.code]
            assert not left - before
            assert after.cost == result.cost + fix.cost_change
    return result


@seeded(120)
@given(ANY_LIST, RANDOMS)
def test_order_and_splitting_do_not_matter(who, random):
    document = random_force(random, who)
    assert outcome(reshuffled(document, random), RULES) == outcome(document, RULES)


@seeded(30)
@given(ANY_LIST, RANDOMS)
def test_prices_add_up_and_every_fix_works(who, random):
    assert_sound(random_force(random, who))


@seeded(120)
@given(ANY_LIST, RANDOMS)
def test_a_skipped_check_had_nothing_to_find(who, random):
    for group in RULES.muster(read(random_force(random, who), RULES)).groups:
        for squad in (squad for squad in group if squad.members):
            skipped = [check for sign, check in SQUAD_CHECKS if not squad.signs & sign]
            assert [finding for check in skipped for finding in check(squad)] == []


def test_four_in_five_slips_get_a_fix_that_works():
    results = [assert_sound(slipped(Random(seed))) for seed in range(150)]
    illegal = [result for result in results if not result.legal]
    fixed = [result for result in illegal if any(error.fixes for error in result.errors)]
    assert len(illegal) > 75
    assert len(fixed) * 5 >= len(illegal) * 4


def faults(document):
    findings = RULES.assess(read(document, RULES), {}).findings
    return [finding.message for finding in findings if not (finding.warning or finding.unfinished)]


def take_an_offer(document, random):
    """The document with one allowed offer taken, and the price that was quoted."""
    force = read(document, RULES)
    offers, draft = Offers(force), ForceDraft(document)
    squad = random.choice(list(force.squads()))
    if squad.lines and random.random() < 0.4:
        line = random.choice([None, *squad.lines])
        allowed = [pair for pair in offers.upgrades(squad, line) if pair[1].allowed]
        for choice, offer in random.sample(allowed, min(1, len(allowed))):
            draft.add_upgrade((line or squad).path, choice.upgrade.id, choice.on)
            return draft.document, offer.cost
        return document, 0
    units = [u for u in offers.unit_choices(squad) if squad.ua in ("", *RULES.uas_of(force, u))]
    best = offers.units(squad, random.sample(units, min(3, len(units))))[0]
    if not best.offer.allowed:
        return document, 0
    best.apply(draft, squad)
    return draft.document, best.offer.cost


@seeded(33)
@given(ANY_LIST, RANDOMS)
def test_whatever_is_offered_is_accepted(who, random):
    document = {**empty_force(random, who), "groups": [{}, {}]}
    if faults(document):
        document["options"].pop("elite")
    total = 0
    for _ in range(16):
        document, cost = take_an_offer(document, random)
        total += cost
        assert faults(document) == []
    assert report(document, fixes=False).cost == total


@pytest.mark.parametrize("who", LISTS)
def test_a_permit_is_the_checkers_own_answer(who):
    random = Random(who)
    document = empty_force(random, who)
    empty = read(document, RULES)
    refusals = {"unit-unavailable", "ua-mismatch", "ua-limit", "support-only"}
    for role, ua in (("primary", "RC"), ("support", "FS")):
        permits = {permit.unit: permit for permit in RULES.permits(empty, SquadFacts(role, ua))}
        units = [unit for unit in DATA.units if ua in {entry.ua for entry in unit.availabilities}]

        def refused(unit, count, role=role, ua=ua):
            squad = {"ua": ua, "models": [{"unit": unit.id, "count": count}]}
            codes = errors({**document, "groups": [{role: squad}]})
            return bool(codes & refusals) or (role == "support" and "commander-only" in codes)

        for unit in random.sample(units, 12) + random.sample(list(permits), min(4, len(permits))):
            assert refused(unit, 1) == (unit not in permits)
            if unit in permits:
                most = permits[unit].most
                assert not refused(unit, most or 9)
                assert most is None or refused(unit, most + 1)


MODELS = [None, {"type": "Gear"}, {"rank": "co"}, {"vet": True}, {"not": {"word": "Hunter"}}]
SQUADS = [None, {"role": "support"}, {"ua": "GP"}, {"any": {"vet": True}}, {"veteran": False}]
UPGRADES = ["anti-air", "grenades", "veteran", "generic", "conscript", "north/headhunter"]


def random_entry(random):
    """A well-formed entry, though not always one that makes sense."""
    models, squads, upgrades = (random.choice(pool) for pool in (MODELS, SQUADS, UPGRADES))
    both = {"models": models, "squads": squads}
    amount = {random.choice(["to", "less", "percent"]): random.randint(0, 3)}
    count = {"of": random.choice(["models", "actions", "squads", "groups"])}
    count |= {"per": random.choice(["squad", "force"]), random.choice(["min", "max"]): 1}
    priced = random.choice([{}, {"upgrades": upgrades}, {"ranks": "xo"}])
    effects = {
        "access": {**both, "choose": "south"},
        "deny": both,
        "availability": {**both, "ua": "ANY", "limit": random.choice(["SU", "CMD", "0-1 Vet"])},
        "limit": {**both, "to": "0-1"},
        "allow": {**both, "upgrades": upgrades, "max": 1},
        "forbid": {**both, "upgrades": upgrades},
        "price": {**both, **amount, **priced, "once": random.choice([None, "model", "squad"])},
        "budget": {"models": models or {}, "percent": 7},
        "size": {"squads": squads, "max": 2, "uncounted": models},
        "needs_veteran": {"squads": squads},
        "personal_veteran": {**both, "max": 1},
        "extra_veteran": {"squads": squads, "price": 1},
        "count": {**both, **count},
        "apart": {"models": models or {}, "others": {"type": "Gear"}, "per": "group"},
    }
    kind = random.choice([*effects, "count", "count", "price"])
    return {kind: effects[kind]}


COMPILER = Compiler(RULES.catalogue, RULES.library.units)


def compiles(entry):
    owner = Sublist(id="x", name="X", faction="north", rules={"Rule": entry})
    try:
        return bool(compile_rules(owner, COMPILER, RULES.library.armoury))
    except CatalogueError:
        return False


@seeded(15)
@given(RANDOMS)
def test_any_sub_list_that_compiles_can_be_checked(random):
    entries = [entry for entry in (random_entry(random) for _ in range(8)) if compiles(entry)]
    rules = {f"Rule {number}": entry for number, entry in enumerate(entries)}
    compiled = extended(sublists=[Sublist(id="x", name="X", faction="north", rules=rules)])
    for _ in range(3):
        document = random_force(random, "north/x", compiled)
        assert_sound(document, compiled)
        assert outcome(reshuffled(document, random), compiled) == outcome(document, compiled)
