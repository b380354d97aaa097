"""Fielding a squad: its models, upgrades, veteran status, size and cost."""

from collections.abc import Sequence
from itertools import combinations

from rules.blitz import outfit, pricing, signs
from rules.blitz.fielding import Depot, orders_of, takes_generic_upgrades
from rules.blitz.model import Fault, Model
from rules.blitz.permissions import MOST_ACTIONS
from rules.blitz.plan import Plan
from rules.blitz.records import CO, LEADERS, VETERAN_UNIT, XO
from rules.blitz.rulebook import Rule
from rules.blitz.selectors import Place
from rules.blitz.vocabulary import Count, Size
from rules.blitz.wording import ROLE_NAMES
from rules.force import Group, Line, Squad
from rules.points import Points
from rules.report import PricePart, UpgradeReport

Member = tuple[Line, Model]


class Fielded(Place, eq=False, kw_only=True):
    """A squad with everything that the checks ask about it. Not changed once its group is made."""

    plan: Plan
    depot: Depot
    group: Group
    squad: Squad
    members: list[Member]
    models: int
    cost: Points
    actions: int
    # The actions that count towards the maximum, that maximum, and the rule that changed either.
    counted_actions: int
    most_actions: int = MOST_ACTIONS
    size_rule: Rule[Size] | None = None
    signs: int
    commanders: list[Member]
    leaders: int
    cos: int
    xos: int
    duelists: int
    # How many models bought Veteran with no personal allowance to cover it.
    unlicensed_vets: int = 0
    needs_veteran: bool = False
    faults: Sequence[Fault] = ()
    upgrades: tuple[UpgradeReport, ...] = ()
    price: tuple[PricePart, ...] = ()
    # What it adds to each count that the force as a whole must judge.
    tallies: Sequence[tuple[Rule[Count], int]] = ()

    @property
    def label(self) -> str:
        return f"{self.group.label}'s {ROLE_NAMES[self.role]}"

    @property
    def path(self) -> str:
        return self.squad.path

    def who(self, line: Line) -> str:
        subject = f"Each {line.label}" if line.count > 1 else line.name or f"The {line.label}"
        return f"{subject} in {self.label}"

    def matching(self, bit: int) -> list[Member]:
        return [member for member in self.members if member[1].bits & bit]


def field_squad(
    plan: Plan, depot: Depot, group: Group, squad: Squad, primary: Fielded | None = None
) -> Fielded:
    """`primary` is given for a support squad."""
    fielded = _add_up(plan, depot, group, squad, False)
    if primary and fielded.duelists:
        fielded = _add_up(plan, depot, group, squad, True)
    if squad.upgrades:
        _settle_upgrades(fielded)
    if primary:
        fielded.most_actions = (primary.actions + 1) // 2
    if plan.sizes:
        _resize(fielded)
    if squad.upgrades or plan.squad_prices:
        _price(fielded)
    if fielded.members or not primary:
        if fielded.signs & signs.VETERAN or fielded.held or plan.needs_veteran:
            _settle_veterans(fielded)
        if fielded.any & plan.count_bits or fielded.held or plan.constant_counts:
            _tally(fielded)
    return fielded


def _add_up(plan: Plan, depot: Depot, group: Group, squad: Squad, with_duelist: bool) -> Fielded:
    members = depot.members(plan, squad, with_duelist)
    cost: Points = 0
    models = actions = some = shown = leaders = cos = xos = duelists = 0
    every = -1 if members else 0
    commanders = []
    for member in members:
        line, model = member
        count = line.count
        models += count
        cost += model.cost * count
        actions += model.actions * count
        some |= model.bits
        every &= model.bits
        shown |= model.signs
        if rank := model.rank:
            commanders.append(member)
            leaders += count if rank in LEADERS else 0
            cos += count if rank == CO else 0
            xos += count if rank == XO else 0
        if model.duelist:
            duelists += count
    return Fielded(
        squad.role, squad.ua, group.primary.ua, some, every,
        plan=plan, depot=depot, group=group, squad=squad, members=members, models=models,
        cost=cost, actions=actions, counted_actions=actions, signs=shown, commanders=commanders,
        leaders=leaders, cos=cos, xos=xos, duelists=duelists,
    )  # fmt: skip


