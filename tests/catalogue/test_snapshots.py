import pytest

from armybuilder.catalogue import drafts, snapshots, versions
from armybuilder.catalogue.fixtures import read_fixtures
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.records.content import arrange, encode
from tests.catalogue.support import GAMES, game_id

# As the first release wrote it, with every field. It must stay readable, under the same name.
FORMAT_1 = (
    '{"factions":[{"id":"f","name":"F","playable":false,"rules":{"R":[{"note":"n"}]}}],'
    '"sublists":[{"id":"s","name":"S","faction":"f","rules":{"b":1,"a":2}}],'
    '"uas":[{"id":"GP","name":"G"}],'
    '"units":[{"id":"f/u","name":"Ü","source":"p. 1","notes":"n","aliases":["V"],"retired":true,'
    '"stats":{"z":"4/2","a":[1.5]},"cost":0.5,"tags":["t"],'
    '"availabilities":[{"ua":"GP","limit":"0+"}],"mended":{"z":"m"},"family":"u","actions":2}],'
    '"upgrades":[{"id":"g","name":"G","cost":0,"level":"squad","summary":"s","fits":["f/u"]}],'
    '"weapons":[{"id":"W","name":"W"}],"traits":[{"id":"T","name":"T","summary":"s"}]}'
)


def test_format_1_stays_readable_and_keeps_its_hash():
    assert encode(snapshots.decode(FORMAT_1, 1)) == FORMAT_1
    assert snapshots.version_of(FORMAT_1, "") == "e85837801a97"


def test_a_format_from_a_later_release_is_named():
    with pytest.raises(RuntimeError, match="format 99 needs a newer release"):
        snapshots.decode("{}", 99)


@pytest.mark.parametrize("game", GAMES, ids=game_id)
def test_the_tables_give_back_the_fixtures_byte_for_byte(db, game):
    shipped = read_fixtures(game.id)
    lender = next((one for one in GAMES if one.id == game.borrows), None)
    borrowed = versions.current_version(lender) if lender else ""
    assert encode(arrange(tables.read(game), like=shipped)) == encode(shipped)
    assert encode(drafts.read(game)) == encode(shipped)
    assert versions.current_version(game) == snapshots.version_of(encode(shipped), borrowed)
