"""Every price against the book's, written out a second time."""

import pytest

from tests.rules.games.silcore_melee.bands import GAME, alone
from tests.support import shipped

# After a slash, the price of a reload.
KIT = """
comm-set 50, jammer 10, jump-pack 15, medipack 15, night-vision-goggles 3, radio 5, stealth-suit 3,
stimkit 20, light-flak-vest 8, light-flak-suit 10, medium-flak-vest 13, medium-flak-suit 15,
heavy-flak-vest 16, heavy-flak-suit 18, turtleshell 20, concussion-grenade 10,
fragmentation-grenade 10, incendiary-grenade 8, smoke-grenade 5
"""
ONE_HANDED = """
chain 5, club 2, hatchet 4, hunting-knife 3, machete 4, short-spear 3, sword 5, vibroknife 4,
vibromachete 5, vibrosword 7, hand-crossbow 8/3, light-pistol 9/4, medium-pistol 10/4,
heavy-pistol 12/4, light-smg 25/10
"""
TWO_HANDED = """
chainsaw 7, large-sword 6, wood-quarterstaff 5, compound-bow 12/3, crossbow 10/3, recurve-bow 10/4,
repeating-crossbow 8/4, short-bow 8/3, light-rifle 16/1, medium-rifle 25/10, heavy-rifle 30/8,
assault-rifle 40/20, shotgun 15/6, autoshotgun 28/18, sniper-rifle 33/15, medium-smg 30/15,
heavy-smg 35/20, anti-armor-guided-missile 75/75, anti-armor-rifle 100/35, chaingun 180,
grenade-rifle 20, heavy-machine-gun 300, light-mortar 200/50, light-machine-gun 150,
medium-machine-gun 200, rocket-launcher 50/50, target-designator 35
"""
ONCE = """
acute-senses 5, animal-kinship 2, intuition 5, light-sleeper 2, low-light-vision 3, lucky 7,
strong-immune-system 3, thick-skinned 3, addiction -2, animal-antipathy -4, bad-luck -5, blind -10,
bloodlust -8, heavy-sleeper -2, insomniac -3, lame -5, motion-sickness -1, one-armed -3, one-eye -2,
paraplegic -8, sickly -3, thin-skinned -3, twitchy -3, weak-immune-system -2, cyberspine 15,
cyberears 3, duraskin-10 4, duraskin-20 9, morale-immune 0
"""
TWICE = "cyberarm 4, cyberleg 3, cybereye 5"
UNCAPPED = """
blind-fighting 2, immunity 3, code-of-honor -1, ability 1, natural-armor 1, movement 1, faster 1,
slower -1
"""
SKILLS = """
archery combat-sense defense gunnery hand-to-hand heavy-weapons information-warfare leadership
medicine melee pilot riding small-arms stealth throwing magic-psionics
"""


def table(*texts):
    return dict(entry.split() for text in texts for entry in text.split(","))


def verdict(parts, unit="character", options="surprise"):
    report = alone(parts, unit, options)
    return report.cost, {error.code for error in report.errors}


def test_nothing_is_sold_that_is_not_priced_here():
    others = "raise lower skill specialization reload eccm ecm no-kit elite-trooper"
    priced = table(KIT, ONE_HANDED, TWO_HANDED, ONCE, TWICE, UNCAPPED)
    assert set(shipped(GAME).catalogue.upgrades) == {*priced, *others.split()}
    for name, price in priced.items():
        assert verdict(name) == (30 + int(price.partition("/")[0]), set()), name


def test_reloads():
    for name, prices in table(ONE_HANDED, TWO_HANDED).items():
        price, _, reload = prices.partition("/")
        errors = set() if reload else {"upgrade-unavailable"}
        cost = 30 + int(price) + 2 * int(reload or 0)
        assert verdict(f"{name} reload:{name}*2") == (cost, errors), name


@pytest.mark.parametrize(
    ("names", "most"), [(ONE_HANDED, 3), (TWO_HANDED, 1), (ONCE, 1), (TWICE, 2)]
)
def test_caps(names, most):
    for name in table(names):
        assert verdict(f"{name}*{most}")[1] == set(), name
        assert verdict(f"{name}*{most} {name}")[1] == {"upgrade-limit"}, name


def test_the_rest_have_no_cap():
    capped = ("flak", "turtleshell", "medipack")
    for name in table(UNCAPPED, KIT):
        errors = {"upgrade-limit"} if any(word in name for word in capped) else set()
        assert verdict(f"{name}*4")[1] == errors, name


def test_skills():
    assert set(shipped(GAME).tables.skills) == set(SKILLS.split())
    for skill in SKILLS.split():
        assert verdict(f"skill:{skill}*3 specialization:{skill}*2") == (42, set())


@pytest.mark.parametrize("attribute", ["bod", "awr", "spi"])
def test_attributes_cost_their_net_level(attribute):
    prices = [0, 0, 0, 1, 2, 3, 4, 5, 8, 10, 15, 20, 25, 30, 35, 40]
    for level, price in enumerate(prices, -9):
        parts = f"lower:{attribute}*10 raise:{attribute}*{level + 10}"
        assert verdict(parts) == (20 + price, set())


@pytest.mark.parametrize(
    ("unit", "printed", "bare"),
    [
        ("mordred-class-grel", 282, 71),
        ("jan-class-grel", 155, 67),
        ("badlands-marshall", 97, 49),
        ("field-medic", 100, 47),
        ("gear-pilot", 90, 55),
        ("infantry-grunt", 143, 50),
    ],
)
def test_a_card_with_its_kit_bought_back_costs_the_same(unit, printed, bare):
    kit = shipped(GAME).tables.kits[f"generic/{unit}"]
    bought = " ".join(f"{name}:{on}*{count}" for (name, on), count in kit.items())
    assert verdict("", unit) == (printed, set())
    assert verdict("no-kit", unit) == (bare, set())
    assert verdict(f"no-kit {bought}", unit) == (printed, set())
