"""One line of a force: which of its upgrades it may have, and what it then is and costs."""

from collections import Counter
from collections.abc import Iterable

from rules.catalogue.points import Points
from rules.checking.wording import series
from rules.document.parts import Bought, Line, Squad
from rules.document.report import PricePart
from rules.games.blitz_common.profiles import Changes, Profile, Trait, changed
from rules.games.blitz_common.ua_limits import ANY, UaLimit
from rules.games.brigands import ranks
from rules.games.brigands.data.catalogue import (
    DRONE,
    DUELIST,
    CompiledCatalogue,
    CompiledUpgrade,
    VetPrice,
)
from rules.games.brigands.fielding import weapons

_ALL_VETERANS = "black-talon"
_FULL_DRONE_BAYS = ("south/recon-hun",)
_UNMARKED = UaLimit()
_VET = Changes(add_traits=(Trait("Vet"),))
_BUYERS = {
    "force-commander": "only the Force Commander can",
    "primary": "in a Support Unit only a duelist can",
    "veteran": "only a model with Vet can",
    "duelist": "only a duelist can",
}


class Model:
    """Upgrades are judged in stages, since one can open the way for another: faction upgrades
    and `duelist`, then the rest but for those on a weapon, and those last.
    """

    def __init__(
        self, line: Line, squad: Squad, vet_price: VetPrice | None, library: CompiledCatalogue
    ):
        self.line, self.squad, self.library = line, squad, library
        self.chassis = library.chassis[line.unit.id]
        self.profile = self.chassis.profile
        self.allowed: list[Bought] = []
        # Each with its ruling and the reason.
        self.refused: list[tuple[Bought, str, str]] = []
        # What takes effect, once however often it is bought, with each `on` given for it.
        self.perks: dict[CompiledUpgrade, set[str]] = {}
        status, general, on_weapons = self._stages() if line.upgrades else ((), (), ())
        for bought in status:
            self._judge(bought, "who-may-buy", self._misfit(bought))
        self._apply(self.perks)
        self.duelist = any(DUELIST in perk.upgrade.tags for perk in self.perks)
        self.traits = self.profile.trait_names()
        self.born_vet = "Vet" in self.traits or self.chassis.faction == _ALL_VETERANS
        self.vet = self.born_vet or self.duelist or vet_price is not None
        if general or on_weapons:
            self._equip(general, on_weapons)
        self.bought_actions = sum([perk.changes.act for perk in self.perks])
        self.actions = line.unit.actions + self.bought_actions
        self.mark = self._mark()
        self._price(vet_price)

    @property
    def drone_room(self) -> int:
        bay = self.profile.trait("Drone Bay")
        if self.line.unit.id in _FULL_DRONE_BAYS:
            return 0
        return max(1, bay.level or 0) if bay else 1

    def drones(self) -> list[Bought]:
        return [bought for bought in self.allowed if DRONE in bought.upgrade.tags]

    def command_upgrades(self) -> list[Bought]:
        """Those marked CMD in the squad's UA."""
        marks = ((b, self._in_ua(self.library.perks[b.upgrade.id].marks)) for b in self.allowed)
        return [bought for bought, mark in marks if mark and mark.commander]

    def final_profile(self) -> Profile:
        profile = changed(self.profile, _VET) if self.vet else self.profile
        # A Sabre's reach comes before a Polearm lengthens it.
        for perk in sorted(self.perks, key=lambda perk: (perk.terms.reach, perk.upgrade.id)):
            if perk.terms.changes_weapon and not perk.terms.exchange:
                profile = weapons.altered(profile, perk, max(self.perks[perk]), self.library)
            if perk.drone:
                count = sum(b.count for b in self.allowed if b.upgrade.id == perk.upgrade.id)
                profile = changed(profile, perk.drone, count=count)
        return profile

    def _stages(self) -> tuple[list[Bought], list[Bought], list[Bought]]:
        status, general, on_weapons = [], [], []
        for bought in self.line.upgrades:
            perk = self.library.perks.get(bought.upgrade.id)
            if perk is None:
                self.refused.append((bought, "who-may-buy", "it is bought for a whole Unit"))
            elif perk.upgrade.faction or DUELIST in perk.upgrade.tags:
                status.append(bought)
            elif perk.terms.needs_weapon and not perk.terms.exchange:
                on_weapons.append(bought)
            else:
                general.append(bought)
        return status, general, on_weapons

    def _judge(self, bought: Bought, ruling: str, objection: str) -> None:
        if objection:
            self.refused.append((bought, ruling, objection))
        else:
            self.allowed.append(bought)
            self.perks.setdefault(self.library.perks[bought.upgrade.id], set()).add(bought.on)

    def _apply(self, perks: Iterable[CompiledUpgrade]) -> None:
        # What changes every weapon goes last, so that it reaches the weapons just added.
        for perk in sorted(perks, key=lambda p: (bool(p.changes.every_weapon), p.upgrade.id)):
            self.profile = changed(self.profile, perk.changes)

    def _equip(self, general: Iterable[Bought], on_weapons: Iterable[Bought]) -> None:
        done = set(self.perks)
        for bought in filter(self._may_buy, general):
            self._judge(bought, "needs", self._unmet_need(bought))
        self._apply(self.perks.keys() - done)
        waiting = list(filter(self._may_buy, on_weapons))
        self._choose_weapons(waiting)
        done = set(self.perks)
        for bought in waiting:
            self._judge(bought, "needs", self._unmet_need(bought))
        self._apply(self.perks.keys() - done)

    def _choose_weapons(self, waiting: list[Bought]) -> None:
        ordered = sorted(self.perks, key=lambda perk: perk.upgrade.id)
        chosen = {p: self.perks[p] for p in ordered if p.terms.one_of or p.terms.exchange}
        if chosen:
            wanted: Counter[tuple[str, str]] = Counter()
            for bought in waiting:
                wanted[self.library.perks[bought.upgrade.id].terms.needs, bought.on] += bought.count
            last = [Changes(every_weapon=p.changes.every_weapon) for p in ordered]
            self.profile = weapons.best_armed(self.profile, chosen, last, wanted, self.library)

    def _in_ua(self, marks: dict[str, UaLimit]) -> UaLimit | None:
        return marks.get(self.squad.ua) or marks.get(ANY)

    def _misfit(self, bought: Bought) -> str:
        upgrade, marks = bought.upgrade, self.library.perks[bought.upgrade.id].marks
        if upgrade.fits and self.line.unit.id not in upgrade.fits:
            return "it is for other models"
        if not upgrade.fits and upgrade.faction not in ("", self.chassis.faction):
            return "it is for another faction's models"
        if marks and not self._in_ua(marks):
            return f"it needs a Unit whose UA is {series(marks, 'or')}"
        return ""

    def _may_buy(self, bought: Bought) -> bool:
        buyer = self.library.perks[bought.upgrade.id].terms.buyer
        entitled = {
            "anyone": True,
            "force-commander": self.line.rank == ranks.CO,
            "primary": self.squad.role == "primary" or self.duelist,
            "veteran": self.vet,
            "duelist": self.duelist,
        }[buyer]
        if objection := self._misfit(bought) if entitled else _BUYERS[buyer]:
            self.refused.append((bought, "who-may-buy", objection))
        return not objection

    def _unmet_need(self, bought: Bought) -> str:
        terms, on = self.library.perks[bought.upgrade.id].terms, bought.on
        if terms.needs == "arms" and ("Arms" not in self.traits or self.profile.kind == "Infantry"):
            return "it takes the Arms trait, on a model that isn't Infantry"
        if terms.needs == "one-action" and self.chassis.profile.act != 1:
            return "it is for models with one action"
        if terms.one_of and on and on not in terms.one_of:
            return f"the choice is {' or '.join(terms.one_of)}"
        if terms.exchange and on:
            if on not in self.library.melee:
                return f"{on} is not a melee weapon"
            if not weapons.exchangeable(self.profile, on, self.library):
                return f"it has no melee weapon of the {on}'s weight to trade"
        elif terms.needs_weapon and not weapons.has_fitting(
            self.profile, terms.needs, on, self.library
        ):
            kind = "melee" if terms.needs == "melee" else "Snap"
            return f"{on} is not one of its {kind} weapons" if on else f"it has no {kind} weapon"
        return ""

    def _mark(self) -> UaLimit | None:
        """Its limit in the squad's UA, or None if it lacks that UA."""
        if mark := self._in_ua(self.chassis.marks):
            return mark
        for perk in sorted(self.perks, key=lambda perk: perk.upgrade.id):
            if mark := self._in_ua(perk.grants):
                return mark
        return _UNMARKED if self.chassis.fortification else None

    def _price(self, vet_price: VetPrice | None) -> None:
        line, act = self.line, (self.chassis.profile.act or 0) + self.bought_actions
        self.extras: list[PricePart] = []
        if line.rank in ranks.PRICES:
            self.extras.append(PricePart(ranks.TITLES[line.rank], ranks.PRICES[line.rank]))
        if vet_price and not (self.born_vet or self.duelist):
            self.extras.append(PricePart("Vet", vet_price.each_model + vet_price.each_action * act))
        self.paid: list[tuple[Bought, Points]] = []
        has_vet = self.born_vet
        for bought in line.upgrades:
            perk, cost = self.library.perks.get(bought.upgrade.id), bought.upgrade.cost or 0
            if perk is None:
                cost = 0
            elif DUELIST in perk.upgrade.tags:
                cost, has_vet = 0 if has_vet else cost, True
            else:
                cost *= bought.count * (act if perk.terms.per_action else 1)
            self.paid.append((bought, cost))
        additions = sum([part.cost for part in self.extras]) + sum([cost for _, cost in self.paid])
        self.each: Points = (line.unit.cost or line.cost or 0) + additions


class UncheckedModel(Model):
    """A model with its upgrades applied as if it were allowed them all."""

    def _may_buy(self, bought: Bought) -> bool:
        return True

    def _judge(self, bought: Bought, ruling: str, objection: str) -> None:
        super()._judge(bought, ruling, "")
