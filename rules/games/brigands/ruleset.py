"""Brigands' rules for a whole force, and what its builder offers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

from rules.catalogue.game import Choice, Game
from rules.catalogue.index import Catalogue
from rules.catalogue.points import Points
from rules.catalogue.records import Trait, Unit, Upgrade
from rules.checking import remedies
from rules.checking.summing import group_report, model_report, squad_report
from rules.checking.wording import within
from rules.combat.attack import Combat
from rules.document.assessment import Description, Downgrade
from rules.document.errors import UnreadableError
from rules.document.findings import Finding, Remedy
from rules.document.force import Force
from rules.document.parts import Group, Line, Squad
from rules.document.report import SquadReport, StatLine
from rules.games.base import Checked, GroupRuleset
from rules.games.brigands import ranks
from rules.games.brigands.checks import check_force, check_squad
from rules.games.brigands.combat import BrigandsCombat
from rules.games.brigands.completion import BrigandsRecruiter, Pools
from rules.games.brigands.data.adapting import NO_EFFECT
from rules.games.brigands.data.catalogue import DRONE, DUELIST, CompiledCatalogue, CompiledUpgrade
from rules.games.brigands.fielding import weapons
from rules.games.brigands.fielding.model import Model
from rules.games.brigands.fielding.squad import SIZES, Fielded
from rules.games.brigands.remedies import cheaper_units
from rules.games.brigands.rulings import COVERAGE
from rules.games.ranks import holders

_SECTIONS = {
    "anyone": "Upgrades",
    "force-commander": "Force Commander",
    "primary": "Drones",
    "veteran": "Veteran upgrades",
    "duelist": "Duelist",
}
# The checker tries a dozen savings; this leaves room for Brigands' own after the general ones.
_GENERAL_SAVINGS = 8


class BrigandsRuleset(GroupRuleset[list[Fielded]]):
    coverage_rows = COVERAGE
    force_findings_first = True

    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        super().__init__(game, catalogue)
        self.library = CompiledCatalogue(catalogue)
        self._pools: Pools = {}

    def check_group(self, force: Force, group: Group) -> Checked[list[Fielded]]:
        squads = [Fielded(s, group.label, force.faction.id, self.library) for s in group.squads]
        findings = [finding for squad in squads for finding in check_squad(squad)]
        return squads, sum([squad.cost for squad in squads]), findings

    def check_force(self, force: Force, groups: list[list[Fielded]]) -> Iterable[Finding]:
        squads = [squad for group in groups for squad in group]
        return check_force(squads, [model for squad in squads for model in squad.notables])

    def describe(self, force: Force, groups: list[list[Fielded]]) -> Description:
        pairs = zip(force.groups, groups, strict=True)
        return Description(tuple(group_report(g, *map(self._report, s)) for g, s in pairs))

    def stat_line(self, unit: Unit) -> StatLine:
        return self.library.card(self.library.chassis[unit.id].profile)

    def unit_choices(self, force: Force, squad: Squad) -> Iterable[Unit]:
        every = self.library.chassis.values()
        own = [c.unit for c in every if c.faction == force.faction.id and not c.fortification]
        return own + [chassis.unit for chassis in every if chassis.fortification]

    def ranks_for_new(self, force: Force, squad: Squad, unit: Unit) -> Sequence[str]:
        if squad.role == "support":
            return ("",)
        if not any(line.rank in ranks.LEADERS for line in squad.lines):
            lines = (line for group in force.groups for line in group.primary.lines)
            return ranks.CGL if holders(lines, ranks.CO) else ranks.CO, ""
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

    def cheaper_units(self, force: Force, groups: Sequence[Group]) -> Iterator[Downgrade]:
        for squad in (squad for group in groups for squad in group.squads):
            yield from cheaper_units(Fielded(squad, "", force.faction.id, self.library))

    def can_shrink_to(
        self, group: Group, left: Mapping[Line, int], actions: tuple[int, int]
    ) -> bool:
        supported = any(left[line] for line in group.support.lines)
        enough = not supported or actions[1] >= SIZES["support"][0]
        return enough and actions[0] >= SIZES["primary"][0]

    def recruiter(self, force: Force) -> BrigandsRecruiter:
        return BrigandsRecruiter(force, self.library, self._pools)

    def explain(self, trait: str) -> list[Trait]:
        """What has no effect gets no reminder but that."""
        working, idle, rest = trait.partition(NO_EFFECT)
        if not idle:
            return super().explain(trait)
        return super().explain(working + idle if rest.startswith(":") else idle)

    def combat(self) -> Combat:
        if not self.library.own_cards:
            message = (
                "Odds need the catalogue update: this version's cards show Blitz Beta's weapon "
                "figures, not Brigands' own."
            )
            raise UnreadableError.at("/catalogue", message)
        return self._combat

    @cached_property
    def _combat(self) -> Combat:
        return BrigandsCombat(self, self.library)

    def _report(self, squad: Fielded) -> SquadReport:
        stat_line = self.library.card
        models = [
            model_report(m.line, stat_line(m.final_profile()), m.paid, m.extras, m.bought_actions)
            for m in squad.models
        ]
        least, most = SIZES[squad.squad.role]
        size = within(squad.actions, "action", least, most)
        return squad_report(models, squad.paid, size, squad.squad.ua, bool(squad.veteran))

    def _ons(self, perk: CompiledUpgrade, model: Model) -> Sequence[str]:
        if not perk.terms.changes_weapon:
            return perk.terms.one_of
        held = weapons.fitting(model.profile, perk.terms.needs, self.library)
        if not perk.terms.exchange:
            return held
        weights = {code[0] for code in held}
        return [code for code in self.library.melee if code[0] in weights and code not in held]


def _worth_listing(perk: CompiledUpgrade, model: Model) -> bool:
    upgrade = perk.upgrade
    if upgrade.fits:
        return model.line.unit.id in upgrade.fits
    if upgrade.faction:
        return upgrade.faction == model.chassis.faction
    if perk.terms.buyer == "duelist":
        return model.duelist or (model.profile.kind == "Gear" and model.squad.role == "support")
    return True


def _section(perk: CompiledUpgrade) -> str:
    if perk.upgrade.faction:
        return "Faction upgrades"
    return _SECTIONS["duelist" if DUELIST in perk.upgrade.tags else perk.terms.buyer]
