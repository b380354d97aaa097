import copy
import json

import jsonpointer
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules import registry
from rules.checking.checker import check
from rules.document.decoding import decode_json, encode_json
from rules.document.errors import UnreadableError
from rules.document.reader import MOST_PROBLEMS, read
from rules.document.writer import write
from tests.support import cases, force_of, hunters, report_of, shipped, verdict_of

SQUAD = "/groups/0/primary"
LINE = f"{SQUAD}/models/1"


def changed(path, value):
    return jsonpointer.set_pointer(hunters(), path, value)


def refusal(document):
    with pytest.raises(UnreadableError) as caught:
        force_of(document)
    return caught.value.problems


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("/game", " Blitz-Beta "),
        ("/faction", "NORTH"),
        ("/limit", "100"),
        ("/limit", 100.0),
        ("/format", 1),
        ("/x-other-tool", {"any": ["thing"]}),
        (f"{SQUAD}/ua", " gp"),
        (f"{SQUAD}/models/0/rank", "CO"),
        (f"{LINE}/unit", "  hunter "),
        (f"{LINE}/unit", "North / HUNTER"),
        (f"{LINE}/count", "3"),
        (f"{LINE}/cost", 1),
        *[
            (path, nothing)
            for nothing in (None, "", [])
            for path in (
                *("/sublist", "/options", "/name", "/catalogue", "/format", "/groups/0/support"),
                *(f"{SQUAD}/upgrades", f"{LINE}/rank", f"{LINE}/cost", f"{SQUAD}/models/0/count"),
            )
        ],
    ],
)
def test_other_spellings_are_the_same_force(path, value):
    document = changed(path, value)
    assert verdict_of(document) == (24, set())
    assert "unknown-field" not in {v.code for v in report_of(document).violations}


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("/game", "chess", 'no game "chess"'),
        ("/faction", None, "missing"),
        ("/faction", "generic", "can't belong"),
        ("/format", 2, "newer"),
        ("/limit", 0, "1 to 1,000,000"),
        ("/limit", 1_000_001, "1 to 1,000,000"),
        ("/limit", 99.5, "whole number"),
        ("/limit", True, "true or false"),
        ("/name", "n" * 201, "200"),
        ("/name", "a\0b", "NUL"),
        ("/notes", "n" * 5001, "5,000"),
        ("/groups", {}, "a list"),
        ("/groups", [{}] * 201, "200"),
        ("/groups/0", "Alpha", "a group"),
        ("/groups/0/suport", {}, '"support"'),
        ("/groups/0/Support", {}, '"support"'),
        ("/groups/0/models", [], "belongs in a squad"),
        ("/sub-list", "ng", '"sublist"'),
        ("/elite", True, "options"),
        (f"{SQUAD}/support", {}, "belongs in a group"),
        (f"{SQUAD}/ua", "ZZ", "no UA"),
        (f"{LINE}/upgrade", [], '"upgrades"'),
        (f"{LINE}/unit", "huntr", "north/hunter"),
        (f"{LINE}/unit", "jager", "south/jager"),
        (f"{LINE}/unit", ["north/hunter"], "text"),
        (f"{LINE}/count", 0, "1 to 2,000"),
        (f"{LINE}/count", 10**30, "1 to 2,000"),
        (f"{LINE}/rank", "general", "cgl"),
        (f"{LINE}/x-deep", json.loads("[" * 27 + "]" * 27), "32 deep"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_points_at_the_field_and_names_the_cause(path, value, words):
    (problem,) = refusal(changed(path, value))
    assert problem.path == path
    assert words in problem.message


def test_typed_costs_add_up_exactly():
    def company(*costs):
        models = [{"unit": "gear", "cost": cost} for cost in costs]
        groups = [{"primary": {"models": models}}]
        return {"game": "schnell", "faction": "generic", "limit": 1, "groups": groups}

    assert "over-limit" not in verdict_of(company(*[0.1] * 10))[1]
    assert "over-limit" in verdict_of(company(1, 1e-15))[1]
    assert "decimal places" in refusal(company(1, 1e-30))[0].message


def test_nesting_may_reach_the_limit():
    assert verdict_of(changed(f"{LINE}/x-deep", json.loads("[" * 26 + "]" * 26))) == (24, set())


def test_models_are_counted_over_the_whole_force():
    assert force_of(hunters(2000)).models == 2000
    assert "2,000 models" in refusal(hunters(2001))[0].message


def test_every_unknown_id_is_listed_up_to_a_bound():
    unknown = [{"unit": f"nothing {number}"} for number in range(500)]
    assert len(refusal(changed(f"{SQUAD}/models", unknown[:3]))) == 3
    assert len(refusal(changed(f"{SQUAD}/models", unknown))) == MOST_PROBLEMS


def test_an_unknown_key_earns_a_warning_and_is_kept():
    document = changed(f"{LINE}/paint~1scheme", "red")
    (warning,) = [v for v in report_of(document).violations if v.code == "unknown-field"]
    assert (warning.severity, warning.path) == ("warning", f"{LINE}/paint~1scheme")
    assert jsonpointer.resolve_pointer(write(force_of(document)), warning.path) == "red"


def test_a_retired_unit_is_flagged_and_still_paid_for():
    data = shipped("blitz-beta").catalogue.data
    units = tuple(replace(unit, retired=unit.id == "north/hunter") for unit in data.units)
    report = check(read(hunters(), registry.default().compile(replace(data, units=units))))
    assert (report.cost, {error.code for error in report.errors}) == (24, {"unit-unavailable"})


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_json_reads_the_same_however_it_was_saved(encoding):
    document = hunters(name="Jäger’s: own")
    text = json.dumps(document, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert decode_json(text.encode(encoding)) == document


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b'{\n"a": 1,\n}', "line "),
        (b'{"limit": NaN}', "not valid JSON"),
        (b'{"limit": 1e999}', "not valid JSON"),
        (b'{"limit": ' + b"9" * 5000 + b"}", "not valid JSON"),
        (b'{"name": "\\ud800"}', "not valid JSON"),
        (b'{"support": {}, "support": {}}', "twice"),
        (b"[" * 100_000, "32 deep"),
        (b" " * (2**20 + 1), "1 MB"),
        (b"\x81\x8d\x8f", "not text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_broken_json_is_refused_with_its_cause(data, words):
    with pytest.raises(UnreadableError, match=words):
        decode_json(data)


def pointers(node, path=""):
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for key, child in children:
        yield f"{path}/{key}"
        if isinstance(child, dict | list):
            yield from pointers(child, f"{path}/{key}")


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.data(), st.sampled_from([case["force"] for case in cases()]), JUNK)
def test_any_value_anywhere_is_read_or_refused(data, original, junk):
    path = data.draw(st.sampled_from(list(pointers(original))))
    document = jsonpointer.set_pointer(copy.deepcopy(original), path, junk)
    try:
        report = report_of(document)
    except UnreadableError as error:
        assert error.problems[0].message
    else:
        assert json.loads(encode_json(report))["legal"] == (not report.errors)
