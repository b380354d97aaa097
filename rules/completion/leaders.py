"""Naming leaders in the games whose primary squads each have a CO or a CGL."""

from collections.abc import Mapping, Sequence

from rules.completion.recruiting import FilledModel, Recruit, Site, appoint

_CO, _CGL = "co", "cgl"
# Cheapest first.
_DEPUTIES = ("2ic", "xo")


def name_leaders(soldiers: Sequence[FilledModel], commanding: bool) -> None:
    """A leader if there is none, and a deputy's rank for each other model that needs a rank."""
    held = {model.rank for model in soldiers}
    if held.isdisjoint((_CO, _CGL)):
        appoint(soldiers, _CO if commanding else _CGL, commanding)
    waiting = [model for model in soldiers if model.recruit.needs_rank and not model.rank]
    for model, rank in zip(waiting, [r for r in _DEPUTIES if r not in held], strict=False):
        model.rank = rank


def deputy_costs(site: Site, recruits: Sequence[Recruit], prices: Mapping[str, int]) -> int | None:
    """What the recruits' ranks cost; None if the squad hasn't enough ranks for them."""
    wanted = sum([recruit.needs_rank for recruit in recruits])
    if not wanted:
        return 0
    held = {member.rank for member in site.standing}
    ranks = [_CGL] * held.isdisjoint((_CO, _CGL)) + [r for r in _DEPUTIES if r not in held]
    ranks = ranks[sum([member.needs_rank and not member.rank for member in site.standing]) :]
    return sum([prices.get(rank, 0) for rank in ranks[:wanted]]) if wanted <= len(ranks) else None
