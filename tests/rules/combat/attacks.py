"""Short ways to write attacks between made-up cards."""

from rules.combat.attack import Attack, Combatant, Situation, attack_odds
from rules.document.report import StatLine, WeaponLine
from tests.support import shipped


def attack(game, code="LAC", weapon="", own="", target="", damage=(0, 0), **rest):
    """Traits are separated by spaces. Capitals in `rest` are figures, and the rest the situation.
    The code gives the weapon its name and category. The target carries a `blade`, unless None.
    """
    figures = {"PEN": "6", "RANGE": '6-18/36"', "AR": 6, "GUN": "4+", "PILOT": "4+", "TYPE": "Gear"}
    figures |= {key: rest.pop(key) for key in list(rest) if key.isupper()}
    weapons = shipped(game).catalogue.weapons

    def mount(code, traits):
        stats = {"Range": figures["RANGE"], "PEN": figures["PEN"]}
        return WeaponLine(code, weapons[code].name, code, stats, _traits(traits))

    def card(traits, mounts, **values):
        values = {"AR": "6", "GUN": "4+", "PILOT": "4+", "Type": "Gear"} | values
        return StatLine(values, mounts, _traits(traits), {"Hull": 4, "Structure": 2})

    used, blade = mount(code, weapon), rest.pop("blade", "")
    held = () if blade is None else (mount("LVB", blade),)
    shape = {"AR": str(figures["AR"]), "PILOT": figures["PILOT"], "Type": figures["TYPE"]}
    return Attack(
        Combatant(card(own, (used,), GUN=figures["GUN"]), damage[0]),
        used,
        Combatant(card(target, held, **shape), damage[1]),
        Situation(**rest),
    )


def odds(game, **terms):
    return attack_odds(shipped(game), attack(game, **terms))


def _traits(text):
    return tuple(trait.replace("(", " (").replace("_", " ") for trait in text.split())
