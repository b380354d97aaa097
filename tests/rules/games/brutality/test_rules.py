from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.editing.offers import Offers
from tests.rules import invariants
from tests.rules.games.brutality.squads import item, squad, unit
from tests.support import force_of, report_of, shipped, verdict_of

SIX = "cyberarm coldsuit blast-vest ammochain cortex-bomb drone-soldier"

LEGAL = [
    "light-medic",
    "light-recon lar",
    "medium-recon mar",
    "heavy-recon har",
    "heavy-recon lar",
    "light-recon hpistol",
    "medium-tank mmg*2",
    "medium-tank mmg lpistol*3",
    "medium-tank lpistol*5",
    "medium-recon mar lpistol",
    "light-recon lpistol mpistol hpistol",
    "light-recon frag-grenade cyberarm coldsuit",
    "light-recon frag-grenade@nothing cyberarm@lar",
    "light-operative holo-copy",
    "light-engineer cyberarm coldsuit blast-vest",
    f"heavy-recon {SIX}",
    f"heavy-engineer {SIX} holo-copy",
    "light-tactical thermal-visor",
    "light-recon*2 combat-coordinator",
    "light-recon lar scope@lar",
    "medium-recon mar scope@mar bipod@mar",
    "heavy-recon har scope@har cq-sight@har lr-sight@har",
    "light-recon mpistol scope@mpistol",
    "light-recon hpistol scope@hpistol bayonet@hpistol",
    "medium-veteran lar scope@lar bipod@lar",
    "medium-veteran mar scope@mar bipod@mar lgl@mar",
    "medium-recon mar lauto-shotgun@mar",
    "medium-recon mgl lgl@mgl",
    "heavy-recon har mgl@har lgl@mgl scope@lgl bipod@mgl",
    "medium-tank mar*2 scope@mar*2 lgl@mar lshotgun@mar",
    "medium-tank mar lgl lgl@mar scope@lgl*2",
    "medium-recon M.AR Scope@m.ar",
]
UNAVAILABLE = [
    "light-recon mar",
    "medium-recon har",
    "heavy-tactical echo-visor",
    "heavy-ranger thermal-visor",
    "light-recon lar scope",
    "light-recon lar scope@mar",
    "light-recon lar scope@banana",
    "light-recon cyberarm scope@cyberarm",
    "medium-recon lgl@mar",
    "medium-recon mar lsmg@mar",
    "medium-recon mar lpistol@mar",
    "medium-recon mar mgl@mar",
    "heavy-recon har lgl@har",
    "light-recon lgl@lgl",
    "light-recon mpistol lgl@mpistol",
    # What is unavailable is left out of the counts.
    "light-recon lar mar*2",
    "light-recon lar scope*2",
    f"heavy-ranger {SIX} thermal-visor*2 echo-visor",
    "medium-recon mar scope@mar bipod@mar mgl@mar",
    "light-recon mar*2 scope@mar*2",
]
OVER_A_LIMIT = [
    "heavy-recon lar har",
    "heavy-tank lar*2",
    "medium-tank lar*3",
    "medium-tank lar*2 lpistol*2",
    "medium-recon mar lpistol hpistol",
    "light-recon lpistol*4",
    "light-recon frag-grenade*2",
    "light-recon frag-grenade smoke-grenade",
    "light-recon cyberarm coldsuit holo-copy",
    "light-operative cyberarm drone-soldier",
    "light-engineer cyberarm coldsuit blast-vest ammochain",
    "medium-recon cyberarm coldsuit blast-vest ammochain cortex-bomb",
    f"heavy-recon {SIX} holo-copy",
    f"heavy-operative {SIX}",
    "heavy-recon cyberarm cyberarm",
    "heavy-recon thermal-visor echo-visor",
    "light-recon*3 combat-coordinator",
    "light-recon combat-coordinator*2",
    "heavy-recon lar scope@lar bipod@lar",
    "heavy-recon har scope@har bipod@har cq-sight@har lr-sight@har",
    "heavy-recon lpistol scope@lpistol",
    "heavy-recon mpistol scope@mpistol bayonet@mpistol",
    "heavy-recon har scope@har*2",
    "heavy-veteran mar scope@mar bipod@mar bayonet@mar",
    "medium-veteran mbr scope@mbr bipod@mbr bayonet@mbr",
    "medium-veteran mar scope@mar bipod@mar bayonet@mar lgl@mar",
    "medium-recon mar lgl@mar lshotgun@mar",
    "medium-recon mar lgl@mar scope@lgl bipod@lgl",
    "medium-tank mar*2 scope@mar*3",
    "medium-tank mar*2 lgl@mar*3",
    "medium-tank lar*2 scope@lar*2 bipod@lar",
]


