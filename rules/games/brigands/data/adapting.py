"""The borrowed records as Brigands reads them: its own weapon figures, traits and action counts.

A catalogue from before Brigands had a weapon table has no rows, and is left exactly as it was.
"""

from typing import Any, Literal

from msgspec.structs import replace

from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import CatalogueData, Trait, Unit, Weapon
from rules.games.blitz_common import schema
from rules.games.blitz_common.stat_lines import blaming

NO_EFFECT, BETA_FIGURES = "no effect", "Beta figures"
# In the stats of a trait that only Blitz Beta has.
INERT = "inert"

_SIZES = {"L": "Light", "M": "Medium", "H": "Heavy", "I": "Infantry", "N": "Naval"}
_READ_AS = {"APGL": "LAPG", "PG": "LPG"}
_ROW_FOR = {"LG": "RL"}
_CATEGORIES = {
    "Missile": "Missile, Indirect",
    "Beam": "Advanced",
    "Indirect Fire": "Indirect",
    "": "Indirect",
}
_READ_ACROSS = {
    "Arm": "Read as Snap.",
    "FT": "Read as Snap, all round or in the arcs named.",
    "Link": "Read as Burst 1 higher.",
    "PEN": "Replaces the weapon's PEN.",
    "Jump Jets": "Read as Thrusters.",
    "APC": "Read as Transport, at twice the rating.",
}


class _Row(schema.Strict, frozen=True, kw_only=True):
    range: schema.Text
    pen: dict[Literal["VL", "L", "M", "H", "VH"], schema.Small]
    traits: tuple[schema.Text, ...] = ()
    categories: tuple[Literal["Ballistic", "Missile", "Advanced", "Indirect", "Melee"], ...]


def adapt(data: CatalogueData) -> CatalogueData:
    """`data` is the borrowed records and then Brigands' own. Raises CatalogueError."""
    rows = {w.id[1:]: w for w in data.weapons if w.id.startswith("*")}
    if not rows:
        return data
    traits = _traits(data.traits)
    table = {code: (row, _figures(row, traits)) for code, row in rows.items()}
    return replace(
        data,
        units=tuple(map(_counted_by_core, data.units)),
        weapons=tuple(_weapon(w, table) for w in data.weapons if not w.id.startswith("*")),
        traits=tuple(traits.values()),
    )


def _figures(row: Weapon, traits: dict[str, Trait]) -> _Row:
    figures = schema.convert(row.stats, _Row, row.id, "stats")
    with blaming(row.id, "stats"):
        for trait in figures.traits:
            if trait.partition(":")[0] not in traits:
                raise ValueError(f'there is no trait "{trait}"')
    return figures


def _traits(records: tuple[Trait, ...]) -> dict[str, Trait]:
    """Brigands' own cite its book. Beta's others stay, since the model tables name them."""
    traits: dict[str, Trait] = {}
    for trait in records:
        if beta := traits.get(trait.id):
            # The tables may use any of Beta's spellings.
            trait = replace(trait, aliases=(*trait.aliases, beta.name, *beta.aliases))
        elif not trait.source.startswith("Brigands"):
            summary = _READ_ACROSS.get(trait.id.partition("+")[0], "No effect in Brigands.")
            trait = replace(trait, summary=summary, stats={INERT: True})
        traits[trait.id] = trait
    for needed in (NO_EFFECT, BETA_FIGURES):
        if needed not in traits:
            raise CatalogueError("the cards need this trait", needed, "id")
    return traits


def _weapon(beta: Weapon, table: dict[str, tuple[Weapon, _Row]]) -> Weapon:
    code = _READ_AS.get(beta.id, beta.id)
    size, kind = code[:1], _ROW_FOR.get(code[1:], code[1:])
    row, figures = table.get(kind, (None, None))
    pens: dict[Any, int] = figures.pen if figures else {}
    if not (row and figures and (size in pens or size in ("I", "N"))):
        stats = schema.convert(beta.stats, schema.WeaponStats, beta.id, "stats")
        mode = _CATEGORIES.get(stats.mode, stats.mode)
        kept = {"mode": mode, "traits": [*stats.traits, BETA_FIGURES]}
        return replace(beta, stats=beta.stats | kept)
    own = {
        "range": figures.range,
        "pen": str(pens.get(size, "")),
        "traits": list(figures.traits),
        "mode": ", ".join(figures.categories),
    }
    return replace(
        beta,
        name=f"{_SIZES.get(size, size)} {row.name}",
        aliases=(*beta.aliases, beta.name),
        source=row.source,
        stats={key: value for key, value in own.items() if value},
    )


def _counted_by_core(unit: Unit) -> Unit:
    """A multi-component vehicle counts its Core's actions (9.5)."""
    if "components" not in unit.stats:
        return unit
    parts = schema.convert(unit.stats, schema.UnitStats, unit.id, "stats").components
    cores = [p for p in parts if not any(trait.startswith("Attached") for trait in p.traits)]
    if len(parts) == 1 or len(cores) != 1 or cores[0].act is None:
        return unit
    note = f"Counts as {cores[0].act} actions when building a force: those of its {cores[0].name}."
    return replace(unit, actions=cores[0].act, notes=note)
