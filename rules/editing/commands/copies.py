"""Copying models and groups, less what can't be held once more, such as the CO's rank.

The checker says what that is: the copy is tried on the force with and without each thing.
"""

from collections.abc import Iterator
from copy import deepcopy

from msgspec import Struct

from rules.checking.trials import Rechecker
from rules.document.draft import Document, ForceDraft
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.editing.places import Place

# Any addition may bring these, so they are not held against an upgrade.
_OF_SIZE = ("over-limit", "primary-size", "support-size")
_OF_RANK = ("force-commander", "group-leader", "rank")
# Each trial checks a whole group. A copy with more to try than any real one has is left as it is.
_MOST_TRIED = 60


class Copy(Struct, frozen=True):
    part: Document
    # To end a label, such as ", without CO"; empty for a full copy.
    without: str = ""


def copy_models(force: Force, place: Place, count: int) -> Copy:
    """A line of `count` models like these. A rank stays with the model that has it."""
    line = force.line_at(place.path)
    part = deepcopy(place.part_of(force.document)) | {"count": count}
    if not (line.rank or line.upgrades):
        return Copy(part)
    end = Place(place.group, place.role, len(force.squad_at(place.path).lines))
    left_out = []
    if line.rank:
        left_out.append(_take_rank(force, line, part))
    left_out += _Trial(force, end, part).settle_upgrades([(line, part)])
    return Copy(part, _without(left_out))


def copy_group(force: Force, place: Place) -> Copy:
    """A commander's copy leads the new group with the rank that a first model there would take."""
    part = deepcopy(place.part_of(force.document))
    trial = _Trial(force, Place(len(force.groups)), part)
    owners = list(_owners(force, place, part))
    ranked = [(owner, copy) for owner, copy in owners if isinstance(owner, Line) and owner.rank]
    left_out = []
    for line, copy in ranked if len(ranked) <= _MOST_TRIED else ():
        if (rank := trial.best_rank(line, copy)) != line.rank:
            left_out.append(_take_rank(force, line, copy))
        if rank:
            copy["rank"] = rank
    return Copy(part, _without([*left_out, *trial.settle_upgrades(owners)]))


def _owners(force: Force, group: Place, part: Document) -> Iterator[tuple[Line | Squad, Document]]:
    """Each squad and line of the group, with its copy."""
    for squad in force.group_at(group.path).squads:
        copy = part.get(squad.role, {})
        yield squad, copy
        yield from zip(squad.lines, copy.get("models", ()), strict=True)


def _take_rank(force: Force, line: Line, copy: Document) -> str:
    """An officer's name and notes are their own, unless the name says what model it is."""
    game = force.ruleset.game
    copy.pop("rank", None)
    if line.unit.cost is not None and not (
        game.designer and game.designer.unit_tag in line.unit.tags
    ):
        copy.pop("name", None)
        copy.pop("notes", None)
    return game.rank(line.rank).short


def _without(names: list[str]) -> str:
    return f", without {' or '.join(dict.fromkeys(names))}" if names else ""


class _Trial:
    """The force with a copy at the end of a list. The copy is edited in place between checks."""

    def __init__(self, force: Force, end: Place, part: Document) -> None:
        self._rechecker, self._end, self._part = Rechecker(force), end, part

    def best_rank(self, line: Line, copy: Document) -> str:
        """The first that brings the fewest errors of rank: its own, a new leader's, or none."""

        def errors_as(rank: str) -> int:
            copy["rank"] = rank
            return _weight([each for each in self._findings() if each.code in _OF_RANK])

        del copy["rank"]
        vacant: list[str] = []
        if outcome := self._rechecker.attempt(self._add):
            force = outcome.verdict.force
            squad = force.squad_at(Place(self._end.group, Place.of(line.path).role).path)
            vacant += force.ruleset.ranks_for_new(force, squad, line.unit)
        return min(dict.fromkeys([line.rank, *vacant, ""]), key=errors_as)

    def settle_upgrades(self, owners: list[tuple[Line | Squad, Document]]) -> list[str]:
        """Takes off the upgrades that bring errors, and returns their names."""
        held = [
            (bought, copy, entry)
            for owner, copy in owners
            for bought, entry in zip(owner.upgrades, copy.get("upgrades", ()), strict=True)
        ]
        if not 0 < len(held) <= _MOST_TRIED:
            return []

        def errors_with(kept: set[int]) -> int:
            for _, copy, _ in held:
                copy.pop("upgrades", None)
            for index in sorted(kept):
                _, copy, entry = held[index]
                copy.setdefault("upgrades", []).append(entry)
            return _weight(self._findings())

        everything, kept = set(range(len(held))), set[int]()
        whole = errors_with(everything)
        if whole <= _weight(self._rechecker.verdict.all_findings):
            return []
        fewest = errors_with(kept)
        # Twice over, since an upgrade may need one that is listed after it.
        for index in [*range(len(held))] * 2:
            if index not in kept and (errors := errors_with(kept | {index})) <= fewest:
                kept, fewest = kept | {index}, errors
        if whole <= fewest:
            kept = everything
        errors_with(kept)
        return [held[index][0].upgrade.name for index in sorted(everything - kept)]

    def _add(self, draft: ForceDraft) -> None:
        draft.insert(self._end.path, deepcopy(self._part))

    def _findings(self) -> list[Finding]:
        outcome = self._rechecker.attempt(self._add)
        return outcome.verdict.all_findings if outcome else []


def _weight(findings: list[Finding]) -> int:
    return sum(each.excess for each in findings if not each.warning and each.code not in _OF_SIZE)