@pytest.mark.parametrize("model", LEGAL)
def test_legal(model):
    assert report_of(squad(model)).violations == ()


@pytest.mark.parametrize(
    ("model", "code"),
    [(model, "upgrade-unavailable") for model in UNAVAILABLE]
    + [(model, "upgrade-limit") for model in OVER_A_LIMIT],
)
def test_illegal_with_a_fix(model, code):
    errors = report_of(squad(model)).errors
    assert {error.code for error in errors} == {code}
    assert any(error.fixes for error in errors)


def test_add_ons_on_a_forbidden_weapon_are_still_checked():
    codes = {"upgrade-unavailable", "upgrade-limit"}
    assert verdict_of(squad("light-recon mar scope@mar*2")) == (6 + 5 + 2, codes)


def test_the_limit():
    assert verdict_of(squad("light-recon*2 lar", limit=20)) == (20, set())
    assert verdict_of(squad("light-recon*2 lar", limit=19)) == (20, {"over-limit"})


def test_a_squads_own_upgrade_is_paid_once_and_counts_for_nothing():
    document = squad("light-recon*3", upgrades=[item("combat-coordinator")])
    assert verdict_of(document) == (20, {"upgrade-unavailable"})


def test_groups_support_ranks_and_uas_mean_nothing():
    document = squad("light-recon combat-coordinator", ua="GP")
    support = {"models": [{**unit("light-medic combat-coordinator"), "rank": "co", "cost": 1}]}
    document["groups"] += [{}, {"support": support}]
    assert verdict_of(document) == (16, set())


def test_a_lighter_weapon_keeps_the_add_ons():
    fix = report_of(squad("light-recon mar scope@mar")).errors[0].fixes[0]
    assert fix.label == "Swap the M.AR for the L.AR on the Light Recon (-1 CV)"


def test_the_card_shows_what_is_carried():
    report = report_of(squad("medium-assault mar lgl@mar scope@mar frag-grenade cyberarm"))
    stats = report.groups[0].primary.models[0].stats
    assert list(stats.values.values()) == ["2d6", "+2", "10", "3", "6", "1/4"]
    assert [weapon.label for weapon in stats.weapons] == ["M.AR (Scope)", "L.GL (under M.AR)"]
    assert list(stats.weapons[0].stats.values()) == ["12", "5 (8)", "2d6+2", "2", "2"]
    assert (stats.traits, stats.damage) == (("Rifleman", "Frag Grenade", "Cyberarm"), {"HP": 3})


def test_the_builder_offers_add_ons_for_each_weapon_and_the_first_coordinator():
    force = force_of(squad("medium-assault mar"))
    primary = force.groups[0].primary
    offers = Offers(force).upgrades(primary, primary.lines[0])
    allowed = {(choice.upgrade.id, choice.on) for choice, offer in offers if offer.allowed}
    assert {("scope", "mar"), ("lgl", "mar"), ("hpistol", ""), ("combat-coordinator", "")} < allowed
    assert not {("lar", ""), ("mgl", "mar"), ("scope", "")} & allowed


HOSTS = ["mar", "har", "mpistol", "mgl", "lgl"]
items = st.one_of(
    st.sampled_from(HOSTS),
    st.sampled_from(sorted(shipped("brutality").catalogue.upgrades)),
    st.sampled_from(["combat-coordinator", "thermal-visor", "echo-visor", "mpistol*2", "mar*2"]),
    st.builds("{}@{}".format, st.sampled_from(["scope", "lgl", "mgl"]), st.sampled_from(HOSTS)),
)
units = st.builds(
    lambda name, count, carried: f"{name}*{count} {' '.join(carried)}",
    st.sampled_from(["light-operative", "medium-tank", "medium-veteran", "heavy-ranger"]),
    st.integers(1, 3),
    st.lists(items, max_size=7),
)


@invariants.seeded(150)
@given(st.lists(units, max_size=3), st.randoms(use_true_random=False))
def test_any_squad(models, random):
    invariants.assert_order_and_splitting_do_not_matter(squad(*models), random)
    invariants.assert_report_is_sound(squad(*models))


def test_offers_are_accepted():
    invariants.assert_offers_are_accepted(squad(), Random(1), 30)
