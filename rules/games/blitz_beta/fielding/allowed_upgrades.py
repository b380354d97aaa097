"""Which of a model's or a squad's upgrades it may have (B11-B16, B20, B23)."""

from collections.abc import Iterator, Sequence

from rules.checking.wording import series, times
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding import permissions
from rules.games.blitz_beta.fielding.model import Fault, Order
from rules.games.blitz_beta.sublists.selectors import ModelFacts, SquadFacts
from rules.games.blitz_common.profiles import changed
from rules.games.blitz_common.records import (
    COMMANDER,
    DRONE,
    DUELIST,
    GENERIC_UPGRADE,
    VETERAN,
    CompiledUnit,
    CompiledUpgrade,
)
from rules.games.blitz_common.ua_limits import UaLimit

_STAGES = ("table", "status")
_MOST_NAMED = 4

# Why an upgrade is unavailable: the words, their source and their ruling.
Refusal = tuple[str, str, str]


class AllowedUpgrades:
    """Works through a model's upgrades in a fixed order, so that theirs doesn't matter: table
    upgrades, then statuses, then the rest from the dearest down.
    """

    def __init__(
        self,
        plan: ForceRules,
        chassis: CompiledUnit,
        rank: str,
        orders: Sequence[Order],
        place: SquadFacts,
        equipped: bool,
    ) -> None:
        self.plan, self.chassis, self.place, self.equipped = plan, chassis, place, equipped
        self.orders = orders
        self.kits = [plan.library.kits[upgrade] for upgrade, _, _ in orders]
        self.profile = chassis.profile
        traits = self.profile.trait_names()
        self.facts = ModelFacts(
            chassis.unit.id, rank, traits, self.profile.act or 0, "Vet" in traits
        )
        self.mark = permissions.unit_mark(plan, chassis, self.facts, place)
        self.facts.cmd = bool(self.mark and self.mark.commander)
        self.bay = self.profile.trait("Drone Bay")
        self.granted_by: CompiledUpgrade | None = None
        self.upgrade_marks: dict[CompiledUpgrade, UaLimit] = {}
        # The entries that it may have, each with the weapon that it went on.
        self.accepted: dict[int, str] = {}
        self.faults: list[Fault] = []
        self._quotas: dict[object, set[str]] = {}

        order = sorted(range(len(orders)), key=self._precedence)
        table = [index for index in order if self.kits[index].kind == "table"]
        self._grant_ua(table)
        self._take(table)
        self.facts.traits = self.profile.trait_names()
        self.printed_vet = self.facts.vet = "Vet" in self.facts.traits
        rest = order[len(table) :]
        statuses = [index for index in rest if self.kits[index].kind == "status"]
        self._take(statuses)
        self.facts.vet |= VETERAN in self.facts.upgrades
        self._take(rest[len(statuses) :])
        self.facts.act = self.profile.act or 0
        self.drones = sum(orders[i][2] for i in self.accepted if DRONE in self.kits[i].upgrade.tags)
        self.faults += repeats(self.kits, orders, sorted(self.accepted))
        self.faults += self._too_many_drones()

    def _precedence(self, index: int) -> tuple[object, ...]:
        kit = self.kits[index]
        stage = _STAGES.index(kit.kind) if kit.kind in _STAGES else len(_STAGES)
        return stage, -(kit.upgrade.cost or 0), self.orders[index]

    def _grant_ua(self, table: list[int]) -> None:
        for kit in (self.kits[index] for index in table):
            mark = kit.grants.get(self.place.ua)
            if mark and not self.mark and not (self._misfit(kit) or self._banned(kit)):
                self.mark, self.granted_by = mark, kit

    def _take(self, entries: list[int]) -> None:
        """Judge these entries against the model as it stands, then apply the accepted ones."""
        taken: dict[CompiledUpgrade, tuple[str, int]] = {}
        for index in entries:
            kit, (_, on, count) = self.kits[index], self.orders[index]
            if refusal := self._refusal(kit, on):
                self.faults.append(unavailable(kit, refusal, index))
            else:
                refit = kit.changes.chosen_weapon
                weapon = on or next(iter(refit.candidates(self.profile)), "") if refit else ""
                self.accepted[index] = weapon
                first, held = taken.get(kit, (weapon, 0))
                taken[kit] = first, held + count
            self._need_rank(kit, index)
        for kit, (weapon, count) in taken.items():
            self.profile = changed(self.profile, kit.changes, weapon, count)
        self.facts.upgrades |= {kit.upgrade.id for kit in taken}

    def _need_rank(self, kit: CompiledUpgrade, index: int) -> None:
        mark = self.upgrade_marks.get(kit)
        if mark and mark.commander:
            self.facts.cmd = True
        if self.facts.rank:
            return
        text = f"has {kit.upgrade.name}, which is only for a commander."
        if mark and mark.commander and self.mark:
            self.faults.append(Fault("commander-only", text, "Beta Rules 5.2", "B7", (index,)))
        elif COMMANDER in kit.upgrade.tags and (index in self.accepted or offered(self.plan, kit)):
            self.faults.append(Fault("commander-only", text, kit.source, kit.ruling, (index,)))

    def _refusal(self, kit: CompiledUpgrade, on: str) -> Refusal | None:
        if kit.upgrade.level != "model":
            return "It is bought for a whole unit.", kit.source, "B12"
        if self.chassis.fortification:
            return "A fortification takes no upgrades.", "Beta Rules 18.3", "B18"
        bay = self.bay and DRONE in kit.upgrade.tags
        refusal = self._misfit(kit) or self._banned(kit) or self._weaponless(kit, on)
        refusal = refusal or (None if self.equipped or bay else not_in_support(kit))
        return refusal or (self._wrong_ua(kit) if kit.kind == "table" else self._not_entitled(kit))

    def _misfit(self, kit: CompiledUpgrade) -> Refusal | None:
        upgrade, catalogue = kit.upgrade, self.plan.library.catalogue
        if upgrade.fits and self.facts.unit not in upgrade.fits:
            names = [catalogue.units[unit].name for unit in upgrade.fits]
            whom = series(names) if len(names) <= _MOST_NAMED else f"{names[0]} and its variants"
            return f"It goes only on the {whom}.", kit.source, kit.ruling
        if not upgrade.fits and upgrade.faction not in ("", self.chassis.faction):
            faction = catalogue.factions[upgrade.faction].name
            return f"It goes only on {faction} models.", kit.source, kit.ruling
        return None

    def _banned(self, kit: CompiledUpgrade) -> Refusal | None:
        for rule in self.plan.bans:
            applies = kit.upgrade.id in rule.upgrades and rule.squads.test(self.place)
            if applies and rule.models.test(self.facts):
                return rule.text, rule.source, rule.ruling
        return None

    def _weaponless(self, kit: CompiledUpgrade, on: str) -> Refusal | None:
        refit = kit.changes.chosen_weapon
        if refit is None:
            return None
        weapons = refit.candidates(self.profile)
        if on and on not in weapons:
            others = f"It can go on its {series(weapons, 'or')}." if weapons else "It has none."
            why = f"It doesn't fit the {on}: it is for any {refit.noun}. {others}"
            return why, kit.source, kit.ruling
        if not (weapons or refit.optional):
            return f"It has no {refit.noun}.", kit.source, kit.ruling
        return None

    def _wrong_ua(self, kit: CompiledUpgrade) -> Refusal | None:
        mark = permissions.upgrade_mark(self.plan, kit, self.facts, self.place)
        if mark := self.mark if kit is self.granted_by else mark:
            if mark.support_only and self.mark and self.place.role == "primary":
                return "It is only for Support Units.", kit.source, kit.ruling
            self.upgrade_marks[kit] = mark
        elif self.mark:
            return f"It is only for {series(kit.marks, 'or')} units.", kit.source, kit.ruling
        return None

    def _not_entitled(self, kit: CompiledUpgrade) -> Refusal | None:
        upgrade = kit.upgrade.id
        if upgrade == VETERAN and self.printed_vet:
            return "It is a veteran already.", kit.source, "B20"
        if (
            kit.kind in ("status", "generic")
            or (kit.kind == "veteran" and self.facts.vet)
            or (kit.kind == "duelist" and DUELIST in self.facts.upgrades)
        ):
            return None
        rules = [rule for rule in self.plan.allowances if upgrade in rule.upgrades]
        mine = [r for r in rules if r.models.test(self.facts) and r.squads.test(self.place)]
        for rule in sorted(mine, key=lambda rule: rule.effect.max is not None):
            used = self._quotas.setdefault(rule, set())
            if rule.effect.max is None or upgrade in used or len(used) < rule.effect.max:
                used.add(upgrade)
                return None
        if mine:
            return mine[0].text, mine[0].source, mine[0].ruling
        if kit.kind == "veteran":
            return "Only a veteran may take it.", kit.source, "B20"
        if kit.kind == "duelist":
            return "Only a duelist may take it.", kit.source, "B23"
        return not_allowed(self.plan, kit)

    def _too_many_drones(self) -> Iterator[Fault]:
        room = 1 if self.bay is None or self.bay.level is None else self.bay.level
        if self.drones > room:
            why = f"its Drone Bay holds {room}" if self.bay else "with no Drone Bay it may have 1"
            entries = tuple(i for i in sorted(self.accepted) if DRONE in self.kits[i].upgrade.tags)
            text = f"has {self.drones} drones; {why}."
            excess = self.drones - room
            yield Fault("upgrade-limit", text, "Beta Rules A.2.2", "B14", entries, room, excess)


