"""Versions hold their common parts once, and each still gives its own verdict."""

import pytest
from msgspec.structs import replace

from armybuilder.catalogue import versions
from armybuilder.catalogue.records.content import with_record
from armybuilder.catalogue.sheets import storing
from armybuilder.catalogue.sheets.grid import read_grid
from rules.catalogue.index import Catalogue
from rules.catalogue.shared_parts import SharedParts
from rules.checking.checker import check
from rules.document.reader import read
from tests.catalogue.support import BLITZ, HUNTER, JAGUAR, drafted, edit, live
from tests.support import cases, hunters, shipped


def edits(catalogue):
    hunter, weapon = catalogue.units[HUNTER], catalogue.weapons["LAC"]
    yield "units", replace(hunter, cost=9)
    yield "units", replace(hunter, name="Tracker", stats=hunter.stats | {"type": "Vehicle"})
    yield "weapons", replace(weapon, name="Pea Shooter")
    yield "factions", replace(catalogue.factions["north"], notes="Changed.", name="Norlight")


def test_sharing_changes_no_report():
    catalogue, parts = shipped(BLITZ.id).catalogue, SharedParts()
    first = BLITZ.ruleset(BLITZ, Catalogue(catalogue.data, "", parts))
    documents = [hunters(), *(case["force"] for case in cases(BLITZ.id)[::4])]

    def reports(ruleset):
        return [check(read(document, ruleset), fixes=False) for document in documents]

    before = reports(first)
    for kind, record in edits(catalogue):
        data = with_record(catalogue.data, kind, record)
        shared = BLITZ.ruleset(BLITZ, Catalogue(data, "", parts))
        assert shared.catalogue.units[JAGUAR] is first.catalogue.units[JAGUAR]
        assert reports(shared) == reports(BLITZ.compile(data)) != before
    assert reports(first) == before


@pytest.mark.django_db
def test_compiled_versions_are_let_go_past_the_bound(monkeypatch):
    monkeypatch.setattr(versions, "_compiled", versions._CompiledVersions())
    kept = versions.ruleset(BLITZ)
    assert versions.ruleset(BLITZ) is kept
    monkeypatch.setattr(versions, "_MOST_PARTS", 0)
    versions.ruleset(versions.games()["schnell"])
    assert versions.ruleset(BLITZ) is not kept


@pytest.mark.django_db
def test_an_import_keeps_an_edit_that_was_made_while_it_was_worked_out(monkeypatch):
    apply_sheet = storing.apply_sheet

    def overtaken(*arguments):
        monkeypatch.setattr(storing, "apply_sheet", apply_sheet)
        edit(JAGUAR, cost=77)
        return apply_sheet(*arguments)

    monkeypatch.setattr(storing, "apply_sheet", overtaken)
    storing.into_draft(BLITZ, read_grid(b"id,cost\nnorth/hunter,9"))
    assert (drafted().cost, drafted(JAGUAR).cost) == (9, 77)


@pytest.mark.django_db
@pytest.mark.parametrize("into", [storing.into_draft, storing.into_version])
def test_a_dry_run_takes_no_lock(monkeypatch, into):
    monkeypatch.setattr(storing.tables, "lock", pytest.fail)
    assert into(BLITZ, read_grid(b"id,cost\nnorth/hunter,9"), dry_run=True).changes
    assert live().cost == drafted().cost == 6
