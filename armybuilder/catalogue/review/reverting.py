"""Changes that put an older value back, as an outdated spreadsheet does. They are found from the
game's history, so a file needs no stamp and may be cut down to any columns.
"""

from collections.abc import Iterator

from armybuilder.catalogue import snapshots, versions
from armybuilder.catalogue.changes import Change, compare
from armybuilder.catalogue.models import Publication
from rules.catalogue.game import Game
from rules.catalogue.records import KINDS, CatalogueData
from rules.document.decoding import encode_json

_ADVICE = "If it comes from an outdated spreadsheet, export a new one and repeat your edits there."


def reverts(
    game: Game, before: CatalogueData, after: CatalogueData, published: list[Publication]
) -> list[str]:
    """`published` is the game's history up to `before`, which is its newest entry or the draft."""
    changes = {_key(one): one for one in compare(game, before, after) if one.change != "added"}
    touched = {change.id for change in changes.values()}
    base = _only(before, touched)
    found = []
    for version, undone in _versions(published):
        if not changes:
            break
        # Older versions are read past the cache, which holds the ones that players are using.
        is_current = version == published[0].version
        data = versions.own_data(game, version) if is_current else snapshots.read(game, version)[0]
        for earlier in compare(game, base, _only(data, touched)):
            if change := changes.pop(_key(earlier), None):
                found.append(f"{change.text} ({change.id}) reverts {undone}. {_ADVICE}")
    return found


def _versions(published: list[Publication]) -> Iterator[tuple[str, str]]:
    """Each version once, with what a return to one of its values would undo."""
    seen = set()
    undone = "an edit that is pending in the draft"
    for entry in published:
        if entry.version not in seen:
            seen.add(entry.version)
            yield entry.version, undone
        undone = f"a newer change, published on {entry.created:%Y-%m-%d} as version {entry.version}"


def _key(change: Change) -> tuple[object, ...]:
    return change.kind, change.id, change.change, change.field, encode_json(change.new)


def _only(data: CatalogueData, ids: set[str]) -> CatalogueData:
    return CatalogueData(
        *(tuple(record for record in getattr(data, kind) if record.id in ids) for kind in KINDS)
    )
