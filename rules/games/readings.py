"""A game's `rulings.toml`: how its book is read, and what becomes of each construction rule."""

import pkgutil

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.catalogue.game import Coverage, Ruling


class _Row(Coverage, frozen=True, array_like=True):
    pass


class _LeftOut(Struct, forbid_unknown_fields=True):
    section: str
    rule: str
    reason: str


class _File(Struct, forbid_unknown_fields=True):
    rulings: list[Ruling]
    coverage: list[_Row] = []
    left_out: list[_LeftOut] = []


def read_rulings(module: str) -> tuple[tuple[Ruling, ...], tuple[Coverage, ...]]:
    """From the file beside this module."""
    file = msgspec.toml.decode(pkgutil.get_data(module, "rulings.toml") or b"", type=_File)
    rows = [Coverage(*msgspec.structs.astuple(row)) for row in file.coverage]
    rows += [Coverage(r.section, r.rule, "left out", "", _flowed(r.reason)) for r in file.left_out]
    return tuple(replace(ruling, text=_flowed(ruling.text)) for ruling in file.rulings), tuple(rows)


def _flowed(text: str) -> str:
    return " ".join(text.split())
