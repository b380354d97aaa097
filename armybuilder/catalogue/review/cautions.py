"""What a keeper is warned of: changes that compile, but are probably not what was meant."""

from collections.abc import Iterator
from contextlib import suppress

from armybuilder.catalogue import releases, versions
from armybuilder.catalogue.fixtures import read_example
from armybuilder.catalogue.records.content import by_id
from armybuilder.catalogue.releases import Candidate
from armybuilder.catalogue.review.lookalikes import lookalikes
from armybuilder.catalogue.review.mismatches import new_mismatches
from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import CatalogueData
from rules.checking.checker import check
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.reader import read


def cautions(candidates: list[Candidate], before: CatalogueData) -> list[str]:
    """What is newly amiss in a plan that compiles. `before` is the first game's own records."""
    changed = candidates[0]
    game = changed.game
    found = list(lookalikes(changed.borrowed + before, changed.data))
    found += [
        f"{record.name} ({record.id}): {mismatch.message}."
        for record, mismatch in new_mismatches(game, before, changed.own)
    ]
    earlier = {candidate.game: candidate for candidate in releases.plan({game: before})}
    for candidate in candidates:
        old, new = _compiled(earlier[candidate.game]), candidate.ruleset
        found += _unbuyable(old, new, candidate.own)
        known = _example_errors(old) if old else []
        if errors := [error for error in _example_errors(new) if error not in known]:
            found.append(
                f"This breaks the example force of {candidate.game.name}, which newcomers open "
                f"from the home page. {' '.join(errors)}"
            )
    return found


def _compiled(candidate: Candidate) -> Ruleset | None:
    """None if it won't compile, as when the new records are the cure."""
    with suppress(CatalogueError):
        if candidate.version == versions.current_version(candidate.game):
            return versions.ruleset(candidate.game)
        return candidate.ruleset
    return None


def _unbuyable(old: Ruleset | None, new: Ruleset, own: CatalogueData) -> Iterator[str]:
    for key, upgrade in by_id(own, "upgrades").items():
        if upgrade.retired or not (cause := new.why_unbuyable(upgrade)):
            continue
        was = old.catalogue.upgrades.get(key) if old else None
        if not (old and was and not was.retired and old.why_unbuyable(was)):
            yield f"Nobody can buy the upgrade {upgrade.name} ({key}): {cause}."


def _example_errors(ruleset: Ruleset) -> list[str]:
    try:
        report = check(read(read_example(ruleset.game.id), ruleset), fixes=False)
    except UnreadableError as refusal:
        return [problem.message for problem in refusal.problems]
    return list(dict.fromkeys(error.message for error in report.errors))