def offered(plan: ForceRules, kit: CompiledUpgrade) -> bool:
    """Whether anything in this kind of force could take the upgrade."""
    return kit.kind != "special" or any(kit.upgrade.id in r.upgrades for r in plan.allowances)


def not_in_support(kit: CompiledUpgrade) -> Refusal | None:
    if GENERIC_UPGRADE in kit.upgrade.tags:
        return "A Support Unit takes no generic upgrades.", "Beta Rules A.2.0", "B13"
    return None


def not_allowed(plan: ForceRules, kit: CompiledUpgrade) -> Refusal:
    for rule in plan.allowances:
        if kit.upgrade.id in rule.upgrades:
            return rule.text, rule.source, rule.ruling
    return f"{plan.name} forces don't have this upgrade.", kit.source, "B12"


def squad_refusal(
    plan: ForceRules, kit: CompiledUpgrade, place: SquadFacts, equipped: bool
) -> Refusal | None:
    upgrade = kit.upgrade.id
    if kit.upgrade.level != "squad":
        return "It is bought for one model.", kit.source, "B12"
    if kit.kind == "special" and not any(
        upgrade in rule.upgrades and rule.squads.test(place) for rule in plan.allowances
    ):
        return not_allowed(plan, kit)
    if not equipped and (refusal := not_in_support(kit)):
        return refusal
    for rule in plan.bans:
        if upgrade in rule.upgrades and rule.squads.test(place):
            return rule.text, rule.source, rule.ruling
    return None


