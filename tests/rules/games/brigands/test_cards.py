"""Brigands' cards: Beta's models with the book's own weapons and traits."""

import pytest
from msgspec.structs import replace

import rules
from armybuilder.catalogue.fixtures import read_fixtures
from rules.games.brigands import GAME
from rules.games.brigands.data.borrowing import OWN_TRAITS
from tests.rules.games.brigands.forces import force
from tests.support import report_of, shipped, verdict_of

RULESET, BETA = shipped("brigands"), shipped("blitz-beta")
# Appendix 7, for each of Beta's codes: the range, and PEN at L, M and H.
TABLE = """
    ABM 12-36/72 5 6 7, APR 6-18/36 3 5 7, ATM 12-36/72 8 9 10, AG 12-36/72 8 10 12,
    AR 12-36/72 7 8 9, AC 6-18/36 6 7 8, BZ 4-12/24 7 8 9, CW 0-0/0 5 7 9, FG 8-24/48 8 9 10,
    FM 12-36/72 8 9 10, FL 0-6/9 3 4 5, FC 3-9/18 5 6 7, GL 4-12/24 7 8 9, GM 12-36/72 7 8 9,
    HG 0-6/9 8 9 10, LC 12-36/72 6 7 8, MG 3-9/18 2 3 4, PZ 2-6/12 6 7 8, PA 6-18/36 7 8 9,
    PL 8-24/48 8 9 10, RG 12-36/72 8 9 10, RF 8-24/48 6 7 8, RP 6-18/36 7 8 9, RC 4-12/24 6 7 8,
    LG 6-18/36 6 7 8, SC 2-6/12 9 10 11, SG 0-0/0 6 7 8, TG 12-36/72 9 11 13, VB 0-0/0 7 8 9
"""


def card(unit, ruleset=RULESET):
    return ruleset.stat_line(ruleset.catalogue.units[unit])


def older_data(game_id):
    """The records as they were before Brigands had a weapon table."""
    data = read_fixtures(game_id)
    if game_id != "brigands":
        return data
    return replace(data, weapons=(), traits=tuple(t for t in data.traits if t.id in OWN_TRAITS))


def test_every_code_has_the_books_figures():
    expected = {"APGL": ('0"', "3"), "PG": ('0-9/18"', "6")}
    for kind, inches, *pens in map(str.split, TABLE.split(",")):
        for size, pen in zip("LMHIN", (*pens, None, None), strict=True):
            expected[size + kind] = f'{inches}"', pen
    for code, beta in BETA.catalogue.weapons.items():
        own = RULESET.catalogue.weapons[code].stats
        kept = code[1:] in ("SAM", "AM", "SE", "BB")
        figures = (beta.stats["range"], beta.stats["pen"]) if kept else expected[code]
        assert (own["range"], own.get("pen")) == figures, code
        assert ("Beta figures" in own.get("traits", ())) == kept


@pytest.mark.parametrize(
    ("unit", "code", "pen", "traits"),
    [
        ("north/hunter", "LAC", "6", {"Burst:1", "Split:2", "Snap"}),
        ("south/flamm-cobra", "MRP", "8", {'AE:3"', "Fire:2"}),
        ("south/drake", "HRP", "9", {'AE:3"', "Burst:1"}),
        ("south/drake", "NBZ", "13", {"AP:2", "Snap"}),
        ("south/drake", "HSG", "8", {"AP:2", "Snap", 'Reach:1"', "AT (no effect)"}),
        ("south/blazing-drake", "HLG", "8", {"Burst:2", "Split:2", "Snap"}),
    ],
)
def test_brackets_add_to_the_row(unit, code, pen, traits):
    weapon = next(weapon for weapon in card(unit).weapons if weapon.code == code)
    assert (weapon.stats["PEN"], set(weapon.traits)) == (pen, traits)


def test_traits_are_read_across_or_marked():
    assert {"Brawler:2", "Resist:F", "Shield:1", "Flank:+2D6 (no effect)"} < set(
        card("south/drake").traits
    )
    assert "VTOL" in card("south/varis").traits
    assert "Transportable:2" in card("north/infantry-squad").traits


def test_every_reminder_is_brigands_own():
    cards = [card(unit) for unit in RULESET.catalogue.units]
    cards += [part for each in cards for part in each.components.values()]
    printed = {t for each in cards for holder in (each, *each.weapons) for t in holder.traits}
    for trait in printed:
        assert {entry.source.split()[0] for entry in RULESET.explain(trait)} == {"Brigands"}, trait


def test_the_hht_90_fills_a_primary_squad_and_shares_what_it_buys():
    document = force("HT veteran-unit: hht-90 co initiative precautions", faction="cef")
    report = report_of(document)
    model = report.groups[0].primary.models[0]
    assert (report.legal, model.actions, report.cost) == (True, 6, 105 + 10 + 3 + 18)
    turret, body = (set(part.traits) for part in model.stats.components.values())
    assert {"Vet", "Field Armor"} < turret & body
    assert {"Core", "Init:1"} < body - turret
    assert "support-size" in verdict_of(force("HT: hht-90 co | HT: hht-90", faction="cef"))[1]


def test_an_older_catalogue_keeps_its_cards_and_verdict_and_has_no_odds():
    older = GAME.load(older_data, "v1")
    assert card("north/hunter", older) == card("north/hunter", BETA)
    report = rules.check(rules.read(force("HT: hht-90 co", faction="cef"), older))
    assert [error.code for error in report.errors] == ["primary-size"]
    with pytest.raises(rules.UnreadableError, match="Odds need the catalogue update"):
        rules.odds({}, older)
