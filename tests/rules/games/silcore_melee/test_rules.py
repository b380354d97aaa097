import json
from random import Random

import jsonpatch
import pytest

from rules.checking.trials import Rechecker
from rules.completion.search import complete
from rules.completion.wishes import Wishes
from rules.document.decoding import encode_json
from rules.document.errors import UnreadableError
from tests.rules import invariants
from tests.rules.games.silcore_melee.bands import GAME, alone, band, figure, stats_of
from tests.support import force_of, report_of, shipped, verdict_of

UNAVAILABLE, LIMIT = "upgrade-unavailable", "upgrade-limit"


@pytest.mark.parametrize(
    ("unit", "parts", "options", "cost", "errors"),
    [
        ("character", "no-kit", "", 30, {UNAVAILABLE}),
        ("character", "elite-trooper", "", 35, {UNAVAILABLE}),
        ("character", "raise reload eccm specialization", "", 30, {UNAVAILABLE}),
        ("character", "sword:anything ecm:jammer jammer", "", 50, set()),
        ("character", "radio eccm:comm-set", "", 38, {UNAVAILABLE}),
        ("character", "cyberears eccm:radio", "", 36, {UNAVAILABLE}),
        ("character", "one-armed shotgun reload:shotgun", "agreed", 48, {UNAVAILABLE}),
        ("character", "acute-senses*2 lower:awr", "", 35, {LIMIT}),
        ("character", "light-sleeper*2", "", 30, {LIMIT}),
        ("character", "lucky bad-luck thick-skinned thin-skinned", "", 32, set()),
        ("character", "morale-immune*2 hunting-knife", "morale", 49.5, {LIMIT}),
        ("character", "morale-immune code-of-honor*40", "morale", 0, set()),
        ("character", "lower:bod*9 slower", "", 19, set()),
        ("character", "lower:bod*9 slower*2", "", 18, {LIMIT}),
        ("character", "turtleshell stealth-suit duraskin-20 natural-armor", "", 63, set()),
        ("gear-pilot", "acute-senses lower:bod cyberspine", "", 100, {UNAVAILABLE}),
        ("gear-pilot", "morale-immune", "morale", 90, {UNAVAILABLE}),
        ("gear-pilot", "skill:leadership", "", 92, {UNAVAILABLE}),
        ("gear-pilot", "no-kit*2", "", 55, {LIMIT}),
        ("gear-pilot", "no-kit eccm:radio", "", 58, {UNAVAILABLE}),
        ("gear-pilot", "lucky*2 slower*9 light-sleeper", "", 95, {UNAVAILABLE}),
        ("infantry-grunt", "skill:melee", "", 145, {UNAVAILABLE}),
        ("infantry-grunt", "skill:leadership specialization:leadership", "", 148, {UNAVAILABLE}),
        ("infantry-grunt", "elite-trooper*2", "", 153, {LIMIT}),
        ("infantry-grunt", "one-armed shotgun", "", 155, {UNAVAILABLE, LIMIT}),
        ("infantry-grunt", "turtleshell", "agreed", 163, {LIMIT}),
        ("jan-class-grel", "no-kit club lucky", "morale", 114, {UNAVAILABLE}),
        ("riding-springer", "no-kit shotgun*2 reload:shotgun", "", 101, {UNAVAILABLE}),
    ],
)
def test_a_figure(unit, parts, options, cost, errors):
    assert verdict_of(band(figure(parts, unit), options=options)) == (cost, errors)


def test_a_typed_cost_is_never_multiplied_nor_below_nothing():
    beasts = figure("morale-immune", "creature", cost=41), figure("blind", "vehicle", cost=4)
    assert verdict_of(band(*beasts, options="morale")) == (41, {UNAVAILABLE})


@pytest.mark.parametrize(
    "model",
    [
        figure("raise:agi"),
        figure("skill:cooking"),
        figure("reload:smoke-grenade"),
        figure("eccm:jammer"),
        figure(rank="2ic"),
    ],
)
def test_an_unknown_choice_or_rank_is_refused(model):
    with pytest.raises(UnreadableError, match="There is no"):
        force_of(band(model))


