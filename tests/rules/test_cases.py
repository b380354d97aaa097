"""What must hold for every game, shown on its conformance cases."""

import json

import jsonpatch
import jsonpointer
import pytest

from armybuilder.catalogue.fixtures import read_example
from rules import registry
from rules.document import unchecked
from rules.document.decoding import encode_json
from rules.document.writer import write
from tests.support import case_id, cases, force_of, report_of, shipped, verdict_of

every_case = pytest.mark.parametrize("case", cases(), ids=case_id)
every_game = pytest.mark.parametrize("game", registry.games())


def codes(report):
    return [error.code for error in report.errors]


@every_case
def test_cost_and_errors(case):
    assert verdict_of(case["force"]) == (case["cost"], set(case["errors"]))


@every_case
def test_standard_spelling_is_the_same_force(case):
    assert verdict_of(write(force_of(case["force"]))) == verdict_of(case["force"])


@every_case
def test_prices_add_up(case):
    report = report_of(case["force"], fixes=False)
    assert report.cost == sum(part.cost for part in (*report.groups, *report.price))
    assert len(report.groups) == len(case["force"]["groups"])
    for group in report.groups:
        squads = [squad for squad in (group.primary, group.support) if squad]
        assert group.cost == sum(squad.cost for squad in squads)
        for squad in squads:
            assert squad.cost == sum(part.cost for part in (*squad.models, *squad.price))
            for model in squad.models:
                assert model.each == sum(part.cost for part in model.price)
                assert model.cost == model.each * model.count


@every_case
def test_violations_have_a_place_a_source_and_a_ruling(case):
    rulings = {ruling.id for ruling in registry.games()[case["force"]["game"]].rulings}
    for violation in report_of(case["force"], fixes=False).violations:
        jsonpointer.resolve_pointer(case["force"], violation.path)
        assert violation.source
        assert violation.ruling in rulings or violation.code in ("empty-force", *unchecked.CODES)


@every_case
def test_every_fix_works(case):
    before = report_of(case["force"])
    for violation in before.violations:
        for fix in violation.fixes:
            patch = json.loads(encode_json(fix.patch))
            after = report_of(jsonpatch.apply_patch(case["force"], patch), fixes=False)
            assert codes(after).count(violation.code) < codes(before).count(violation.code)
            assert set(codes(after)) <= set(codes(before))
            assert after.cost - before.cost == fix.cost_change


@every_game
def test_four_in_five_illegal_cases_get_a_fix(game):
    illegal = [report_of(case["force"]) for case in cases(game) if case["errors"]]
    fixed = [report for report in illegal if any(error.fixes for error in report.errors)]
    assert len(fixed) * 5 >= len(illegal) * 4


@every_game
def test_the_example_is_legal(game):
    assert report_of(read_example(game)).violations == ()


@every_game
def test_coverage_names_real_rulings(game):
    rows = list(shipped(game).coverage())
    rulings = {ruling.id for ruling in registry.games()[game].rulings}
    assert rows
    assert {row.ruling for row in rows if row.ruling or row.status == "ruling"} <= rulings


@every_case
def test_a_named_model_takes_no_article(case):
    document = write(force_of(case["force"]))
    for group in document["groups"]:
        for role in ("primary", "support"):
            for line in group.get(role, {}).get("models", ()):
                line["name"] = "Captain Arden"
    for violation in report_of(document).violations:
        for text in (violation.message, *(fix.label for fix in violation.fixes)):
            assert "the captain arden" not in text.lower()
