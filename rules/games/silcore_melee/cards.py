"""A figure's derived stats (4.2.3), its stat line, and its row of the report."""

from collections.abc import Iterator

from msgspec import Struct

from rules.catalogue.points import tidy
from rules.catalogue.records import Upgrade
from rules.checking import summing
from rules.document.report import ModelReport, PricePart, StatLine, WeaponLine
from rules.games.silcore_common.cells import known_cells
from rules.games.silcore_melee.data import FEARLESS, RATED, TWO_HANDED, VALUED, Effects
from rules.games.silcore_melee.fielding import Figure

_SHOCK = "Shock"


class Derived(Struct, frozen=True):
    """None is a figure that the card lacks."""

    bod: int | None
    awr: int | None
    spi: int | None
    md: int | None
    # Light, Heavy and Overkill, with armor.
    thresholds: tuple[int, int, int] | None
    shock: int | None
    jog: int | None
    armor: int
    # The penalty that is left after BOD.
    encumbrance: int


def derive(figure: Figure) -> Derived:
    card, held = figure.card, [(count, effects) for _, _, count, effects in figure.holdings()]
    raised = figure.level("bod")
    attributes: tuple[int | None, int | None, int | None]
    if figure.custom:
        bod, spi = (card.bod or 0) + raised, (card.spi or 0) + figure.level("spi")
        skin = sum(count * effects.heavy for count, effects in held)
        arms = sum(effects.paired_md for count, effects in held if count > 1)
        attributes = bod, (card.awr or 0) + figure.level("awr"), spi
        md: int | None = max(1, 3 + bod) + arms
        heavy: int | None = max(2, 5 * (bod + spi) + 25 + skin)
        shock: int | None = max(1, 5 + spi)
    else:
        attributes = _plus(card.bod, raised), card.awr, card.spi
        md, heavy, shock = _plus(card.md, raised), _plus(card.heavy, 5 * raised), card.shock
    armor = card.armor + sum(count * effects.armor for count, effects in held)
    load = sum(count * effects.encumbrance for count, effects in held)
    return Derived(
        *attributes,
        md,
        None if heavy is None else ((heavy + 1) // 2 + armor, heavy + armor, 2 * heavy + armor),
        shock,
        None if figure.jog is None else max(0, figure.jog),
        armor,
        max(0, load - max(0, attributes[0] or 0)),
    )


def _plus(printed: int | None, change: int) -> int | None:
    return None if printed is None else printed + change


def stat_line(figure: Figure) -> StatLine:
    stats = derive(figure)
    values = {
        "BOD": _signed(stats.bod),
        "AWR": _signed(stats.awr),
        "SPI": _signed(stats.spi),
        "MD": stats.md,
        "DT": stats.thresholds and "/".join(map(str, stats.thresholds)),
        _SHOCK: stats.shock,
        "Move": None if stats.jog is None else _speeds(stats.jog),
        "Armor": stats.armor if stats.armor or stats.thresholds else None,
        "Enc": -stats.encumbrance or None,
    }
    natural = (WeaponLine(name, name, name, {"DM": dm}) for name, dm in figure.card.attacks.items())
    weapons = (_weapon(figure, upgrade, count) for upgrade, count in carried(figure))
    traits = (*_skills(figure), *figure.card.traits, *_traits(figure))
    boxes = {_SHOCK: stats.shock} if stats.shock else {}
    return StatLine(known_cells(values), (*natural, *weapons), tuple(dict.fromkeys(traits)), boxes)


def carried(figure: Figure) -> list[tuple[Upgrade, int]]:
    """Its weapons and grenades, as its stat line lists them after any natural weapons."""
    arms = figure.tables.of_kind("weapon", "grenade")
    return [(one, count) for one in arms if (count := figure.held[one.id, ""])]


def reloads(figure: Figure, weapon: Upgrade) -> int:
    return sum(figure.held[one.id, weapon.id] for one in figure.tables.of_kind("reload"))


def weapon_figures(effects: Effects) -> dict[str, str]:
    figures = {
        "ACC": _signed(effects.acc),
        "DM": effects.dm,
        "Range": effects.range,
        "Reach": effects.reach,
        "RoF": effects.rof,
        "Ammo": effects.ammo,
        "Area": effects.area,
    }
    return known_cells(figures)


def _weapon(figure: Figure, upgrade: Upgrade, count: int) -> WeaponLine:
    effects = figure.tables.effects[upgrade.id]
    label = f"{count} × {upgrade.name}" if count > 1 else upgrade.name
    if spare := reloads(figure, upgrade):
        label += f" ({spare} reload{'s' * (spare > 1)})"
    traits = (*effects.traits, *["Two-handed"] * (TWO_HANDED in upgrade.tags))
    return WeaponLine(upgrade.id, upgrade.name, label, weapon_figures(effects), traits)


def _skills(figure: Figure) -> Iterator[str]:
    tables = figure.tables
    for skill in tables.skills.values():
        if level := figure.skill(skill.id):
            special = sum(figure.held[s.id, skill.id] for s in tables.of_kind("specialization"))
            remark = f" (Specialization{f' ×{special}' * (special > 1)})" if special else ""
            yield f"{skill.name} {level}{remark}"


def _traits(figure: Figure) -> Iterator[str]:
    """In the catalogue's order, so that like figures have like cards."""
    tables = figure.tables
    order = {name: at for at, name in enumerate(tables.upgrades)}
    if FEARLESS in figure.line.unit.tags:
        yield from (one.name for one in tables.of_kind("perk") if FEARLESS in one.tags)
    for upgrade, on, count, effects in sorted(
        figure.holdings(), key=lambda held: (order[held[0].id], held[1])
    ):
        kind, title = tables.kinds[upgrade.id], tables.title((upgrade.id, on))
        if kind == "movement":
            yield f"{title} ({_speeds(count)})"
        elif VALUED in upgrade.tags or (kind == "ability" and not effects.armor):
            yield f"{title} ({count} TV)"
        elif RATED in upgrade.tags or kind == "ability":
            yield f"{upgrade.name} {count}" + f" ({tables.name_on(upgrade, on)})" * bool(on)
        elif kind in ("perk", "flaw", "cyberwear", "equipment", "armor", "training"):
            yield f"{title} ×{count}" if count > 1 else title


def _speeds(jog: int) -> str:
    return f"{jog}/{2 * jog}/{3 * jog}"


def _signed(level: int | None) -> str | None:
    return None if level is None else f"{level:+}" if level else "0"


def model_report(figure: Figure) -> ModelReport:
    line, tables = figure.line, figure.tables
    price = [PricePart(line.unit.name, figure.base)]
    for key, entries in figure.entries.items():
        count = sum(bought.count for bought in entries)
        if cost := sum(figure.paid[bought] for bought in entries):
            price.append(PricePart(tables.title(key) + f" ×{count}" * (count > 1), tidy(cost)))
    if figure.subtotal < 0:
        price.append(PricePart("No figure costs less than 0", tidy(-figure.subtotal)))
    elif figure.each != figure.subtotal:
        label = f"Immune to morale (×{figure.factor})"
        price.append(PricePart(label, tidy(figure.each - figure.subtotal)))
    upgrades, typed = summing.upgrade_reports(figure.paid.items()), line.cost is not None
    return summing.priced_model_report(
        line, stat_line(figure), figure.each, tuple(price), upgrades, line.unit.actions, typed
    )
