"""Turning a game's records into a version, and making versions current."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from armybuilder.catalogue import snapshots, versions
from armybuilder.catalogue.models import Head, Publication, Snapshot
from armybuilder.catalogue.records.content import encode
from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Game
from rules.catalogue.records import CatalogueData
from rules.document.force import Ruleset
from rules.registry import games

# Versions that this process has compiled, so that loading the same data again is quick.
_sound: set[tuple[Game, str]] = set()


@dataclass(frozen=True)
class Candidate:
    """A version that may be published. No force can be pinned to it until then."""

    game: Game
    own: CatalogueData
    borrowed: CatalogueData
    borrowed_version: str

    @cached_property
    def text(self) -> str:
        return encode(self.own)

    @cached_property
    def version(self) -> str:
        return snapshots.version_of(self.text, self.borrowed_version)

    @cached_property
    def data(self) -> CatalogueData:
        return self.borrowed + self.own

    @cached_property
    def ruleset(self) -> Ruleset:
        """Raises CatalogueError."""
        try:
            compiled: Ruleset = self.game.compile(self.data, self.version)
            return compiled
        except CatalogueError:
            raise
        except Exception as error:
            # Stats and rules are free JSON, and a game can't foresee all that may be typed there.
            message = f"{self.game.name} can't read this data ({type(error).__name__}: {error})"
            raise CatalogueError(message) from error


def plan(changed: Mapping[Game, CatalogueData]) -> list[Candidate]:
    """The versions that would follow from these games' new records: theirs and their borrowers'."""
    current = dict(Head.objects.values_list("game", "version"))
    planned: dict[str, Candidate] = {}
    for game in games().values():
        lender = planned.get(game.borrows)
        if game not in changed and not (lender and game.id in current):
            continue
        own = changed[game] if game in changed else versions.own_data(game, current[game.id])
        if lender:
            borrowed, lender_version = game.borrow(lender.data), lender.version
        elif game.borrows and game.borrows not in current:
            raise CatalogueError(f"it borrows from {game.borrows}, which is not loaded")
        else:
            lender_version = current.get(game.borrows, "")
            borrowed = versions.borrowed_data(game, lender_version)
        planned[game.id] = Candidate(game, own, borrowed, lender_version)
    return list(planned.values())


def verify(candidates: list[Candidate]) -> None:
    """Raises CatalogueError unless all of them compile."""
    for candidate in candidates:
        if (candidate.game, candidate.version) in _sound:
            continue
        try:
            _sound.add((candidate.ruleset.game, candidate.version))
        except CatalogueError as error:
            if candidate is candidates[0]:
                raise
            message = f"{error.message} (in {candidate.game.name}, which borrows this catalogue)"
            raise CatalogueError(message, error.record, error.field) from error


def release(candidates: list[Candidate], note: str, author: str = "") -> list[Candidate]:
    """Make them current, and return those that weren't. The caller holds the tables' lock."""
    verify(candidates)
    current = dict(Head.objects.values_list("game", "version"))
    fresh = [one for one in candidates if one.version != current.get(one.game.id)]
    for candidate in fresh:
        game, version = candidate.game.id, candidate.version
        content = {"format": snapshots.FORMAT, "data": candidate.text}
        Snapshot.objects.get_or_create(
            game=game,
            version=version,
            defaults=content | {"borrowed_version": candidate.borrowed_version},
        )
        Head.objects.update_or_create(game=game, defaults={"version": version})
        Publication.objects.create(game=game, version=version, note=note[:300], author=author)
    return fresh
