import pytest

from armybuilder.catalogue import changes, versions
from armybuilder.catalogue.models import Unit
from tests.catalogue.support import BLITZ, HUNTER, JAGUAR, edit, publish, roll_back, row

pytestmark = pytest.mark.django_db


def test_each_change_has_its_field_values_and_sentence():
    old = versions.current_version(BLITZ)
    edit(cost=7, stats={"armor": 8, "traits": ["Arms", "Agile"]})
    row().availabilities.filter(ua="DG").update(limit="0-2")
    row().availabilities.filter(ua="SK").update(ua="RC")
    edit(JAGUAR, retired=True)
    Unit.objects.create(game=BLITZ.id, key="north/new", name="New", cost=3)
    new = publish()
    found = changes.between(BLITZ, old, new)
    assert [(one.id, one.change, one.field, one.text) for one in found] == [
        (HUNTER, "changed", "stats.armor", "Hunter: armor 6 → 8"),
        (HUNTER, "changed", "stats.traits", "Hunter (traits) gains Agile and loses SMS:G"),
        (HUNTER, "changed", "cost", "Hunter 6 → 7 TV"),
        (HUNTER, "changed", "availabilities.RC", "Hunter gains the UA RC"),
        (HUNTER, "changed", "availabilities.DG", "Hunter: limit in DG 0-1 → 0-2"),
        (HUNTER, "changed", "availabilities.SK", "Hunter loses the UA SK"),
        (JAGUAR, "retired", "", "Retired unit: Jaguar"),
        ("north/new", "added", "", "New unit: New, 3 TV"),
    ]
    assert (found[2].kind, found[2].name, found[2].old, found[2].new) == ("unit", "Hunter", 6, 7)
    backwards = [one.text for one in changes.between(BLITZ, new, old)]
    assert backwards[-2:] == ["Jaguar is back in use", "Removed unit: New"]


def test_the_log_is_newest_first_and_lists_a_rollback():
    first = versions.current_version(BLITZ)
    edit(cost=7)
    second = publish(note="Spring errata")
    roll_back(first)
    log = changes.published(BLITZ)
    assert [(one.version, one.is_current) for one in log] == [
        (first, True),
        (second, False),
        (first, False),
    ]
    assert log[1].note == "Spring errata"


@pytest.mark.parametrize("version", ["0123456789ab", "x", "\0"])
def test_an_unknown_version_is_refused(version):
    with pytest.raises(versions.UnknownVersionError):
        changes.between(BLITZ, version, versions.current_version(BLITZ))
