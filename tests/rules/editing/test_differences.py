"""What changed between two revisions."""

from rules.editing.differences import between
from tests.rules.games.silcore_melee.bands import band, figure
from tests.support import force_of
from tests.web.pages.support import patrol

CO = {"unit": "north/hunter", "rank": "co"}
HUNTER = {"unit": "north/hunter"}


def differences(old, new):
    return [(one.kind, one.place, one.text) for one in between(force_of(old), force_of(new))]


def test_differences_name_what_came_and_went():
    gunners = {"unit": "north/hunter-gunner", "count": 2}
    assert differences(patrol(), patrol(CO, HUNTER, gunners, name="")) == [
        ("changed", "", "Name: Patrol → none"),
        ("removed", "Alpha, Primary Unit", "2 × Hunter"),
        ("added", "Alpha, Primary Unit", "2 × Hunter Gunner"),
    ]
    assert differences(patrol(), patrol(HUNTER, HUNTER, CO, HUNTER)) == []


def test_removing_or_moving_a_group_leaves_the_others_unmentioned():
    alpha, bravo = patrol(CO)["groups"][0], {**patrol()["groups"][0], "name": "Bravo"}
    both = patrol(groups=[alpha, bravo])
    assert differences(both, patrol(groups=[bravo])) == [
        ("removed", "", "Alpha"),
        ("removed", "Alpha, Primary Unit", "Hunter (CO)"),
    ]
    [(_, _, moved)] = differences(both, patrol(groups=[bravo, alpha]))
    assert moved.endswith("order changed")


def test_what_an_upgrade_is_on_goes_by_its_name():
    *_, (kind, _, text) = differences(band(figure()), band(figure("skill:small-arms*2")))
    assert kind == "added" and "Skill on Small Arms ×2" in text
