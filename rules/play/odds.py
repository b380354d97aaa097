"""The odds of an attack between two models in play, from their cards as the game stored them."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.combat.attack import (
    Attack,
    Combatant,
    Odds,
    Overkill,
    Situation,
    attack_odds,
    combat_of,
    overkill_of,
)
from rules.combat.choices import SituationChoice, possible_situation, situation_choices
from rules.combat.request import read_situation
from rules.document import values
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.report import StatLine
from rules.play.describing import Description


class Answer(Struct, frozen=True):
    """`odds`, or else `detail` to say why the attack can't be made."""

    odds: Odds | None = None
    detail: str = ""
    situation: Situation = Situation()
    choices: tuple[SituationChoice, ...] = ()
    overkill: Overkill | None = None


def answer(
    ruleset: Ruleset, attacking: Description, defending: Description, asked: Mapping[str, str]
) -> Answer:
    """`asked` has each side's model id, a weapon's index, and the keys of an OddsFill.

    Raises UnreadableError for a question that the play screen wouldn't ask.
    """
    keys = combat_of(ruleset).situation_keys
    situation = read_situation({key: asked[key] for key in keys if key in asked}, ruleset)
    attacker = _combatant(attacking, asked, "attacker")
    weapons = attacker.card.weapons
    if (index := _count(asked, "weapon")) >= len(weapons):
        raise UnreadableError.at("/weapon", "The attacker has no such weapon.")
    attack = Attack(attacker, weapons[index], _combatant(defending, asked, "target"), situation)
    # A range that is too long is refused, where a mark that doesn't apply is only dropped.
    situation = replace(possible_situation(ruleset, attack), range=situation.range)
    attack = replace(attack, situation=situation)
    choices = tuple(situation_choices(ruleset, attack))
    try:
        odds = attack_odds(ruleset, attack)
    except UnreadableError as refusal:
        return Answer(None, refusal.problems[0].message, situation, choices)
    return Answer(odds, "", situation, choices, overkill_of(ruleset, attack, odds))


def _combatant(table: Description, asked: Mapping[str, str], side: str) -> Combatant:
    for group in table["groups"]:
        for model in group["models"]:
            if model["id"] == asked.get(side):
                card = msgspec.convert(table["cards"][model["card"]]["stats"], StatLine)
                key = f"{side}_crippled"
                crippled = values.flag(asked[key], f"/{key}") if key in asked else None
                return Combatant(card, _count(asked, f"{side}_damage"), crippled)
    raise UnreadableError.at(f"/{side}", f"The {side} is not in this game.")


def _count(asked: Mapping[str, str], key: str) -> int:
    text = asked.get(key, "0")
    if not (text.isascii() and text.isdigit() and len(text) < 4):
        raise UnreadableError.at(f"/{key}", f"{key} must be a whole number below 1,000.")
    return int(text)
