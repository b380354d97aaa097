from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.editing.offers import Offers
from tests.rules import invariants
from tests.rules.games.brigands.forces import force
from tests.support import force_of, report_of, shipped, verdict_of

HQ = "GP: hunter co, hunter*2"
VETS = "GP veteran-unit: hunter co, hunter, hunter"
UNAVAILABLE, LIMIT = "upgrade-unavailable", "upgrade-limit"


def duelist(upgrades, unit="jaguar", ua="SK"):
    return force(f"{HQ} | {ua}: {unit} duelist {upgrades}")


def south(*groups):
    return force(*groups, faction="south")


RULES = {
    "three actions": (force(HQ), ""),
    "two actions": (force("GP: hunter co, hunter"), "primary-size"),
    "six actions": (force("GP: hunter co, hunter*5"), ""),
    "seven actions": (force("GP: hunter co, hunter*6"), "primary-size"),
    "an empty primary needs no leader": (force(HQ, "GP:"), "primary-size"),
    "three in support": (force(f"{HQ} | GP: hunter*3"), ""),
    "four in support": (force(f"{HQ} | GP: hunter*4"), "support-size"),
    "an empty support is absent": (force(f"{HQ} | GP veteran-unit*2 dancer:"), ""),
    "a GREL is one action": (force("IN: grel co, grel*5", faction="cef"), ""),
    "a bought action counts": (
        force("GP: hunter co, hunter*4, hunter duelist advanced-control-systems"),
        "duelist primary-size",
    ),
    "a fortification fits any UA": (force("GP: hunter co, bunker*2 | ANY: trenches"), ""),
    "three bunkers": (force(f"{HQ} | FS: bunker*3"), "ua-limit"),
    "aircraft": (force(f"{HQ} | GF: generic-fighter"), "unit-unavailable"),
    "another faction": (force(f"{HQ} | FS: south/iguana*3"), "unit-unavailable"),
    "the wrong UA": (force(f"{HQ} | GP: jaguar*3"), "ua-mismatch"),
    "no UA": (force(f"{HQ} | -: bunker"), "ua-mismatch"),
    "a granted UA": (force(f"{HQ} | IN: thunderhammer thunderhammer-bastion"), ""),
    "without the grant": (force(f"{HQ} | IN: thunderhammer"), "ua-mismatch"),
    "two of a kind": (force(f"{HQ} | SK: hunter*2, hunter-gunner"), ""),
    "three of a kind": (force(f"{HQ} | SK: hunter*2, hunter"), "ua-limit"),
    "an upgrade's number is ignored": (
        force("DG: hunter co headhunter, hunter xo headhunter, jaguar"),
        "",
    ),
    "CMD with a rank": (force("FS: den-mother co, hunter*2"), ""),
    "CMD without one": (force("FS: den-mother, hunter co, hunter"), "commander-only"),
    "CMD in any UA": (force(f"{HQ} | SK: lion thunder-lion"), "commander-only"),
    "CMD with a rank in support": (force(f"{HQ} | FS: den-mother xo"), "rank"),
    "no leader": (force(HQ, "GP: hunter*3"), "group-leader"),
    "two leaders": (force("GP: hunter co, hunter cgl, hunter"), "group-leader"),
    "two commanders": (force(HQ, HQ), "force-commander"),
    "a commander in support": (
        force("GP: hunter cgl, hunter*2 | GP: hunter co"),
        "force-commander rank",
    ),
    "an XO and a 2iC": (force("GP: hunter co, hunter xo, hunter 2ic"), ""),
    "two XOs": (force("GP: hunter co, hunter*2 xo"), "rank"),
    "two 2iCs": (force("GP: hunter co, hunter*2 2ic"), "rank"),
    "a Medic": (force(HQ, "IN: badger cgl, medical-badger"), ""),
    "a Medic with a rank": (force(HQ, "IN: badger, medical-badger cgl"), "rank"),
    "veteran support still has Vet": (
        force(f"{HQ} | GP veteran-unit: hunter ace-gunner"),
        "veteran",
    ),
    "veterans twice": (force("GP veteran-unit*2: hunter co, hunter*2"), LIMIT),
    "a hover duelist": (
        force("GP: chasseur co, chasseur*2 | GP: chasseur duelist", faction="nucoal"),
        "",
    ),
    "two duelists": (
        force(f"{HQ} | SK: jaguar duelist", "GP: hunter cgl, hunter*2 | SK: hunter duelist"),
        "duelist",
    ),
    "two duelists on a line": (duelist("", "jaguar*2"), "duelist"),
    "a strider duelist": (duelist("", "mammoth", "ST"), "duelist"),
    "a duelist in a primary": (force(f"{HQ}, hunter duelist dancer"), "duelist"),
    "a ranked duelist": (duelist("xo"), "duelist rank"),
    "a CMD duelist": (duelist("", "den-mother", "FS"), "duelist"),
    "a duelist with a CMD upgrade": (duelist("thunder-jaguar"), "duelist"),
    "an unavailable CMD upgrade": (duelist("headhunter"), UNAVAILABLE),
    "duelist twice": (duelist("duelist"), LIMIT),
    "initiative": (force("GP: hunter co initiative, hunter*2"), ""),
    "initiative on the XO": (force(f"{HQ}, hunter xo initiative"), UNAVAILABLE),
    "a drone in support": (force(f"{HQ} | GP: hunter recon-drone*2"), UNAVAILABLE),
    "a duelist's drone": (duelist("defender-drone"), ""),
    "a duelist upgrade on a veteran": (force(f"{VETS} dancer"), UNAVAILABLE),
    "a model upgrade on a squad": (force("GP ace-gunner: hunter co, hunter*2"), UNAVAILABLE),
    "a squad upgrade on a model": (force(f"{HQ} veteran-unit"), UNAVAILABLE),
    "outside its UAs": (force(f"{HQ} | RC: hunter headhunter"), f"ua-mismatch {UNAVAILABLE}"),
    "grenades": (force(f"{VETS} weapons@lhg"), ""),
    "either of the two": (force(f"{VETS} weapons"), ""),
    "some other weapon": (force(f"{VETS} weapons@MAC"), UNAVAILABLE),
    "both": (force(f"{VETS} weapons@LHG weapons@LPZ"), LIMIT),
    "no Arms": (force("ST veteran-unit: mammoth co weapons, mammoth"), UNAVAILABLE),
    "a third action": (duelist("advanced-control-systems", "kodiak", "FS"), UNAVAILABLE),
    "no melee weapon": (force("LT veteran-unit: tyburr co melee-specialist, tyburr"), UNAVAILABLE),
    "any melee weapon": (duelist("sabre polearm zapmaster melee-specialist"), ""),
    "a gun is no sabre": (duelist("sabre@MAC"), UNAVAILABLE),
    "an unknown weapon": (duelist("sabre@spoon"), UNAVAILABLE),
    "a mended code": (duelist("sabre@MVB", "kodiak", "FS"), ""),
    "the new weapon": (duelist("sabre@LSG gunslinger@LSG tools-of-the-trade@LSG"), ""),
    "the old weapon": (duelist("sabre@LVB tools-of-the-trade@LSG"), UNAVAILABLE),
    "another weight": (duelist("tools-of-the-trade@MSG sabre@LVB"), UNAVAILABLE),
    "not a melee weapon": (duelist("tools-of-the-trade@LAC"), UNAVAILABLE),
    "no Snap": (duelist("quickdraw@APGL"), UNAVAILABLE),
    "an ace's Snap": (duelist("quickdraw@APGL ace-gunner"), ""),
    "an ace's grenades": (duelist("quickdraw@LHG ace-gunner weapons@LHG"), ""),
    "the defender's Snap": (duelist("gunslinger@MMG defender"), ""),
    "no defender": (duelist("gunslinger@MMG"), UNAVAILABLE),
    "two sabres": (duelist("sabre sabre@LVB"), LIMIT),
    "one good sabre": (duelist("sabre@MAC sabre@LVB"), UNAVAILABLE),
    "a faction upgrade twice": (force("GP: hunter co headhunter*2, hunter*2"), LIMIT),
    "two alike in a bay": (
        force("RC: recce-armiger co recon-drone*2, recon-n-kidu*2", faction="utopia"),
        "",
    ),
    "three in a bay of two": (
        force("RC: recce-armiger co recon-drone*3, recon-n-kidu*2", faction="utopia"),
        LIMIT,
    ),
    "a full bay": (south("LT: recon-hun co, recon-hun recon-drone"), LIMIT),
}


