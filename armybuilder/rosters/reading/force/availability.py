"""Choosing a UA for a squad whose heading gives none."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from armybuilder.rosters.results import Assumed
from rules.checking.trials import Rechecker
from rules.document.draft import Document, ForceDraft
from rules.document.force import Ruleset
from rules.document.reader import read

# Past these, a squad takes the first UA that its models share, unchecked.
_MOST_LINES_TRIED = 150
_MOST_SQUADS_TRIED = 16


def assume_uas(document: Document, squads: list[str], ruleset: Ruleset) -> Iterator[Assumed]:
    """Give each of these squads the UA that most of its models have; of several, the one that
    leaves the fewest errors.
    """
    if not ruleset.catalogue.data.uas:
        return
    force = read(document, ruleset)
    choices: dict[str, list[str]] = {}
    for path in squads:
        lines = force.squad_at(path).lines
        shared = Counter(ua for line in lines for ua in ruleset.uas_of(force, line.unit))
        if most := max(shared.values(), default=0):
            choices[path] = [ua for ua, count in shared.items() if count == most]
            _squad(document, path)["ua"] = choices[path][0]
    small = len(squads) <= _MOST_SQUADS_TRIED and len(list(force.lines())) <= _MOST_LINES_TRIED
    for path, uas in choices.items():
        if small and len(uas) > 1:
            rechecker = Rechecker(read(document, ruleset))
            _squad(document, path)["ua"] = min(uas, key=partial(_errors, rechecker, path))
        ua, words = _squad(document, path)["ua"], ruleset.game.words
        place = force.group_at(path).label
        if path.endswith("support"):
            place = f"{place}'s {words.support}"
        others = ", ".join(other for other in uas if other != ua)
        message = f"The {words.ua} of {place} is taken to be {ua}"
        yield Assumed(f"{path}/ua", ua, message + (f"; {others} would fit too." if others else "."))


def _squad(document: Document, path: str) -> Document:
    _, _, index, role = path.split("/")
    squad: Document = document["groups"][int(index)][role]
    return squad


def _errors(rechecker: Rechecker, path: str, ua: str) -> float:
    def edit(draft: ForceDraft) -> None:
        draft.set(f"{path}/ua", ua)

    outcome = rechecker.attempt(edit)
    return outcome.verdict.error_counts().total() if outcome else float("inf")
