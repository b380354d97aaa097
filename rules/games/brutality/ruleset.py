"""Brutality's rules for a whole Squad, and what its builder offers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from rules.catalogue.game import Choice, Game
from rules.catalogue.index import Catalogue
from rules.catalogue.records import Trait, Unit, Upgrade
from rules.checking import summing
from rules.completion.recruiting import Recruit
from rules.document.assessment import Description
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.document.report import StatLine
from rules.games.base import Checked, GroupRuleset
from rules.games.brutality import cards
from rules.games.brutality.checks import check_force, check_squad, check_unit
from rules.games.brutality.completion import BrutalityRecruiter, armed_units
from rules.games.brutality.data import ADD_ON, EQUIPMENT, GRENADE, PISTOL, WEAPON, CompiledCatalogue
from rules.games.brutality.fielding import Loadout
from rules.games.brutality.rulings import COVERAGE


class BrutalityRuleset(GroupRuleset[list[Loadout]]):
    coverage_rows = COVERAGE

    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self.armory = CompiledCatalogue(catalogue)
        self._printed = {unit: cards.printed(stats) for unit, stats in self.armory.soldiers.items()}
        self._listed: dict[str, list[Upgrade]] = defaultdict(list)
        for upgrade in catalogue.data.upgrades:
            self._listed[self.armory.kinds[upgrade.id]].append(self._with_figures(upgrade))

    def check_group(self, force: Force, group: Group) -> Checked[list[Loadout]]:
        kits = [Loadout(line, self.armory) for line in group.lines]
        findings = [finding for squad in group.squads for finding in check_squad(squad)]
        findings += [f for kit in kits if kit.line.upgrades for f in check_unit(kit)]
        return kits, summing.list_cost(group), findings

    def check_force(self, force: Force, groups: list[list[Loadout]]) -> Iterable[Finding]:
        return check_force(force, chain.from_iterable(groups))

    def describe(self, force: Force, groups: list[list[Loadout]]) -> Description:
        kits = chain.from_iterable(groups)
        card = {kit.line: cards.equipped(kit, self.stat_line(kit.line.unit)) for kit in kits}
        return summing.describe_at_list_prices(force.groups, card.__getitem__, "unit")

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
