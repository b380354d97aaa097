"""The shape of the `stats` of a Blitz unit, weapon and upgrade, as a keeper writes them."""

import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules.catalogue.errors import CatalogueError

T = TypeVar("T")

Small = Annotated[int, Meta(ge=0, le=1000)]
Step = Annotated[int, Meta(ge=-100, le=100)]
Text = Annotated[str, Meta(max_length=200)]


class Strict(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Figures(Strict, frozen=True, kw_only=True):
    move: Text | None = None
    armor: Small | None = None
    damage: Text | Small | None = None
    act: Small | None = None
    gunnery: Text | None = None
    piloting: Text | None = None
    ew: Text | None = None
    type: Text | None = None
    height: Text | None = None


class Body(Figures, frozen=True, kw_only=True):
    weapons: tuple[Text, ...] = ()
    traits: tuple[Text, ...] = ()


class Component(Body, frozen=True, kw_only=True):
    name: Text


class UnitStats(Body, frozen=True, kw_only=True):
    components: tuple[Component, ...] = ()


class WeaponStats(Strict, frozen=True, kw_only=True):
    range: Text = ""
    pen: Text | Small = ""
    traits: tuple[Text, ...] = ()
    mode: Text = ""


class Steps(Strict, frozen=True, kw_only=True):
    move: Step = 0
    hull: Step = 0
    act: Annotated[int, Meta(ge=0, le=100)] = 0


class RefitStats(Strict, frozen=True, kw_only=True):
    # Weapons qualify by how their code ends, or by the table that they stand in.
    ending: tuple[Text, ...] = ()
    mode: Text = ""
    lacks: Text = ""
    add: tuple[Text, ...] = ()
    # One ending to another: a LATM becomes a LSAM.
    becomes: dict[Text, Text] = {}
    replace: Text = ""
    remove: bool = False
    optional: bool = False


class ChangeStats(Strict, frozen=True, kw_only=True):
    # The figures on an upgrade's own row of the book. They are shown, never applied.
    printed: dict[str, Any] = {}
    if_trait: Text = ""
    set: Figures | None = None
    add: Steps | None = None
    add_weapons: tuple[Text, ...] = ()
    remove_weapons: tuple[Text, ...] = ()
    add_traits: tuple[Text, ...] = ()
    remove_traits: tuple[Text, ...] = ()
    stack_traits: tuple[Text, ...] = ()
    qualify_traits: dict[Text, Text] = {}
    improve_traits: dict[Text, Annotated[int, Meta(ge=1, le=4)]] = {}
    every_weapon: RefitStats | None = None
    chosen_weapon: RefitStats | None = None
    add_components: tuple[Component, ...] = ()


def convert(data: object, kind: type[T], record: str, field: str, within: str = "") -> T:
    """The data as this type, or a CatalogueError that says where it goes wrong."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        if key := re.search(r"at `\$\.(\w+)", str(error)):
            field = f"{field}.{key[1]}" if field == "stats" else field
        message = str(error).replace("`$.", "`").replace("`$", "`")
    except RecursionError:
        message = "this nests too deeply"
    raise CatalogueError(f"{within}: {message}" if within else message, record, field)
