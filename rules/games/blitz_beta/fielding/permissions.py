"""What may go where. The checks, the builder, the fixes and list completion all ask here."""

from msgspec.structs import replace

from rules.document.parts import Role
from rules.games.blitz_beta.data.force_rules import ForceRules
from rules.games.blitz_beta.sublists.compiling import Rule
from rules.games.blitz_beta.sublists.selectors import ModelFacts, SquadFacts
from rules.games.blitz_beta.sublists.vocabulary import Access, Deny, Limit
from rules.games.blitz_common.records import CompiledUnit, CompiledUpgrade
from rules.games.blitz_common.ua_limits import ANY, UaLimit

LEAST_ACTIONS, MOST_ACTIONS = 4, 6
UNMARKED = 2
NO_LIMIT = UaLimit(numbered=True)


def most_of(mark: UaLimit, role: Role) -> int | None:
    """How many a squad may hold under this mark (B5); None for any number."""
    if mark.support_only:
        return mark.most if role == "support" else 0
    if mark.commander:
        return mark.most if role == "primary" else None
    most = mark.most if mark.numbered else UNMARKED
    return most if most is None or role == "primary" else max(0, most - 1)


def least_of(mark: UaLimit, role: Role) -> int:
    if mark.support_only:
        return mark.least if role == "support" else 0
    return mark.least if role == "primary" else 0 if mark.commander else max(0, mark.least - 1)


def unit_mark(
    plan: ForceRules, chassis: CompiledUnit, facts: ModelFacts, place: SquadFacts
) -> UaLimit | None:
    """The unit's mark in the squad's UA, or None if it lacks that UA."""
    mark = chassis.marks.get(place.ua) or (chassis.marks.get(ANY) if place.ua else None)
    for rule in plan.availabilities:
        # A squad says ANY only when it holds nothing but units printed so.
        given = place.ua in rule.uas or (ANY in rule.uas and place.ua)
        wanted = given and place.ua != ANY and not rule.upgrades
        if wanted and rule.models.test(facts) and rule.squads.test(place):
            mark = rule.mark
    return mark


def upgrade_mark(
    plan: ForceRules, kit: CompiledUpgrade, facts: ModelFacts, place: SquadFacts
) -> UaLimit | None:
    """A table upgrade's mark in the squad's UA, or None if it doesn't list that UA."""
    mark = kit.marks.get(place.ua) or kit.marks.get(ANY) if kit.marks else NO_LIMIT
    for rule in plan.availabilities:
        given = kit.upgrade.id in rule.upgrades and (place.ua in rule.uas or ANY in rule.uas)
        if given and rule.models.test(facts) and rule.squads.test(place):
            mark = rule.mark
    return mark


def limited(
    plan: ForceRules, mark: UaLimit, bits: int, place: SquadFacts
) -> tuple[UaLimit, Rule[Limit] | None]:
    """The mark once `limit` rules have changed its number, and the last rule to do so."""
    cause = None
    for rule in plan.limits:
        if bits & rule.models.bit and rule.squads.test(place) and not _kept(mark, rule.keep):
            mark, cause = replace(mark, numbered=True, least=0, most=rule.mark.most), rule
    return mark, cause


def _kept(mark: UaLimit, keep: tuple[UaLimit, ...]) -> bool:
    return any(
        (not kept.numbered or (mark.numbered and mark.most == kept.most))
        and mark.support_only >= kept.support_only
        and mark.commander >= kept.commander
        and mark.veteran >= kept.veteran
        and (kept != UaLimit() or not mark.numbered)
        for kept in keep
    )


def denial(plan: ForceRules, bits: int, place: SquadFacts) -> Rule[Deny] | None:
    for rule in plan.denials:
        if bits & rule.models.bit and rule.squads.test(place):
            return rule
    return None


def origin(plan: ForceRules, faction: str, bits: int, place: SquadFacts) -> str | None:
    """The faction that a model counts as in this squad, or None if nothing gives it (B10)."""
    found = faction if faction in plan.home else None
    for rule in plan.access:
        if bits & rule.models.bit and gives(plan, rule, faction) and rule.squads.test(place):
            if rule.counts_as:
                return rule.counts_as
            found = faction
    return found


def gives(plan: ForceRules, rule: Rule[Access], faction: str) -> bool:
    """A rule with a choice of allies gives only the chosen faction's units."""
    return not rule.factions or faction == plan.allies


def access_to(plan: ForceRules, chassis: CompiledUnit) -> list[Rule[Access]]:
    """The rules that could give this unit, in the right squad and with the right upgrades."""
    return [
        rule
        for rule in plan.access
        if chassis.unit.id in rule.models.units and gives(plan, rule, chassis.faction)
    ]