def warnings(report):
    return [one.code for one in report.violations if one.severity == "warning"]


def test_what_needs_agreement():
    equipment = "comm-set jammer jump-pack medipack night-vision-goggles radio stealth-suit stimkit"
    cyberwear = "cyberarm cyberleg cybereye cyberears cyberspine duraskin-10 duraskin-20"
    others = "immunity strong-immune-system weak-immune-system ability natural-armor code-of-honor"
    warned = {name for name in shipped(GAME).catalogue.upgrades if warnings(alone(name))}
    assert warned == set(f"{equipment} {cyberwear} {others}".split())
    assert warnings(alone("skill:magic-psionics")) == ["needs-agreement"]
    assert warnings(alone("eccm:radio", "gear-pilot")) == ["needs-agreement"]
    assert warnings(alone("", "field-medic")) == warnings(alone("radio", options="agreed")) == []


def test_other_warnings():
    assert warnings(alone("", "vehicle")) == ["unpriced"]
    assert warnings(alone("", "vehicle", cost=0)) == []
    assert warnings(report_of(band(figure(), figure(count=14)))) == []
    assert warnings(report_of(band(figure(), figure(count=15)))) == ["many-figures"]


def test_a_trial_that_changes_an_option_prices_the_band_afresh():
    rechecker = Rechecker(force_of(band(figure("", "mordred-class-grel"))))
    assert rechecker.attempt(lambda draft: draft.set("/options/morale", True)).cost_change == 141


@pytest.mark.parametrize(
    ("unit", "parts", "derived"),
    [
        ("character", "", "3 13/25/50 5 4/8/12"),
        ("character", "raise:bod*3 lower:awr turtleshell", "6 70/90/130 5 7/14/21"),
        ("character", "lower:bod*4 lower:spi*5 faster", "1 1/2/4 1 2/4/6"),
        ("character", "lower:bod*6 thick-skinned cyberarm*2", "2 1/2/4 5 1/2/3"),
        ("character", "cyberspine cyberarm cyberleg*2 slower", "4 15/30/60 5 6/12/18"),
        ("character", "thin-skinned duraskin-10 natural-armor*2", "3 22/32/52 5 4/8/12"),
        ("gear-pilot", "", "4 43/55/80 5 4/8/12"),
        ("gear-pilot", "no-kit raise:bod thick-skinned", "4 13/25/50 5 4/8/12"),
        ("infantry-grunt", "elite-trooper no-kit", "- 15/30/60 5 5/10/15"),
        ("armadillo-beast", "", "- 95/115/155 5 10/20/30"),
        ("jan-class-grel", "", "- - - -"),
    ],
)
def test_derived_stats(unit, parts, derived):
    values = stats_of(parts, unit).values
    assert [values.get(name, "-") for name in ("MD", "DT", "Shock", "Move")] == derived.split()


def test_a_card_shows_everything_and_explains_it():
    stats = stats_of(
        "skill:melee*2 specialization:melee shotgun reload:shotgun*2 radio eccm:radio*2 medipack*2 "
        "heavy-flak-vest movement:flight*5 ability:claws*4 blind-fighting*2"
    )
    assert [weapon.label for weapon in stats.weapons] == ["Shotgun (2 reloads)"]
    assert stats.values["Enc"] == "-1"
    assert set(stats.traits) == {
        *("Melee 2 (Specialization)", "Radio", "ECCM 2 (Radio)", "Medipack ×2", "Heavy Flak Vest"),
        *("Movement: flight (5/10/15)", "Ability: claws (4 TV)", "Blind Fighting 2"),
    }
    assert all(map(shipped(GAME).explain, (*stats.traits, *stats.weapons[0].traits)))


