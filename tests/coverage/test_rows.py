"""Each row of the coverage table has a case that passes with its rule, and fails without it."""

import re

import pytest
from msgspec import Struct

from armybuilder.rosters.sheet import build_sheet
from armybuilder.rosters.text import to_text
from rules import registry
from rules.checking.checker import check
from rules.checking.secrecy import public_view
from rules.document.decoding import encode_json
from rules.document.errors import UnreadableError
from rules.document.reader import read
from tests.coverage.switches import edited, only_for, switched_off
from tests.coverage.ties import all_cases, own_cases, ties
from tests.support import cases, shipped

every_game = pytest.mark.parametrize("game", registry.games())


def rows(game):
    """Those that the checker or the roster answers for. Any other row is only its text."""
    return [row for row in shipped(game).coverage() if row.status in ("enforced", "play note")]


def tied(status, in_reference=False):
    return pytest.mark.parametrize(
        ("game", "row", "tie"),
        [
            pytest.param(game, row, tie, id=f"{game}: {row.section}: {row.rule}")
            for game in registry.games()
            for row in rows(game)
            if (tie := ties(game).get((row.section, row.rule)))
            and (row.status, bool(tie.reference)) == (status, in_reference)
        ],
    )


class Result(Struct):
    cost: object
    errors: set[str]
    # Whether the stat lines have the text that the tie asks for.
    shown: bool = True


def result_of(case, ruleset, tie, muted=lambda error: False):
    try:
        force = read(case["force"], ruleset)
    except UnreadableError:
        return Result(0, {"unreadable"})
    report = public_view(force)[1] if case.get("public") else check(force, fixes=False)
    squads = [squad for g in report.groups for squad in (g.primary, g.support) if squad]
    stat_lines = encode_json([model.stats for squad in squads for model in squad.models]).decode()
    codes = {error.code for error in report.errors if not muted(error)}
    return Result(report.cost, codes, tie.shows in stat_lines.replace('\\"', '"'))


def roster_of(document, ruleset):
    return to_text(build_sheet(*public_view(read(document, ruleset), fixes=False)))


def compiled_without(game, row, tie, document):
    data = edited(only_for(shipped(game).catalogue.data, document), tie.given)
    return shipped(game).game.compile(switched_off(data, row, tie))


@every_game
def test_each_row_has_one_tie_and_each_tie_a_row(game):
    assert sorted(ties(game)) == sorted((row.section, row.rule) for row in rows(game))
    for row in rows(game):
        assert row.status == "play note" or not ties(game)[row.section, row.rule].reference


@every_game
def test_no_two_rows_share_a_switch(game):
    switches = [
        repr((tie.edit, tie.blank, tie.patch, tie.mute and (row.ruling, tie.mute)))
        for row in rows(game)
        if (tie := ties(game).get((row.section, row.rule)))
        and (tie.edit or tie.blank or tie.patch or tie.mute)
    ]
    assert [switch for switch in switches if switches.count(switch) > 1] == []


@every_game
def test_each_own_case_is_used_and_has_a_name_of_its_own(game):
    assert set(own_cases(game)) <= {tie.case for tie in ties(game).values()}
    assert set(own_cases(game)).isdisjoint(case["name"] for case in cases(game))


@tied("enforced")
def test_the_case_fails_without_the_rule(game, row, tie, monkeypatch):
    case = all_cases(game)[tie.case]
    document, expected = case["force"], Result(case["cost"], set(case["errors"]))
    ruleset = shipped(game)
    if tie.given:
        ruleset = ruleset.game.compile(edited(ruleset.catalogue.data, tie.given))
    assert result_of(case, ruleset, tie) == expected

    def muted(error):
        return error.ruling == row.ruling and re.search(tie.mute, error.message)

    if tie.mute:
        without = result_of(case, ruleset, tie, muted)
    elif tie.patch:
        for name, value in tie.patch.items():
            monkeypatch.setattr(name, value)
        without = result_of(case, ruleset, tie)
    else:
        without = result_of(case, compiled_without(game, row, tie, document), tie)
    assert without != expected
    # A switch that merely spoils the document shows nothing about the rule.
    assert "unreadable" not in without.errors
    assert without.shown != bool(tie.shows)


@tied("play note")
def test_the_roster_shows_the_note(game, row, tie):
    document = all_cases(game)[tie.case]["force"]
    note = re.compile(rf"{re.escape(row.rule)}\W+\w")
    assert note.search(roster_of(document, shipped(game)))
    assert not note.search(roster_of(document, compiled_without(game, row, tie, document)))


@tied("play note", in_reference=True)
def test_the_quick_reference_has_the_note(game, row, tie):
    force = read(all_cases(game)[tie.case]["force"], shipped(game))
    topics = build_sheet(*public_view(force, fixes=False)).briefing.reference
    assert tie.reference in [rule.title for topic in topics for rule in topic.rules]


def test_the_smaller_catalogue_alone_changes_no_case():
    """Else a case could fail for want of some other rule than its row's."""
    whole, compiled = shipped("blitz-beta"), {}
    for tie in ties(whole.game.id).values():
        case = all_cases(whole.game.id)[tie.case]
        document = case["force"]
        who = document["faction"], document.get("sublist") or ""
        if who not in compiled:
            compiled[who] = whole.game.compile(only_for(whole.catalogue.data, document))
        assert result_of(case, compiled[who], tie) == result_of(case, whole, tie)