@pytest.mark.parametrize(("document", "errors"), RULES.values(), ids=RULES)
def test_rule(document, errors):
    assert verdict_of(document)[1] == set(errors.split())


def test_most_broken_rules_get_a_fix():
    reports = {name: report_of(document) for name, (document, errors) in RULES.items() if errors}
    unfixed = [name for name, r in reports.items() if not any(e.fixes for e in r.errors)]
    assert len(unfixed) * 10 <= len(reports), unfixed


@pytest.mark.parametrize(
    ("document", "plain", "extra"),
    [
        (force(VETS), force(HQ), 6),
        (force("GP veteran-unit*2: hunter co, hunter*2"), force(HQ), 6),
        (force(f"{VETS} duelist"), force(HQ), 6),
        (force("IN veteran-unit: grel co", faction="cef"), force("IN: grel", faction="cef"), 3),
        (force("GP veteran-unit: bunker"), force("GP: bunker"), 1),
        (force("FS veteran-unit: kodiak duelist"), force("FS: kodiak"), 0),
        (duelist("duelist"), duelist(""), 0),
        (duelist("shadow*2 advanced-control-systems*2"), duelist(""), 2 * 2 * 2 + 8),
        (force("GP: hunter shadow advanced-control-systems"), force("GP: hunter"), 2 + 4),
        (force("GP ace-gunner: hunter veteran-unit"), force("GP: hunter"), 0),
        (force("HT: hht-90 precautions", faction="cef"), force("HT: hht-90", faction="cef"), 18),
        (force("GP: hunter | GP: hunter*2 xo"), force("GP: hunter*3"), 6),
    ],
)
def test_prices(document, plain, extra):
    assert verdict_of(document)[0] - verdict_of(plain)[0] == extra


