"""What the builder offers. Each offer is tried on the force, so its price and its reason for
being greyed are the checker's own.
"""

import math
from collections import Counter
from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from rules.catalogue.game import Choice, Rank
from rules.catalogue.points import Points
from rules.catalogue.records import Ua, Unit
from rules.checking.trials import Outcome, Rechecker
from rules.document.draft import Edit, ForceDraft
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line, Squad

# Lines and upgrades that one panel's trials may check. A real force needs a small part of this.
_MOST_EFFORT = 48_000


class Offer(Struct, frozen=True):
    """An allowed change breaks no rule, though it may leave the force unfinished or too dear."""

    cost: Points
    # Why it is not allowed; empty if it is.
    reason: str = ""
    over_limit: bool = False
    # The force is too large to try it on, so its cost is unknown and nothing bars it yet.
    untried: bool = False

    @property
    def allowed(self) -> bool:
        return not self.reason


class UnitOffer(Struct, frozen=True):
    unit: Unit
    # The rank that it comes with, and the UA that a squad with none takes.
    rank: str
    ua: str
    offer: Offer

    def apply(self, draft: ForceDraft, squad: Squad) -> str:
        return _add_unit(squad, self.unit, self.rank, self.ua, draft)


class Offers:
    def __init__(self, force: Force, *, bounded: bool = False) -> None:
        """With `bounded`, a huge force's offers are `untried` once a fixed effort is spent."""
        self.force = force
        self._trials_left = _MOST_EFFORT // _effort_of_a_trial(force) if bounded else math.inf
        self.ruleset = force.ruleset
        self._rechecker = Rechecker(force)
        self._before = _faults(self._rechecker.verdict.all_findings)

    def judge(self, edit: Edit) -> Offer:
        """Any edit as an offer. If the edit returns a path, an error there counts against it."""
        if self._trials_left <= 0:
            return Offer(0, untried=True)
        self._trials_left -= 1
        outcome = self._rechecker.attempt(edit)
        if outcome is None:
            return Offer(0, "The force would be past the size limits.")
        too_dear = outcome.cost_change > 0 and outcome.verdict.cost > self.force.limit
        return Offer(outcome.cost_change, self._reason(outcome), too_dear)

    def uas(self, squad: Squad) -> list[Ua]:
        """The UAs that the force has units for."""
        units = self.unit_choices(squad)
        found = {ua for unit in units for ua in self.ruleset.uas_of(self.force, unit)}
        return [ua for ua in self.ruleset.catalogue.data.uas if ua.id in found and not ua.retired]

    def unit_choices(self, squad: Squad) -> list[Unit]:
        return [unit for unit in self.ruleset.unit_choices(self.force, squad) if not unit.retired]

    def unit(self, squad: Squad, unit: Unit) -> UnitOffer:
        """One more model, with the first UA and rank that allow it."""
        uas = [squad.ua] if squad.ua else list(self.ruleset.uas_of(self.force, unit)) or [""]
        tried = []
        for ua in uas:
            for rank in self.ruleset.ranks_for_new(self.force, squad, unit):
                offer = self.judge(partial(_add_unit, squad, unit, rank, ua))
                tried.append(UnitOffer(unit, rank, ua, offer))
                if offer.allowed:
                    return tried[-1]
        return tried[0]

    def units(self, squad: Squad, among: Iterable[Unit] | None = None) -> list[UnitOffer]:
        """What fits the squad first, then the rest."""
        units = self.unit_choices(squad) if among is None else among
        offers = [self.unit(squad, unit) for unit in units]
        return sorted(offers, key=lambda entry: (not entry.offer.allowed, entry.offer.over_limit))

    def upgrades(self, squad: Squad, line: Line | None = None) -> list[tuple[Choice, Offer]]:
        """For every model of the line, or for the squad itself."""
        owner = (line or squad).path
        return [
            (choice, self.judge(partial(_add_upgrade, owner, choice)))
            for choice in self.ruleset.upgrade_choices(self.force, squad, line)
            if not choice.upgrade.retired
        ]

    def ranks(self, line: Line) -> list[tuple[Rank, Offer]]:
        """For one model of the line."""
        return [
            (rank, self.judge(partial(_set_rank, line, rank))) for rank in self.ruleset.game.ranks
        ]

    def _reason(self, outcome: Outcome) -> str:
        findings = [finding for finding in outcome.verdict.all_findings if _is_fault(finding)]
        if not findings:
            return ""
        added = f"{outcome.result}/" if isinstance(outcome.result, str) else None
        worse = _faults(findings) - self._before
        known = {finding.message for finding in self._rechecker.verdict.all_findings}
        blamed = [f for f in findings if added and f"{f.path}/".startswith(added)]
        blamed += sorted((f for f in findings if f.code in worse), key=lambda f: f.message in known)
        return blamed[0].message if blamed else ""


def _effort_of_a_trial(force: Force) -> int:
    """A trial checks one group afresh, and passes over the others."""
    sizes = [len(group.lines) + group.upgrades_listed for group in force.groups]
    return 1 + max(sizes, default=0) + sum(sizes) // 10


def _is_fault(finding: Finding) -> bool:
    return not (finding.warning or finding.unfinished or finding.code == "over-limit")


def _faults(findings: Iterable[Finding]) -> Counter[str]:
    faults: Counter[str] = Counter()
    for finding in filter(_is_fault, findings):
        faults[finding.code] += finding.excess
    return faults


def _add_unit(squad: Squad, unit: Unit, rank: str, ua: str, draft: ForceDraft) -> str:
    if ua != squad.ua:
        draft.set(f"{squad.path}/ua", ua)
    return draft.add_models(squad.path, unit.id, rank=rank)


def _add_upgrade(owner: str, choice: Choice, draft: ForceDraft) -> str:
    return draft.add_upgrade(owner, choice.upgrade.id, choice.on)


def _set_rank(line: Line, rank: Rank, draft: ForceDraft) -> None:
    draft.change_models(line.path, rank=rank.id)
