"""An infantry squad of the player's own design, priced trooper by trooper (1.14)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal

from msgspec import Struct

from rules.catalogue.points import Points, tidy
from rules.document.parts import Bought
from rules.document.report import PricePart
from rules.games.silcore.data.catalogue import CompiledCatalogue
from rules.games.silcore.data.schema import UnitStats

# By crew level. A lower one leaves the unit's own Stamina.
_TRAINED_STAMINA = {3: 4, 4: 4, 5: 5}
_CENTS = Decimal("0.01")


class Design(Struct, frozen=True):
    stamina: int
    armor: int
    encumbrance: int
    # How many troopers carry each weapon, by its code. The unit's own weapon comes first.
    carriers: dict[str, int]

    @property
    def damage_points(self) -> int:
        return self.stamina + self.armor


def design(
    tables: CompiledCatalogue, unit: UnitStats, upgrades: Iterable[Bought] = (), level: int = 0
) -> Design:
    """Each weapon bought replaces one trooper's own. Of several armors, the best applies."""
    bought: Counter[str] = Counter()
    armors = []
    for entry in upgrades:
        stats = tables.upgrades[entry.upgrade.id]
        if stats.kind == "body-armor":
            armors.append((stats.armor, stats.encumbrance))
        elif stats.kind == "trooper-weapon" and stats.adds:
            bought[stats.adds.code] += entry.count
    armor, encumbrance = max(armors, default=(unit.armor or 0, int(unit.encumbrance or 0)))
    unchanged = Counter({unit.weapons[0].code: max(0, (unit.troopers or 0) - bought.total())})
    stamina = max(int(unit.stamina or 0), _TRAINED_STAMINA.get(level, 0))
    trained = level in _TRAINED_STAMINA
    return Design(stamina, armor, 0 if trained else encumbrance, dict(unchanged + bought))


def price(tables: CompiledCatalogue, squad: Design) -> int:
    return round(sum(_troopers(tables, squad, code) for code in squad.carriers))


def worth(tables: CompiledCatalogue, unit: UnitStats, squad: Design, part: Bought) -> int:
    """About what one part adds to the squad's price, to show beside it."""
    stats, own = tables.upgrades[part.upgrade.id], _root(tables, unit.weapons[0].code)
    if stats.adds:
        return round(part.count * squad.damage_points * (_root(tables, stats.adds.code) - own))
    return round((unit.troopers or 0) * (stats.armor - (unit.armor or 0)) * own)


def price_parts(tables: CompiledCatalogue, squad: Design) -> Iterator[PricePart]:
    total: Points = 0
    for code, count in squad.carriers.items():
        step = f"{count} × {code}: {squad.damage_points} damage points × √{tables.damage_of(code)}"
        cost = tidy(_troopers(tables, squad, code).quantize(_CENTS))
        total = tidy(total + cost)
        yield PricePart(step, cost)
    whole = price(tables, squad)
    if whole != total:
        yield PricePart(f"{total}, rounded to {whole}", tidy(whole - total))


def _troopers(tables: CompiledCatalogue, squad: Design, code: str) -> Decimal:
    return squad.carriers[code] * squad.damage_points * _root(tables, code)


def _root(tables: CompiledCatalogue, code: str) -> Decimal:
    return Decimal(tables.damage_of(code) or 0).sqrt()
