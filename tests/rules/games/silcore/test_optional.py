"""Custom Infantry, priced morale and field works, as the builder and the cards show them."""

from msgspec.structs import replace

from rules.checking.checker import check
from rules.document.reader import read
from rules.editing.offers import Offers
from rules.games.silcore import GAME
from tests.rules.games.silcore.build import cost, force, group, many, unit
from tests.support import force_of, report_of, shipped

DATA = shipped("silcore").catalogue.data
AGREED = {"priced-morale": True, "field-works": True}


def squad(*upgrades, **fields):
    return force(group("support", unit("custom-infantry", *upgrades)), **fields)


def row(document):
    return report_of(document).groups[0].primary.models[0]


def offered(document, to_line=True):
    built = force_of(document)
    primary = built.groups[0].primary
    offers = Offers(built).upgrades(primary, primary.lines[0] if to_line else None)
    return {choice.upgrade.id: offer for choice, offer in offers}


def test_the_bare_squad_costs_what_the_formula_gives():
    assert [(part.label, float(part.cost)) for part in row(squad()).price] == [
        ("10 × 7mm Rifle: 5 damage points × √2", 70.71),
        ("70.71, rounded to 71", 0.29),
    ]


def test_training_raises_stamina_before_it_multiplies():
    assert cost(squad(many("9mm-lmg", 2), "veteran")) == 267


def test_the_card_has_the_design():
    def figures(*crew):
        card = row(squad("turtleshell", many("9mm-chaingun", 3), *crew)).stats
        values = [card.values[key] for key in ("Armor", "Stamina", "Enc")]
        return values, [weapon.label for weapon in card.weapons]

    assert figures() == (["6", "3", "2"], ["7 × 7mm Rifle", "3 × 9mm Chaingun"])
    assert figures("veteran")[0] == ["6", "4", "0"]


def test_the_builder_keeps_a_standard_weapon_for_the_leader():
    offers = offered(squad(many("9mm-lmg", 9)))
    assert (offers["9mm-chaingun"].allowed, offers["9mm-heavy-rifle"].allowed) == (False, True)
    assert "turtleshell" not in offered(force(group("support", "standard-infantry")))


def test_optional_purchases_are_listed_only_once_agreed():
    assert "fanatical" not in offered(squad())
    assert "trench" not in offered(squad(), to_line=False)
    assert offered(squad(options=AGREED))["fanatical"].cost == 4 * 71
    assert offered(squad(options=AGREED), to_line=False)["trench"].cost == 50


def test_a_legend_can_be_fanatical_but_no_braver():
    legend = force(group("elite", unit("jaguar", "legendary")), options=AGREED)
    allowed = {key for key, offer in offered(legend).items() if offer.allowed}
    assert allowed & {"high-morale", "low-morale", "fanatical"} == {"low-morale", "fanatical"}


def test_repricing_the_bare_squad_moves_every_design():
    units = [replace(u, cost=80) if u.stats.get("designed") else u for u in DATA.units]
    ruleset = GAME.compile(replace(DATA, units=tuple(units)))
    assert check(read(squad(many("9mm-lmg", 2)), ruleset)).cost == 74 + 9


def test_a_catalogue_without_them_offers_neither_option():
    kept = [u for u in DATA.upgrades if u.stats.get("kind") not in ("morale", "field-work")]
    ruleset = GAME.compile(replace(DATA, upgrades=tuple(kept)))
    built = read(squad(), ruleset)
    assert [o.id for o in GAME.options if ruleset.option_choices(built, o) == ()] == ["scenario"]
