"""What holds for any force, legal or not."""

import json
from copy import deepcopy
from itertools import product

import jsonpatch
import jsonpointer
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.checking.trials import Rechecker
from rules.document.decoding import encode_json
from rules.document.draft import ForceDraft
from rules.editing.offers import Offers
from tests.rules.games.silcore.build import ammo, force, group, group_errors, many, unit, weapon
from tests.support import force_of, report_of, shipped, verdict_of

quick = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

DATA = shipped("silcore").catalogue.data
CODES = st.sampled_from(["LAC", "SC", "HRG", "HG", "CR"])
COUNTS = st.sampled_from([1, 1, 1, 2, 3])
UPGRADES = st.lists(
    st.builds(many, st.sampled_from([upgrade.id for upgrade in DATA.upgrades]), COUNTS)
    | st.builds(weapon, CODES, COUNTS)
    | st.builds(ammo, CODES, COUNTS),
    max_size=3,
)
USUAL = ["north/hunter", "north/jaguar", "north/kodiak", "north/hunter-chassis", "generic/infantry"]
USUAL += ["generic/custom-infantry"]
LINES = st.fixed_dictionaries(
    {
        "unit": st.sampled_from(USUAL) | st.sampled_from([unit.id for unit in DATA.units]),
        "count": COUNTS,
        "rank": st.sampled_from([None, None, None, "co", "2ic"]),
        "cost": st.sampled_from([None, 101]),
        "upgrades": st.just([]) | UPGRADES,
    }
)
SQUADS = st.fixed_dictionaries(
    {
        "ua": st.sampled_from([*(ua.id for ua in DATA.uas), None]),
        "models": st.lists(LINES, max_size=4),
        "upgrades": UPGRADES,
    }
)
GROUPS = st.fixed_dictionaries({"primary": SQUADS, "support": st.none() | st.none() | SQUADS})
FORCES = st.builds(
    lambda groups, **fields: force(*groups, **fields),
    st.lists(GROUPS, min_size=1, max_size=3),
    faction=st.sampled_from(["north", "north", "south", "earth"]),
    limit=st.sampled_from([2500, 100_000]),
    options=st.sampled_from([{}, {"priced-morale": True, "field-works": True}]),
)


def singly(entries, random):
    split = [deepcopy(entry) | {"count": 1} for entry in entries for _ in range(entry["count"])]
    random.shuffle(split)
    return split


@quick
@given(FORCES, st.randoms(use_true_random=False))
def test_order_and_splitting_do_not_matter(document, random):
    other = deepcopy(document)
    for squad in filter(None, (squad for one in other["groups"] for squad in one.values())):
        squad["models"] = singly(squad["models"], random)
        for owner in (squad, *squad["models"]):
            owner["upgrades"] = singly(owner["upgrades"], random)
    assert verdict_of(other) == verdict_of(document)


@quick
@given(FORCES)
def test_reports_are_sound_and_fixes_work(document):
    report = report_of(document)
    codes = [error.code for error in report.errors]
    rulings = {ruling.id for ruling in shipped("silcore").game.rulings}
    assert report.cost == sum(one.cost for one in report.groups)
    for model in (model for one in report.groups for model in one.primary.models):
        assert model.each == sum(part.cost for part in model.price)
    for violation in report.violations:
        jsonpointer.resolve_pointer(document, violation.path)
        assert violation.ruling in rulings or violation.code == "empty-force"
        for fix in violation.fixes:
            # Through JSON, since the strategies may share one list between two lines.
            patch, before = json.loads(encode_json([fix.patch, document]))
            fixed = jsonpatch.apply_patch(before, patch)
            after = report_of(fixed, fixes=False)
            left = [error.code for error in after.errors]
            assert left.count(violation.code) < codes.count(violation.code)
            assert after.cost - report.cost == fix.cost_change
            assert fixed["limit"] == document["limit"]
            if len(fixed["groups"]) < len(document["groups"]):
                assert "remove combat group" in fix.label.lower()


@settings(quick, max_examples=15)
@given(st.sampled_from(["north", "south", "earth"]), st.randoms(use_true_random=False))
def test_taking_only_allowed_offers_breaks_no_rule(faction, random):
    document = force({}, {}, faction=faction)
    for _ in range(14):
        built = force_of(document)
        offers, draft = Offers(built), ForceDraft(document)
        squad = random.choice(built.groups).primary
        if squad.lines and random.random() < 0.5:
            line = random.choice([None, *squad.lines])
            if allowed := [
                choice for choice, offer in offers.upgrades(squad, line) if offer.allowed
            ]:
                choice = random.choice(allowed)
                draft.add_upgrade((line or squad).path, choice.upgrade.id, choice.on)
        elif allowed := [entry for entry in offers.units(squad) if entry.offer.allowed]:
            random.choice(allowed).apply(draft, squad)
        document = draft.document
        findings = Rechecker(force_of(document)).verdict.findings
        assert all(finding.warning or finding.unfinished for finding in findings)


def test_the_mix_agrees_with_trying_every_role():
    """Every Elite and Specialist group of Gears, against the book's figures written out."""
    roles = {
        "hunter": "T",
        "heavy-trooper-gear": "H",
        "cheetah": "S",
        "command-gear": "C",
        "jaguar": "HC",
        "kodiak": "SC",
    }
    books = {
        "elite": lambda t, h, s, c: c == 1 and 2 <= h <= 4 and t <= 3 and s <= 1,
        "specialist": lambda t, h, s, c: s >= 3 and c <= 1 and t <= 2 and h <= 1,
    }
    groups = {tuple(sorted(names)) for size in (3, 4, 5) for names in product(roles, repeat=size)}
    for (ua, fits), names in product(books.items(), groups):
        ways = product(*(roles[name] for name in names))
        legal = any(fits(*map(way.count, "THSC")) for way in ways)
        found = group_errors(group(ua, *map(unit, names)))
        assert found == (set() if legal else {"composition"}), (ua, names)