def unavailable(kit: CompiledUpgrade, refusal: Refusal, index: int) -> Fault:
    why, source, ruling = refusal
    text = f"can't take {kit.upgrade.name}. {why}"
    return Fault("upgrade-unavailable", text, source, ruling, (index,))


def repeats(
    kits: Sequence[CompiledUpgrade], orders: Sequence[Order], accepted: list[int]
) -> Iterator[Fault]:
    """An upgrade taken twice, or two that exclude each other (B12, B15, B23)."""
    groups: dict[object, list[int]] = {}
    for index in accepted:
        if DRONE not in kits[index].upgrade.tags:
            groups.setdefault(kits[index].stats.one_of or kits[index], []).append(index)
    for entries in groups.values():
        if (total := sum([orders[index][2] for index in entries])) > 1:
            held = {kits[index].upgrade.name for index in entries}
            kit = kits[entries[0]]
            text, ruling = f"has {series(sorted(held))}; it may have one of them.", kit.ruling
            if len(held) == 1:
                text = f"has {kit.upgrade.name} {times(total)}; it may have it once."
                ruling = "B12"
            yield Fault("upgrade-limit", text, kit.source, ruling, tuple(entries), 1, total - 1)


def caveats(kits: Sequence[CompiledUpgrade]) -> Iterator[Fault]:
    """Warnings about prices that the book doesn't print."""
    for kit, index in {kit: index for index, kit in enumerate(kits)}.items():
        if kit.upgrade.cost is None:
            text = f"has {kit.upgrade.name}, which has no price and is counted as 0 TV."
            yield Fault("unpriced", text, kit.source, "B51", (index,), warning=True)
        elif kit.stats.caveat:
            text = f"has {kit.upgrade.name}. {kit.stats.caveat}"
            yield Fault("assumed-price", text, kit.source, kit.ruling, (index,), warning=True)
