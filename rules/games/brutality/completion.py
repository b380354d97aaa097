"""Brutality for list completion: each new unit comes with one weapon of its own weight."""

from collections.abc import Sequence
from math import ceil

from rules.catalogue.index import Catalogue
from rules.completion.recruiting import Bounds, FilledSquad, Recruit, Recruiter, Site
from rules.document import limits
from rules.document.force import Force
from rules.document.parts import Line, Role, Squad
from rules.games.brutality.data import PISTOL, CompiledCatalogue

_SIDEARM = 0.03
# Units are added a few at a time, and more at a time when the limit is high.
_CV_FOR_EACH_MORE = 1500


def armed_units(catalogue: Catalogue, armory: CompiledCatalogue) -> tuple[Recruit, ...]:
    recruits = []
    for unit in catalogue.data.units:
        soldier = armory.soldiers[unit.id]
        for gun_id, gun in armory.guns.items() if soldier.weapon_slots else ():
            weapon = catalogue.upgrades[gun_id]
            if gun.weight == soldier.weight and not (unit.retired or weapon.retired):
                recruit = Recruit(
                    unit=unit,
                    cost=ceil((unit.cost or 0) + (weapon.cost or 0)),
                    upgrades=(gun_id,),
                    kind=soldier.weight.title(),
                    appeal=_SIDEARM if PISTOL in weapon.tags else 1.0,
                )
                recruits.append(recruit)
    return tuple(recruits)


class BrutalityRecruiter(Recruiter):
    uniform = False
    useful = ("frag-grenade", "impact-grenade", "smoke-grenade", "blast-vest")

    def __init__(self, force: Force, armed: Sequence[Recruit]) -> None:
        super().__init__(force)
        self._armed = armed
        self._batch = min(1 + force.limit // _CV_FOR_EACH_MORE, limits.MODELS // limits.GROUPS)

    def uas(self, role: Role, index: int) -> Sequence[str]:
        return [""] if role == "primary" else []

    def recruits(self, role: Role, ua: str) -> Sequence[Recruit]:
        return self._armed

    def standing(self, squad: Squad, ua: str, line: Line) -> None:
        return None

    def bounds(self, site: Site, primary_size: int) -> Bounds:
        return Bounds(0, 0, 0) if site.squad else Bounds(1, self._batch, self._batch)

    def dress(self, posting: FilledSquad, commanding: bool, alone: bool) -> None:
        """The game has no leaders."""
