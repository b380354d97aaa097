"""Reading the shipped YAML. Needs no database."""

from functools import lru_cache
from pathlib import Path

import msgspec
import yaml

from armybuilder.paths import FIXTURES
from rules.catalogue.errors import CatalogueError
from rules.catalogue.game import Game
from rules.catalogue.records import CatalogueData
from rules.document.decoding import decode_json, decode_text, encode_json
from rules.document.draft import Document
from rules.document.force import Ruleset

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def fixture_files(game: str, folder: Path = FIXTURES) -> list[Path]:
    return sorted((folder / game).glob("*.yaml"), key=lambda path: path.name)


def read_file(path: Path) -> CatalogueData:
    try:
        return msgspec.json.decode(_as_json(path.read_bytes()), type=CatalogueData)
    except (yaml.YAMLError, msgspec.MsgspecError, TypeError, ValueError) as error:
        raise CatalogueError(str(error), f"{path.parent.name}/{path.name}") from None


@lru_cache(maxsize=64)
def _as_json(content: bytes) -> bytes:
    """Kept, because YAML is slow to parse. As JSON, stats hold just what a snapshot gives back."""
    return encode_json(yaml.load(decode_text(content), _LOADER) or {})


def read_fixtures(game: str, folder: Path = FIXTURES) -> CatalogueData:
    """A game's own records: the lists of all its YAML files, joined."""
    return sum(map(read_file, fixture_files(game, folder)), CatalogueData())


def compile_fixtures(game: Game) -> Ruleset:
    ruleset: Ruleset = game.load(read_fixtures, "shipped")
    return ruleset


def read_example(game: str) -> Document:
    """The game's legal example force."""
    document: Document = decode_json((FIXTURES / game / "example.json").read_bytes())
    return document
