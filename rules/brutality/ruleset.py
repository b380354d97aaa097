"""Brutality's rules for a whole Squad, and what its builder offers."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules import summing
from rules.brutality import cards
from rules.brutality.armory import ADD_ON, EQUIPMENT, GRENADE, PAIRED, PISTOL, WEAPON, Armory
from rules.brutality.checks import check_pairs, check_squad, check_unit
from rules.brutality.completion import BrutalityRecruiter, armed_units
from rules.brutality.loadout import Loadout
from rules.brutality.rulings import COVERAGE
from rules.catalogue import Catalogue
from rules.completion.recruiting import Recruit
from rules.findings import Finding
from rules.force import Bought, Force, Group, Line, Squad
from rules.game import Assessment, Choice, Coverage, Description, Game, Memo, Ruleset
from rules.points import Points
from rules.records import Trait, Unit, Upgrade
from rules.report import GroupReport, SquadReport, StatLine


class _Checked(Struct, frozen=True):
    cost: Points
    findings: list[Finding]
    kits: dict[Line, Loadout]
    paired: list[tuple[Line, Bought]]


class BrutalityRuleset(Ruleset):
    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self.armory = Armory(catalogue)
        self._printed = {unit: cards.printed(stats) for unit, stats in self.armory.soldiers.items()}
        self._listed: dict[str, list[Upgrade]] = {
            WEAPON: [],
            GRENADE: [],
            EQUIPMENT: [],
            ADD_ON: [],
        }
        for upgrade in catalogue.data.upgrades:
            self._listed[self.armory.kinds[upgrade.id]].append(self._with_figures(upgrade))

    def assess(self, force: Force, memo: Memo) -> Assessment:
        checked: list[_Checked] = []
        paired: dict[str, list[tuple[Line, Bought]]] = {}
        for group in force.groups:
            if group not in memo:
                memo[group] = self._check(group)
            checked.append(memo[group])
            for line, bought in checked[-1].paired:
                paired.setdefault(bought.upgrade.id, []).append((line, bought))
        findings = [finding for group in checked for finding in group.findings]
        for held in paired.values():
            findings += check_pairs(force, held)
        return Assessment(
            sum(group.cost for group in checked),
            findings,
            lambda: Description(tuple(map(self._describe, force.groups, checked))),
        )

    def stat_line(self, unit: Unit) -> StatLine:
        return self._printed[unit.id]

    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterator[Choice]:
        if line is None:
            return
        weapons = self._listed[WEAPON]
        for weapon in sorted(weapons, key=lambda weapon: self._section(weapon)[0]):
            yield Choice(weapon, section=self._section(weapon)[1])
        for host_id in Loadout(line, self.armory).owned:
            host = self.catalogue.upgrades[host_id]
            mountable = [weapon for weapon in weapons if self.armory.can_mount(host, weapon)]
            for add_on in self._listed[ADD_ON] + mountable:
                yield Choice(add_on, host.id, f"Add-ons for the {host.name}")
        yield from (Choice(grenade, section="Grenades") for grenade in self._listed[GRENADE])
        yield from (Choice(piece, section="Equipment") for piece in self._listed[EQUIPMENT])

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        if self.armory.kinds[upgrade.id] in (GRENADE, EQUIPMENT):
            return ""
        # Text that names no weapon is kept: it is a broken rule, not an unreadable list.
        host = self.catalogue.upgrades.find(on)
        return host.id if host and host.id in self.armory.guns else on

    def explain(self, trait: str) -> list[Trait]:
        traits = self.catalogue.traits
        if rule := traits.find(trait) or traits.find(trait.rstrip("0123456789")):
            return [rule]
        if gear := self.catalogue.upgrades.find(trait):
            return [Trait(id=gear.id, name=gear.name, summary=gear.summary, source=gear.source)]
        return []

    def recruiter(self, force: Force) -> BrutalityRecruiter:
        return BrutalityRecruiter(force, self._armed_units)

    @cached_property
    def _armed_units(self) -> tuple[Recruit, ...]:
        return armed_units(self.catalogue, self.armory)

    def coverage(self) -> Iterable[Coverage]:
        return COVERAGE

    def _check(self, group: Group) -> _Checked:
        kits = {line: Loadout(line, self.armory) for line in group.lines}
        cost = sum(_upgrades_cost(squad) for squad in group.squads) + sum(
            ((line.unit.cost or 0) + _upgrades_cost(line)) * line.count for line in kits
        )
        findings = [finding for squad in group.squads for finding in check_squad(squad)]
        findings += [f for kit in kits.values() if kit.line.upgrades for f in check_unit(kit)]
        paired = [
            (line, bought)
            for line, kit in kits.items()
            for bought in kit.equipment
            if PAIRED in bought.upgrade.tags
        ]
        return _Checked(cost, findings, kits, paired)

    def _describe(self, group: Group, checked: _Checked) -> GroupReport:
        return summing.group_report(group, *(self._squad(s, checked) for s in group.squads))

    def _squad(self, squad: Squad, checked: _Checked) -> SquadReport:
        models = [
            summing.model_report(
                line,
                cards.equipped(checked.kits[line], self.stat_line(line.unit)),
                summing.list_prices(line.upgrades),
            )
            for line in squad.lines
        ]
        units = sum(line.count for line in squad.lines)
        size = "1 unit" if units == 1 else f"{units} units"
        return summing.squad_report(models, summing.list_prices(squad.upgrades), size)

    def _section(self, weapon: Upgrade) -> tuple[int, str]:
        weight = self.armory.guns[weapon.id].weight
        if PISTOL in weapon.tags:
            return 3, "Pistols"
        return ("light", "medium", "heavy").index(weight), f"{weight.title()} weapons"

    def _with_figures(self, upgrade: Upgrade) -> Upgrade:
        """A weapon is chosen by its figures, so the builder's summary leads with them."""
        gun = self.armory.guns.get(upgrade.id)
        if gun is None:
            return upgrade
        parts = [f"{heading} {value}" for heading, value in cards.figures(gun).items()]
        return replace(upgrade, summary=f"{', '.join((*parts, *gun.special))}. {upgrade.summary}")


def _upgrades_cost(owner: Line | Squad) -> Points:
    return sum([(bought.upgrade.cost or 0) * bought.count for bought in owner.upgrades])
