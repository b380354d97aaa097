"""Who commands the fleet."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.catalogue.game import Rank
from rules.checking import remedies
from rules.document.findings import Finding, Remedy
from rules.document.parts import Line
from rules.games.ranks import SoleRank, holders, keep_one
from rules.games.silcore_fleet.fielding import Model
from rules.games.silcore_fleet.rulings import SOURCES

COMMANDER = Rank(
    "co", "CO", "Commander", "Rolls its Skill for initiative and Command Points. A fleet has one."
)
SECOND = Rank(
    "2ic", "2iC", "Second in Command", "Takes over if the Commander is lost. A fleet has one."
)


def _sole(code: str, rank: Rank) -> SoleRank:
    too_many = f"The fleet has {{held}} units as {rank.name}; it has exactly one."
    missing = f"The fleet has no {rank.name} yet."
    return SoleRank(code, "command", SOURCES["command"], too_many, missing, field="/rank")


_RULES = {COMMANDER: _sole("force-commander", COMMANDER), SECOND: _sole("rank", SECOND)}


def check_command(models: Sequence[Model]) -> Iterator[Finding]:
    for rank, rule in _RULES.items():
        lines = holders([model.line for model in models], rank.id)
        relieve, appoint = partial(_relieve, rank, lines), partial(_appoint, rank, models)
        yield from rule.check(lines, relieve, appoint)


def _relieve(rank: Rank, lines: Sequence[Line]) -> Iterator[Remedy]:
    for line in lines:
        yield keep_one(lines, line, f"Keep {line.one} as {rank.name}")


def _appoint(rank: Rank, models: Sequence[Model]) -> Iterator[Remedy]:
    """The most skilled first, since Skill is what a commander rolls."""
    free = [model for model in models if not model.line.rank or model.line.count > 1]
    free.sort(key=lambda m: (bool(m.line.rank), -m.experience.skill, m.stats.is_stand, -m.each))
    return (remedies.promote(model.line, rank.id, rank.name) for model in free)