def random_band(random):
    ruleset = shipped(GAME)
    tables, figures = ruleset.tables, []
    for _ in range(random.randint(1, 4)):
        parts = []
        for name in random.sample(list(tables.effects), random.randint(0, 7)):
            choices = ["", *tables.choices.get(tables.effects[name].choice, ())]
            parts.append(f"{name}:{random.choice(choices)}*{random.choice([1, 1, 1, 2, 6])}")
        unit = random.choice([*tables.cards, *["generic/character"] * 8]).partition("/")[2]
        rank, count = random.choice(["", "", "co"]), random.choice([1, 1, 3])
        figures.append(figure(" ".join(parts), unit, rank=rank, count=count))
    options = " ".join(random.sample(["agreed", "morale", "surprise"], random.randint(0, 2)))
    return band(*figures, options=options, limit=random.choice([300, 1000]))


@pytest.mark.parametrize("seed", [*range(18), 174, 342])
def test_any_band_is_judged_soundly_and_can_be_fixed_by_taps(seed):
    random = Random(seed)
    document = random_band(random)
    invariants.assert_order_and_splitting_do_not_matter(document, random)
    invariants.assert_report_is_sound(document)
    while not (report := report_of(document)).legal:
        fix = next(fix for error in report.errors for fix in error.fixes)
        document = jsonpatch.apply_patch(document, json.loads(encode_json(fix.patch)))


def test_offers_keep_a_band_sound():
    invariants.assert_offers_are_accepted(band(figure(), figure("", "field-medic")), Random(1), 12)


@pytest.mark.parametrize(
    ("model", "labels"),
    [
        (
            figure("ecm*2"),
            ["Remove 2 × ECM from the Character (-10 TV)", "Give the Character Jammer (+10 TV)"],
        ),
        (
            figure("turtleshell", "gear-pilot"),
            [
                "Remove Turtleshell from the Gear Pilot (-20 TV)",
                "Drop the printed kit of the Gear Pilot (-35 TV)",
            ],
        ),
        (
            figure("shotgun reload:shotgun crossbow"),
            [
                "Remove Crossbow from the Character (-10 TV)",
                "Remove Shotgun and Reload: Shotgun from the Character (-21 TV)",
            ],
        ),
        (
            figure("shotgun reload"),
            [
                "Remove Reload from the Character (±0 TV)",
                "Make it Reload: Shotgun on the Character (+6 TV)",
            ],
        ),
    ],
)
def test_fixes_offer_both_ways_out(model, labels):
    assert [fix.label for fix in report_of(band(model)).errors[0].fixes] == labels


def units_suggested(document, **wishes):
    suggestions = complete(force_of(document), Wishes(**wishes)).suggestions
    assert suggestions
    return {
        model.unit.partition("/")[2]
        for suggestion in suggestions
        for squad in suggestion.report.squads()
        for model in squad.models
    }


def test_auto_fill_adds_beasts_and_plain_characters_only_when_they_are_wanted():
    beasts = {"armadillo-beast", "riding-springer", "aerial-toussain"}
    assert units_suggested(band(options="morale")).isdisjoint({"character", *beasts})
    assert units_suggested(band(), more=("Creature",)) & beasts
    assert units_suggested(band(), owned={"generic/character": 2}) == {"character"}
    assert units_suggested(band(limit=40)) == {"character"}


def test_a_trial_reads_only_the_lines_that_it_changed_or_moved():
    force = force_of(band(figure("club"), figure("sword", count=2), figure(), figure("lucky")))
    outcome = Rechecker(force).attempt(lambda draft: draft.remove("/groups/0/primary/models/2"))
    after = outcome.verdict.force
    assert [new is old for new, old in zip(after.lines(), force.lines(), strict=False)] == [
        True,
        True,
        False,
    ]
    assert (after.models, after.groups[0].upgrades_listed, outcome.cost_change) == (4, 3, -30)


def test_an_upgrade_on_a_group_with_no_figures_is_still_out_of_place():
    document = band(figure())
    document["groups"] += [{}, {"primary": {"upgrades": ["radio"]}}]
    report = report_of(document)
    assert (report.cost, [error.code for error in report.errors]) == (30, [UNAVAILABLE])
