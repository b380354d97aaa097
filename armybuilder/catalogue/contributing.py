"""Writing a game's records back as fixtures."""

from collections import defaultdict
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec

from armybuilder.catalogue.cells.typed import Block, Inline, to_yaml
from armybuilder.catalogue.fixtures import fixture_files, read_file
from armybuilder.catalogue.records.content import encode, faction_of, stated_fields
from rules.catalogue.game import Game
from rules.catalogue.records import KINDS, CatalogueData
from rules.document.decoding import decode_text, encode_json

# Long or seldom read, so they close a record.
_LAST = ("stats", "rules", "source", "notes", "mended")


def write_fixtures(game: Game, data: CatalogueData, folder: Path) -> list[Path]:
    """Write the files of `fixtures/<game>/` into the folder. A file whose records are as shipped
    is copied, comments and all, so that a diff shows only the files that were corrected.
    """
    shipped = {path.name: (path.read_bytes(), read_file(path)) for path in fixture_files(game.id)}
    files = _split(data, {name: records for name, (_, records) in shipped.items()})
    if strays := sorted({path.name for path in folder.glob("*.yaml")} - files.keys()):
        raise FileExistsError(f"{folder / strays[0]} would be loaded too; choose an empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, records in files.items():
        content, original = shipped.get(name, (b"", CatalogueData()))
        if encode(records) != encode(original):
            content = (_opening_comment(content) + _as_yaml(records)).encode()
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def _split(data: CatalogueData, shipped: dict[str, CatalogueData]) -> dict[str, CatalogueData]:
    """Each record in the file that shipped it, or else beside its neighbour. Files load in the
    order of their names, so no record may go in an earlier file than the one before it.
    """
    files: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for kind in KINDS:
        homes = {one.id: name for name, part in shipped.items() for one in getattr(part, kind)}
        name, faction = "", ""
        for record in getattr(data, kind):
            if record.id in homes:
                name = max(name, homes[record.id])
            elif not name or faction_of(record) != faction:
                name = max(name, f"zz-{faction_of(record) or kind}.yaml")
            faction = faction_of(record)
            files[name][kind].append(record)
    return {
        name: CatalogueData(*(tuple(files[name][kind]) for kind in KINDS))
        for name in sorted(shipped.keys() | files.keys())
    }


def _opening_comment(content: bytes) -> str:
    lines = decode_text(content).splitlines()
    return "".join(f"{line}\n" for line in takewhile(lambda line: line.startswith("#"), lines))


def _as_yaml(data: CatalogueData) -> str:
    sections = []
    for kind in KINDS:
        entries = [to_yaml({kind: [_entry(record)]}) for record in getattr(data, kind)]
        if entries:
            bodies = (entry.removeprefix(f"{kind}:\n") for entry in entries)
            sections.append(f"{kind}:\n" + "\n\n".join(bodies) + "\n")
    return "\n".join(sections)


def _entry(record: Any) -> Block:
    fields = msgspec.json.decode(encode_json(stated_fields(record)))
    entry = Block({name: value for name, value in fields.items() if name not in _LAST})
    if "availabilities" in entry:
        entry["availabilities"] = Inline(entry["availabilities"])
    for name in _LAST:
        if value := fields.get(name):
            entry[name] = Block(value) if isinstance(value, dict) else value
    return entry
