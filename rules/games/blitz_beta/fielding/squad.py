"""Fielding a squad: its models, upgrades, veteran status, size and cost."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from operator import call

from rules.catalogue.points import Points
from rules.checking.wording import ROLE_NAMES
from rules.document.parts import Bought, Group, Line, Squad
from rules.document.report import PricePart, UpgradeReport
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.fielding import allowed_upgrades, check_filters, prices, upgrading
from rules.games.blitz_beta.fielding.model import Fault, Model, Order
from rules.games.blitz_beta.fielding.permissions import MOST_ACTIONS
from rules.games.blitz_beta.fielding.upgrading import ModelCache
from rules.games.blitz_beta.sublists.compiling import Rule
from rules.games.blitz_beta.sublists.selectors import SquadFacts, SquadKey
from rules.games.blitz_beta.sublists.vocabulary import Count, Size
from rules.games.blitz_common.records import CO, LEADERS, VETERAN_UNIT, XO

Member = tuple[Line, Model]


def headcount(members: Iterable[Member]) -> int:
    return sum([line.count for line, _ in members])


class Fielded(SquadFacts, eq=False, kw_only=True):
    """A squad with everything that the checks ask about it. Not changed once its group is made."""

    plan: ForceRules
    depot: ModelCache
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
    # The `check_filters` that it or any of its models passes.
    signs: int
    commanders: list[Member]
    leaders: int = 0
    cos: int = 0
    xos: int = 0
    duelists: int = 0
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

    def having(self, test: Callable[[Model], object]) -> list[Member]:
        return [member for member in self.members if test(member[1])]


def field_group(plan: ForceRules, cache: ModelCache, group: Group) -> tuple[Fielded, Fielded]:
    primary = field_squad(plan, cache, group, group.primary)
    return primary, field_squad(plan, cache, group, group.support, primary)


def field_squad(
    plan: ForceRules, depot: ModelCache, group: Group, squad: Squad, primary: Fielded | None = None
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
    if plan.squad_prices:
        models = [model for _, model in fielded.members]
        fielded.price += tuple(prices.squad_savings(plan, fielded, models, fielded.upgrades))
    for part in fielded.price:
        fielded.cost += part.cost
    if fielded.members or not primary:
        if fielded.signs & check_filters.VETERAN or plan.needs_veteran:
            _settle_veterans(fielded)
        if rules := plan.counts_for(fielded):
            _tally(fielded, rules)
    return fielded


def _add_up(
    plan: ForceRules, cache: ModelCache, group: Group, squad: Squad, with_duelist: bool
) -> Fielded:
    members = cache.members(plan, squad, with_duelist)
    cost: Points = 0
    models = actions = some = filters = 0
    every = -1 if members else 0
    commanders = []
    for line, model in members:
        count = line.count
        models += count
        cost += model.cost * count
        actions += model.actions * count
        some |= model.bits
        every &= model.bits
        filters |= model.signs
        if model.rank:
            commanders.append((line, model))
    fielded = Fielded(
        squad.role,
        squad.ua,
        group.primary.ua,
        some,
        every,
        plan=plan,
        depot=cache,
        group=group,
        squad=squad,
        members=members,
        models=models,
        cost=cost,
        actions=actions,
        counted_actions=actions,
        signs=filters,
        commanders=commanders,
    )
    for line, _ in commanders:
        fielded.leaders += line.count if line.rank in LEADERS else 0
        fielded.cos += line.count if line.rank == CO else 0
        fielded.xos += line.count if line.rank == XO else 0
    if filters & check_filters.DUELIST:
        fielded.duelists = headcount(fielded.having(lambda model: model.duelist))
    return fielded


def _settle_upgrades(squad: Fielded) -> None:
    plan, orders = squad.plan, upgrading.orders_of(squad.squad.upgrades)
    equipped = upgrading.takes_generic_upgrades(plan, squad.role, squad.duelists > 0)
    recall = squad.depot.recall if len(orders) <= upgrading.MOST_CACHED_UPGRADES else call
    settled = recall(_buy, plan, squad.key(), orders, equipped, bool(squad.members))
    squad.held, squad.faults, squad.upgrades, squad.price = settled
    squad.signs |= check_filters.FAULTY if squad.faults else 0
    squad.signs |= check_filters.VETERAN if VETERAN_UNIT in squad.held else 0


def _buy(
    plan: ForceRules, key: SquadKey, orders: tuple[Order, ...], equipped: bool, has_models: bool
) -> tuple[frozenset[str], Sequence[Fault], tuple[UpgradeReport, ...], tuple[PricePart, ...]]:
    """The upgrades that such a squad may keep, what is wrong with them, and what they all cost."""
    squad, kits = SquadFacts(*key), [plan.library.kits[upgrade] for upgrade, _, _ in orders]
    faults, accepted = [], []
    for index, kit in enumerate(kits):
        refusal = allowed_upgrades.squad_refusal(plan, kit, squad, equipped)
        if squad.role == "support" and not has_models:
            refusal = "It has no models.", "Beta Rules A.2.0", "B3"
        if refusal:
            faults.append(allowed_upgrades.unavailable(kit, refusal, index))
        else:
            accepted.append(index)
    faults += [*allowed_upgrades.repeats(kits, orders, accepted), *allowed_upgrades.caveats(kits)]
    squad.held = frozenset(kits[index].upgrade.id for index in accepted)
    bought = (Bought("", plan.library.kits[upgrade].upgrade, on, n) for upgrade, on, n in orders)
    reports, parts = zip(*(prices.price_squad_upgrade(plan, b, squad) for b in bought), strict=True)
    return squad.held, faults, reports, tuple(part for own in parts for part in own)


def _settle_veterans(squad: Fielded) -> None:
    """B19. A personal allowance is waived if the squad has to be veteran and may be."""
    plan = squad.plan
    squad.signs |= check_filters.VETERAN
    marked = any(model.needs_veteran_squad for _, model in squad.members)
    squad.needs_veteran = marked or any(rule.squads.test(squad) for rule in plan.needs_veteran)
    vets = squad.having(lambda model: model.vet and not model.duelist)
    buyers = [member for member in vets if not member[1].printed_vet]
    squad.unlicensed_vets = _uncovered(squad, buyers) if buyers else 0
    may_be = squad.role == "primary" or plan.support_veterans
    may_be = may_be or all(model.printed_vet for _, model in squad.members)
    any_vet = any(model.vet for _, model in squad.members)
    squad.veteran = bool(
        VETERAN_UNIT in squad.held
        or len(buyers) < len(vets)
        or squad.unlicensed_vets
        or ((squad.needs_veteran or plan.elite) and may_be and any_vet)
    )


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


def _tally(squad: Fielded, rules: Iterable[Rule[Count]]) -> None:
    tallies = []
    for rule in rules:
        count = rule.effect
        present = squad.any & rule.models.bit or not count.models
        if not (present or count.min) or not rule.squads.test(squad):
            continue
        if count.of == "models":
            number = headcount(squad.matching(rule.models.bit))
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