def test_the_limit():
    assert verdict_of(force(HQ, limit=18)) == (18, set())
    assert verdict_of(force(HQ, limit=17)) == (18, {"over-limit"})


def test_a_duelists_card_shows_its_upgrades():
    upgrades = (
        "advanced-control-systems tools-of-the-trade@LSG sabre polearm zapmaster gunslinger@MAC "
        "quickdraw@MAC defender weaponmaster melee-specialist shadow"
    )
    model = report_of(duelist(upgrades)).groups[0].support.models[0]
    labels = [weapon.label for weapon in model.stats.weapons]
    assert (model.actions, model.stats.values["ACT"]) == (2, "2")
    assert {"MAC (Arm, Split:2, Auto)", "MAC (Arm, Split:2)"} < set(labels)
    assert {'LSG (Arm, Reach:2", Haywire)', "MMG (Aux, Snap, T)"} < set(labels)
    assert {"Vet", "Duelist", "Brawler:2", "Stealth (Aux)"} < set(model.stats.traits)


def test_every_report_says_whose_models_these_are():
    assert "Beta models at Beta TV" in report_of(force(HQ)).notes[0].text


def test_betas_footnote_is_a_warning():
    report = report_of(
        force("AL: constable-golem co utopia-apes-constable, constable-golem*2", faction="eden")
    )
    assert [violation.severity for violation in report.violations] == ["warning"]


@pytest.mark.parametrize(
    ("document", "unit", "rank"),
    [
        (force("GP:"), "north/hunter", "co"),
        (force(HQ, "GP:"), "north/hunter", "cgl"),
        (force(HQ), "north/hunter", ""),
        (force("FS: hunter co"), "north/den-mother", "2ic"),
        (force("IN:"), "north/medical-badger", ""),
    ],
)
def test_a_new_model_takes_the_rank_that_it_needs(document, unit, rank):
    read = force_of(document)
    offer = Offers(read).unit(read.groups[-1].primary, read.ruleset.catalogue.units[unit])
    assert (offer.rank, offer.offer.allowed) == (rank, True)


OWN = [upgrade for upgrade in sorted(shipped("brigands").catalogue.upgrades) if "/" not in upgrade]
words = st.one_of(
    st.sampled_from([*OWN, "headhunter", "thunder-jaguar", "thunderhammer-bastion"]),
    st.sampled_from(["duelist", "co", "cgl", "xo", "2ic", "recon-drone*2"]),
    st.builds(
        "{}@{}".format,
        st.sampled_from(["tools-of-the-trade", "sabre", "gunslinger", "weapons"]),
        st.sampled_from(["LVB", "LSG", "LCW", "MAC", "LHG", "LPZ"]),
    ),
)
UNITS = ["hunter", "jaguar", "den-mother", "kodiak", "thunderhammer", "bunker", "south/jager"]
models = st.builds(
    lambda unit, count, bought: f"{unit}*{count} {' '.join(bought)}",
    st.sampled_from(UNITS),
    st.integers(1, 3),
    st.lists(words, max_size=6),
)
squads = st.builds(
    lambda head, lines: f"{head}: {', '.join(lines)}",
    st.sampled_from(["GP", "SK", "FS veteran-unit", "IN", "-", "GP dancer veteran-unit"]),
    st.lists(models, max_size=3),
)
groups = st.lists(squads, min_size=1, max_size=2).map("|".join)


@invariants.seeded(30)
@given(st.lists(groups, max_size=2), st.randoms(use_true_random=False))
def test_any_force(found, random):
    invariants.assert_order_and_splitting_do_not_matter(force(*found, limit=90), random)
    invariants.assert_report_is_sound(force(*found, limit=90))


@invariants.seeded(80)
@given(st.lists(words, max_size=8), st.randoms(use_true_random=False))
def test_any_duelist(bought, random):
    invariants.assert_order_and_splitting_do_not_matter(duelist(" ".join(bought)), random)


@pytest.mark.parametrize("faction", ["north", "cef", "utopia"])
def test_offers_are_accepted(faction):
    invariants.assert_offers_are_accepted(force("-:", "-:", faction=faction), Random(1), 40)
