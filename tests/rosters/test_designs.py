"""Custom Gears and characters, typed as players would."""

import pytest

from tests.rosters.support import imported, summary
from tests.support import shipped


def gears(text):
    return imported(f"Core:\n{text}", game="silcore", faction="north")


def band(text):
    return imported(text, game="silcore-melee")


def models_of(result):
    assert result.unread == ()
    return summary(result.document)[0].partition(": ")[2]


@pytest.mark.parametrize(
    ("text", "upgrades"),
    [
        (", Lance", "+weapon@LN"),
        (" with a Heavy Lance and 2 Vibroclaws", "+weapon@HLN +weapon@VC*2"),
        (" (LN, LRP/24), Mace x2", "+weapon@LN +weapon@LRP/24 +weapon@MC*2"),
        ("\n- Lance\n- Acrobatic Handling 2", "+weapon@LN +acrobatic-handling*2"),
        (", LAC (60 ammo), 3x HG, Veteran", "+weapon@LAC +ammo@LAC*60 +weapon@HG*3 +veteran"),
        (", Net Gun, Lance, 4 Net Gun ammo", "+weapon@NG +weapon@LN +ammo@NG*4"),
        (", Lance, Weapon: Whip, LAC to MAC", "+weapon@LN +weapon@WP +lac-to-mac"),
    ],
)
def test_a_chassis_takes_weapons_by_their_bare_names(text, upgrades):
    assert models_of(gears(f"Hunter Chassis{text}")) == f"hunter-chassis {upgrades}"


def test_every_weapon_of_the_designer_is_read_by_name_and_by_code():
    ruleset = shipped("silcore")
    parts = ruleset.parts(ruleset.catalogue.units["north/hunter-chassis"])
    weapons = [choice for choice in parts if choice.upgrade.id == "weapon"]
    assert len(weapons) > 90
    text = "\n".join(f"Hunter Chassis, {one.title}, {one.on}" for one in weapons)
    expected = (f"hunter-chassis +weapon@{one.on} +weapon@{one.on}" for one in weapons)
    assert models_of(gears(text)) == ", ".join(expected)


@pytest.mark.parametrize("text", ["Hunter, Lance", "Hunter Chassis\nHunter\n- Lance"])
def test_a_stock_gear_takes_no_bare_weapon(text):
    (unread,) = gears(text).unread
    assert '"Lance"' in unread.reason


@pytest.mark.parametrize(
    ("text", "models"),
    [
        ("Gear Pilot, sword, 2 medipacks", "gear-pilot +sword +medipack*2"),
        ("Sgt Ross (Character), Cyberleg Advanced", "character +cyberleg"),
        ("Character, shotgun, 2 reloads", "character +shotgun +reload@shotgun*2"),
        ("Character, Radio + 1 ECCM", "character +radio +eccm@radio"),
        ("Character\n  Shotgun w/ 1 reload", "character +shotgun +reload@shotgun"),
        ("Character w/ Shotgun, Reload x2", "character +shotgun +reload*2"),
    ],
)
def test_a_character_is_read_with_its_kit(text, models):
    assert models_of(band(text)) == models


def test_a_weapon_that_the_card_already_has_is_a_listed_guess():
    def guesses(text):
        return [one for one in band(text).assumed if "comes with" in one.message]

    assert len(guesses("Gear Pilot, sword, 2 medipacks")) == 1
    assert guesses("1x Gear Pilot w/ Sword [95 TV]") == []
