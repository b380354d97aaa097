"""A force is not legal while part of it is out of the checker's sight."""

import json
from copy import deepcopy

import jsonpatch
import pytest

from armybuilder.catalogue.fixtures import read_example
from rules import registry
from rules.checking.checker import check
from rules.checking.secrecy import public_view, without_mark
from rules.document.decoding import encode_json
from rules.document.errors import UnreadableError
from rules.document.writer import write
from tests.rules.games.brutality.squads import squad
from tests.support import force_of, hunters, report_of, shipped, verdict_of

GRIZZLY = {"unit": "north/grizzly", "count": 9}


def noticed(document):
    return [(one.code, one.severity, one.path) for one in report_of(document).violations]


def fixed(document):
    patch = report_of(document).errors[0].fixes[0].patch
    return jsonpatch.apply_patch(document, json.loads(encode_json(patch)))


@pytest.mark.parametrize(
    "value",
    [
        {"ua": "FS", "models": [GRIZZLY]},
        [{"primary": {"models": [GRIZZLY]}}],
        {"later": {"on": [[GRIZZLY]]}},
        GRIZZLY,
        [{"Unit": "no such thing"}],
        {"units": ["no such thing"]},
        ["north/grizzly"],
        ["Grizzly"],
        "south/jager",
        "2x Grizzly",
        "Grizzly x2",
        "the big ones: \n north/grizzly, north/kodiak",
        {"grizzly": 2},
        {"name": "Grizzly", "count": 2},
        [{"id": "grizzly"}],
    ],
    ids=str,
)
def test_models_in_any_shape_are_an_error(value):
    assert noticed(hunters(reserves=value)) == [("unknown-field", "error", "/reserves")]
    assert noticed(hunters(**{"x-reserves": value})) == []


@pytest.mark.parametrize(
    "value",
    ["Jaguar", {"name": "Hunter"}, ["red", "tan"], {"models": 4}, {"ua": "FS", "models": []}, 7],
    ids=str,
)
def test_anything_else_is_a_warning(value):
    assert noticed(hunters(player=value)) == [("unknown-field", "warning", "/player")]


@pytest.mark.parametrize("game", registry.games())
@pytest.mark.parametrize(
    "path", ["", "/options", "/groups/0", "/groups/0/primary", "/groups/0/primary/models/0"]
)
def test_models_at_any_level_are_an_error_with_a_fix(game, path):
    example = {"options": {}, **deepcopy(read_example(game))}
    stray, here = example["groups"][0]["primary"]["models"], f"{path}/spare~1extra"
    document = jsonpatch.apply_patch(example, [{"op": "add", "path": here, "value": stray}])
    assert noticed(document) == [("unknown-field", "error", here)]
    assert verdict_of(write(force_of(document))) == verdict_of(document)
    assert fixed(document) == example


def test_models_under_an_upgrade_are_an_error():
    document = hunters()
    document["groups"][0]["primary"]["upgrades"] = [{"id": "light-grenades", "for": [GRIZZLY]}]
    assert verdict_of(document)[1] == {"unknown-field"}


def test_a_force_that_seems_empty_is_told_why():
    assert noticed(hunters(groups=[{"main": {"models": [GRIZZLY]}}])) == [
        ("empty-force", "error", "/groups"),
        ("unknown-field", "warning", "/groups/0/main"),
    ]


@pytest.mark.parametrize("line", ["light-recon", "light-recon holo-copy"])
def test_a_public_version_has_the_true_verdict_and_is_not_legal_alone(line):
    shown, report = public_view(force_of(squad(line)))
    assert report.legal
    assert shown.document["secrets_withheld"] is write(shown)["secrets_withheld"] is True
    assert [error.code for error in check(shown).errors] == ["secrets-withheld"]
    assert fixed(shown.document) == without_mark(shown.document)
    assert report_of(without_mark(shown.document)).legal


def test_the_public_version_of_a_public_version_is_not_legal():
    report = public_view(force_of(squad("light-recon") | {"secrets_withheld": True}))[1]
    assert [error.code for error in report.errors] == ["secrets-withheld"]


def test_a_game_without_secrets_has_no_mark():
    assert public_view(force_of(hunters()))[0].document == hunters()


@pytest.mark.parametrize(
    ("mark", "legal"), [(True, False), ("true", False), (False, True), (None, True), ("", True)]
)
def test_the_mark_is_a_flag(mark, legal):
    assert report_of(squad("light-recon") | {"secrets_withheld": mark}).legal is legal


@pytest.mark.parametrize(
    "fields",
    [{"secrets_withheld": 1}, {"secretsWithheld": True}, {"options": {"secrets_withheld": True}}],
)
def test_a_garbled_mark_is_refused(fields):
    with pytest.raises(UnreadableError):
        force_of(squad("light-recon") | fields)


def test_a_public_export_from_before_the_mark_is_known_by_its_notice():
    verdict = {"legal": False, "notices": [shipped("brutality").game.secrecy_notice]}
    document = squad("light-recon") | {"x-verdict": verdict}
    assert verdict_of(document)[1] == {"secrets-withheld"}
    assert fixed(document) == squad("light-recon")
    assert report_of(document | {"x-verdict": {"legal": True}}).legal
