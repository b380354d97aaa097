"""A force at a glance: what it can do in a round to each kind of target."""

from msgspec import Struct

from rules.combat.attack import TypicalTarget, combat_of
from rules.combat.shots import Shot, ranked_shots
from rules.document.force import Ruleset
from rules.document.report import ModelReport, Report

# The mean damage at which one attack counts as an answer to a target.
_ANSWER = 1
_METHOD = (
    "Mean damage in a round if every action fires its model's best ranged weapon, at optimal "
    f"range and in the open; an answer is an attack that averages {_ANSWER} damage or more."
)


class _Contribution(Struct, frozen=True):
    """What one line of the force does, all its models together."""

    model: ModelReport
    # Its best attack.
    shot: Shot
    damage: float


class _Threat(Struct, frozen=True):
    target: TypicalTarget
    damage: float
    # One such target's name and damage boxes, to measure `damage` by.
    example: str
    boxes: int
    # How many models have an answer to it. With 0, the force has none.
    answers: int
    # The greatest first.
    contributions: tuple[_Contribution, ...]


class Overview(Struct, frozen=True):
    threats: tuple[_Threat, ...]
    method: str = _METHOD

    @property
    def greatest(self) -> float:
        return max((threat.damage for threat in self.threats), default=0)


def overview(ruleset: Ruleset, report: Report) -> Overview:
    """Raises UnreadableError for a game with no odds, or a catalogue too old for them."""
    combat = combat_of(ruleset)
    lines = [
        (model, [(ranked_shots(combat, part), combat.actions(part)) for part in parts])
        for squad in report.squads()
        for model in squad.models
        for parts in [combat.parts(model.stats).values()]
    ]
    threats = []
    for index, (target, card) in enumerate(combat.typical_targets.items()):
        found = []
        for model, parts in lines:
            fired = [shot for shots, actions in parts for shot in _round(shots[index], actions)]
            if fired:
                damage = model.count * sum([shot.mean for shot in fired])
                found.append(_Contribution(model, max(fired, key=lambda shot: shot.mean), damage))
        found.sort(key=lambda one: -one.damage)
        answers = sum([one.model.count for one in found if one.shot.mean >= _ANSWER])
        total = sum([one.damage for one in found])
        example, boxes = ruleset.catalogue.units[target.unit].name, sum(card.damage.values())
        threats.append(_Threat(target, total, example, boxes, answers, tuple(found)))
    return Overview(tuple(threats))


def _round(ranked: tuple[Shot, ...], actions: int) -> list[Shot]:
    """The attacks of one round: the best weapon, and the next when its ammunition runs out."""
    fired: list[Shot] = []
    for shot in ranked:
        left = actions - len(fired)
        fired += [shot] * min(left, shot.shots or left)
    return fired
