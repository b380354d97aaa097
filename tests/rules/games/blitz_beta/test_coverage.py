"""Every rule that A.2 gives a faction or a sub-list is enforced, a play note or a ruling."""

from pathlib import Path

import pytest

from rules.games.blitz_beta import GAME
from rules.games.blitz_beta.sublists import vocabulary
from tests.rules.games.blitz_beta.forces import DATA, RULES

# The book's bullets under each heading, by the name that the catalogue gives them. A play note is
# marked *.
BOOK = {
    "ng": "Combined arms specialists, Attached infantry, Well equipped",
    "wfp": "Family ties, Stripped down, Older equipment",
    "umf": "The best money can buy, Prospectors, Organization, Sensor jamming",
    "nlc": "Fighting staff, Warrior monks",
    "sra": "Leaders, *Specialized training",
    "milicia": "Combined arms specialists, Conscripts, Second line",
    "mk": "Family connections, Allies, Police state",
    "ese": "Political appointees, Allies, Basilisk",
    "prdf": "*Air superiority, *Steadfast",
    "poc": "Greyhound commanders, Allies, Police state",
    "hgsf": "High tech, Secure zone, Second line",
    "ctf": "*Best of the best, Elite force, Sensor jamming",
    "psbm": "Family ties, Allies",
    "hapf": "Team play, Walk or fly, Allies, Mixed units",
    "pak": "Commander, Allies from North and South, Allies from the CEF",
    "lp": "Allies, *Pathfinders",
    "fn": "Licensed fabrication, Test pilots",
    "pg": "Allies, Satellite specialists",
    "en": "Allies, High octane",
    "kada": "Duelist commanders, Duelist support units",
    "th": "Jannite GRELs, Sand riders",
    "hover-tank": "Commander, Organization, Air defense",
    "grel": "Commander, Organization, *Built to be the best",
    "leagueless": "Family ties, Allies, Army selection, *Pathfinders, *Defective equipment",
    "black-talon": "Elite army, Colonial support",
    "cef": "Colonial support, Invaders",
    "caprice": "Colonial support, Invaders",
    "eden": "Colonial support, Invaders",
    "utopia": "Colonial support, Invaders, Armiger commander, N-KIDU units, "
    "*N-KIDU with Armigers, *N-KIDU clusters",
    "generic": "Black Talon group, Black Talon reach, Armigers in a unit, N-KIDUs take no drones",
}
ROWS = list(RULES.coverage())


def section(owner):
    catalogue = RULES.catalogue
    if sublist := catalogue.sublists.get(owner):
        return f"{catalogue.factions[sublist.faction].name}: {sublist.name}"
    return "Every force" if owner == "generic" else catalogue.factions[owner].name


@pytest.mark.parametrize("owner", BOOK)
def test_each_rule_of_the_book_is_accounted_for(owner):
    found = {(row.rule, row.status) for row in ROWS if row.section == section(owner)}
    names = BOOK[owner].split(", ")
    assert {(n.lstrip("*"), "play note" if "*" in n else "enforced") for n in names} <= found


def test_every_sub_list_is_listed():
    assert len(DATA.sublists) == 23
    assert {sublist.id for sublist in DATA.sublists} <= set(BOOK)


def test_every_construction_ruling_is_cited_by_a_rule():
    construction = {ruling.id for ruling in GAME.rulings if ruling.id.startswith("B")}
    assert construction - {row.ruling for row in ROWS} == set()


def test_the_manual_has_every_word_of_the_vocabulary():
    manual = (Path(__file__).parents[4] / "docs" / "sub-lists.md").read_text(encoding="utf-8")
    kinds = [k for k in vars(vocabulary).values() if hasattr(k, "__struct_encode_fields__")]
    words = {word for kind in kinds for word in kind.__struct_encode_fields__}
    assert {word for word in words if f"`{word}`" not in manual} == set()
