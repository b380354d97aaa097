"""Brigands' rules for a whole force, and what its builder offers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from rules import remedies, summing
from rules.brigands import ranks, weapons
from rules.brigands.checks import check_force, check_squad
from rules.brigands.completion import BrigandsRecruiter, Pools
from rules.brigands.library import DRONE, DUELIST, Library, Perk
from rules.brigands.model import Model
from rules.brigands.rulings import COVERAGE
from rules.brigands.squad import SIZES, Fielded
from rules.catalogue import Catalogue
from rules.findings import Finding, Remedy
from rules.force import Force, Group, Line, Squad
from rules.game import Assessment, Choice, Coverage, Description, Game, Memo, Ruleset
from rules.points import Points
from rules.records import Unit, Upgrade
from rules.report import GroupReport, SquadReport, StatLine

_SECTIONS = {
    "anyone": "Upgrades",
    "force-commander": "Force Commander",
    "primary": "Drones",
    "veteran": "Veteran upgrades",
    "duelist": "Duelist",
}
# The engine tries a dozen savings; this leaves room for Brigands' own after the general ones.
_GENERAL_SAVINGS = 8


class _Checked(Struct, frozen=True):
    squads: tuple[Fielded, ...]
    findings: list[Finding]
    notables: list[Model]


class BrigandsRuleset(Ruleset):
    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self.library = Library(catalogue)
        self._pools: Pools = {}

    def assess(self, force: Force, memo: Memo) -> Assessment:
        checked: list[_Checked] = []
        for group in force.groups:
            if group not in memo:
                memo[group] = self._check(group, force.faction.id)
            checked.append(memo[group])
        squads = [squad for group in checked for squad in group.squads]
        findings = list(check_force(squads, [m for group in checked for m in group.notables]))
        findings += [finding for group in checked for finding in group.findings]
        return Assessment(
            sum(squad.cost for squad in squads),
            findings,
            lambda: Description(tuple(map(self._describe, force.groups, checked))),
        )

    def stat_line(self, unit: Unit) -> StatLine:
        return self.library.armoury.stat_line(self.library.chassis[unit.id].profile)

    def unit_choices(self, force: Force, squad: Squad) -> Iterable[Unit]:
        every = self.library.chassis.values()
        own = [c.unit for c in every if c.faction == force.faction.id and not c.fortification]
        return own + [chassis.unit for chassis in every if chassis.fortification]

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        if squad.role == "support":
            return ("",)
        if not any(line.rank in ranks.LEADERS for line in squad.lines):
            lines = (line for group in force.groups for line in group.primary.lines)
            return ranks.CGL if any(line.rank == ranks.CO for line in lines) else ranks.CO, ""
        if any(mark.commander for mark in self.library.chassis[unit.id].marks.values()):
            return "", ranks.SECOND, ranks.XO
        return ("",)

    def upgrade_choices(self, force: Force, squad: Squad, line: Line | None) -> Iterator[Choice]:
        if line is None:
            for upgrade in self.library.vet_prices:
                yield Choice(self.catalogue.upgrades[upgrade], section="Veterans")
            return
        fielded = Fielded(squad, "", force.faction.id, self.library)
        model = fielded.models[squad.lines.index(line)]
        for perk in self.library.perks.values():
            if _worth_listing(perk, model):
                counted = DRONE in perk.upgrade.tags and model.drone_room > 1
                for on in self._ons(perk, model) or [""]:
                    yield Choice(perk.upgrade, on, _section(perk), counted)

    def read_on(self, upgrade: Upgrade, on: str, path: str, faction: str) -> str:
        perk = self.library.perks.get(upgrade.id)
        if not (perk and (perk.terms.needs_weapon or perk.terms.one_of)):
            return ""
        # Text that names no weapon is kept: it is an unmet need, not an unreadable list.
        weapon = self.catalogue.weapons.find(on)
        return weapon.id if weapon else on

    def savings(self, force: Force, excess: Points) -> Iterator[Remedy]:
        yield from islice(super().savings(force, excess), _GENERAL_SAVINGS)
        for squad in force.squads():
            yield from map(remedies.sell, squad.upgrades)
        for line in force.lines():
            if ranks.PRICES.get(line.rank, 0) >= excess:
                yield remedies.demote(line)

    def recruiter(self, force: Force) -> BrigandsRecruiter:
        return BrigandsRecruiter(force, self.library, self._pools)

    def coverage(self) -> Iterable[Coverage]:
        return COVERAGE

    def _check(self, group: Group, faction: str) -> _Checked:
        squads = tuple(Fielded(s, group.label, faction, self.library) for s in group.squads)
        findings = [finding for squad in squads for finding in check_squad(squad)]
        notables = [m for squad in squads for m in squad.models if m.line.rank or m.duelist]
        return _Checked(squads, findings, notables)

    def _describe(self, group: Group, checked: _Checked) -> GroupReport:
        return summing.group_report(group, *map(self._squad, checked.squads))

    def _squad(self, squad: Fielded) -> SquadReport:
        stat_line = self.library.armoury.stat_line
        models = [
            summing.model_report(
                m.line, stat_line(m.final_profile()), m.paid, m.extras, m.bought_actions
            )
            for m in squad.models
        ]
        least, most = SIZES[squad.squad.role]
        size = f"{squad.actions} of {least}-{most} actions"
        return summing.squad_report(models, squad.paid, size, squad.squad.ua, bool(squad.veteran))

    def _ons(self, perk: Perk, model: Model) -> Sequence[str]:
        if not perk.terms.changes_weapon:
            return perk.terms.one_of
        held = weapons.fitting(model.profile, perk.terms.needs, self.library)
        if not perk.terms.exchange:
            return held
        weights = {code[0] for code in held}
        return [code for code in self.library.melee if code[0] in weights and code not in held]


def _worth_listing(perk: Perk, model: Model) -> bool:
    upgrade = perk.upgrade
    if upgrade.fits:
        return model.line.unit.id in upgrade.fits
    if upgrade.faction:
        return upgrade.faction == model.chassis.faction
    if perk.terms.buyer == "duelist":
        return model.duelist or (model.profile.kind == "Gear" and model.squad.role == "support")
    return True


def _section(perk: Perk) -> str:
    if perk.upgrade.faction:
        return "Faction upgrades"
    return _SECTIONS["duelist" if DUELIST in perk.upgrade.tags else perk.terms.buyer]