def _settle_upgrades(squad: Fielded) -> None:
    plan, orders = squad.plan, orders_of(squad.squad.upgrades)
    kits = [plan.library.kits[upgrade] for upgrade, _, _ in orders]
    equipped = takes_generic_upgrades(plan, squad.role, squad.duelists > 0)
    faults, accepted = [], []
    for index, kit in enumerate(kits):
        refusal = outfit.squad_refusal(plan, kit, squad, equipped)
        if squad.role == "support" and not squad.members:
            refusal = "It has no models.", "Beta Rules A.2.0", "B3"
        if refusal:
            faults.append(outfit.unavailable(kit, refusal, index))
        else:
            accepted.append(index)
    squad.held = frozenset([orders[index][0] for index in accepted])
    squad.faults = [*faults, *outfit.repeats(kits, orders, accepted), *outfit.caveats(kits)]
    squad.signs |= signs.FAULTY if squad.faults else 0


def _settle_veterans(squad: Fielded) -> None:
    """B19. A personal allowance is waived if the squad has to be veteran and may be."""
    plan = squad.plan
    squad.signs |= signs.VETERAN
    marked = any(model.needs_veteran_squad for _, model in squad.members)
    squad.needs_veteran = marked or any(rule.squads.test(squad) for rule in plan.needs_veteran)
    vets = [member for member in squad.members if member[1].vet and not member[1].duelist]
    buyers = [member for member in vets if not member[1].printed_vet]
    squad.unlicensed_vets = _uncovered(squad, buyers) if buyers else 0
    may_be = squad.role == "primary" or plan.support_veterans
    may_be = may_be or all(model.printed_vet for _, model in squad.members)
    squad.veteran = bool(
        VETERAN_UNIT in squad.held
        or len(buyers) < len(vets)
        or squad.unlicensed_vets
        or ((squad.needs_veteran or plan.elite) and may_be and (vets or _vet_duelists(squad)))
    )


def _vet_duelists(squad: Fielded) -> bool:
    return any(model.vet and model.duelist for _, model in squad.members)


def _uncovered(squad: Fielded, buyers: list[Member]) -> int:
    """The fewest buyers left over when allowances are shared out as well as they can be.

    By Hall's theorem that is the worst shortfall of any set of allowances against the models
    that can use no other.
    """
    rules = [rule for rule in squad.plan.personal_veterans if rule.squads.test(squad)]
    unlimited = sum({rule.models.bit for rule in rules if rule.effect.max is None})
    buyers = [member for member in buyers if not member[1].bits & unlimited]
    quotas = [rule for rule in rules if rule.effect.max is not None]
    worst = 0
    for size in range(len(quotas) + 1):
        for chosen in combinations(quotas, size):
            others = sum({rule.models.bit for rule in quotas if rule not in chosen})
            wanting = sum(line.count for line, model in buyers if not model.bits & others)
            worst = max(worst, wanting - sum(rule.effect.max or 0 for rule in chosen))
    return worst


def _resize(squad: Fielded) -> None:
    """A rule replaces a primary squad's maximum, but can only lower a support squad's."""
    uncounted = 0
    for rule in squad.plan.sizes:
        if not rule.squads.test(squad):
            continue
        if rule.others and squad.any & rule.others.bit:
            uncounted, squad.size_rule = uncounted | rule.others.bit, rule
        most = rule.effect.max
        if most is not None and (squad.role == "primary" or most < squad.most_actions):
            squad.most_actions, squad.size_rule = most, rule
    if uncounted:
        squad.counted_actions -= sum(ln.count * m.actions for ln, m in squad.matching(uncounted))


def _price(squad: Fielded) -> None:
    priced = [pricing.price_squad_upgrade(squad.plan, b, squad) for b in squad.squad.upgrades]
    squad.upgrades = tuple([report for report, _ in priced])
    parts = [part for _, own in priced for part in own]
    models = [model for _, model in squad.members]
    parts += pricing.squad_savings(squad.plan, squad, models, squad.upgrades)
    squad.price = tuple(parts)
    squad.cost += sum([part.cost for part in parts])


def _tally(squad: Fielded) -> None:
    plan = squad.plan
    rules = plan.counts if squad.any & plan.count_bits or squad.held else plan.constant_counts
    tallies = []
    for rule in rules:
        count = rule.effect
        present = squad.any & rule.models.bit or not count.models
        if not (present or count.min) or not rule.squads.test(squad):
            continue
        if count.of == "models":
            number = sum([line.count for line, _ in squad.matching(rule.models.bit)])
        elif count.of == "actions":
            number = sum([ln.count * m.actions for ln, m in squad.matching(rule.models.bit)])
        else:
            number = 1 if present else 0
        if count.per == "force":
            wanted = number > 0
        else:
            wanted = number < count.min or (count.max is not None and number > count.max)
        if wanted:
            tallies.append((rule, number))
    squad.tallies = tallies
