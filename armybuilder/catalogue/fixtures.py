"""Reading the shipped YAML. Needs no database."""

from pathlib import Path

import msgspec
import yaml

from armybuilder.paths import FIXTURES
from rules.decoding import decode_json, decode_text
from rules.draft import Document
from rules.errors import CatalogueError, UnreadableError
from rules.records import CatalogueData

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_fixtures(game: str, folder: Path = FIXTURES) -> CatalogueData:
    """A game's own records: the lists of all its YAML files, joined."""
    data = CatalogueData()
    for path in sorted((folder / game).glob("*.yaml")):
        try:
            loaded = yaml.load(decode_text(path.read_bytes()), _LOADER)
            data += msgspec.convert(loaded or {}, CatalogueData)
        except (yaml.YAMLError, msgspec.ValidationError, UnreadableError) as error:
            raise CatalogueError(str(error), f"{game}/{path.name}") from None
    return data


def read_example(game: str) -> Document:
    """The game's legal example force."""
    document: Document = decode_json((FIXTURES / game / "example.json").read_bytes())
    return document
