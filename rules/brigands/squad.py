"""A squad with its models worked out."""

from rules.brigands.library import Library
from rules.brigands.model import Model
from rules.force import Bought, Squad
from rules.points import Points
from rules.records import Unit

SIZES = {"primary": (3, 6), "support": (1, 3)}
_ROLE_NAMES = {"primary": "Primary Unit", "support": "Support Unit"}


class Fielded:
    def __init__(self, squad: Squad, group_label: str, faction: str, library: Library) -> None:
        self.squad, self.faction, self.library = squad, faction, library
        self.label = f"{group_label}'s {_ROLE_NAMES[squad.role]}"
        self.primary = squad.role == "primary"
        self.absent = not (self.primary or squad.lines)
        self.veteran = [b for b in squad.upgrades if b.upgrade.id in library.vet_prices]
        terms = min((bought.upgrade.id for bought in self.veteran), default="")
        vet_price = library.vet_prices.get(terms)
        self.models = [Model(line, squad, vet_price, library) for line in squad.lines]
        self.actions = sum([model.actions * model.line.count for model in self.models])
        self.paid = [(bought, self._price(bought)) for bought in squad.upgrades]
        self.cost: Points = sum([model.each * model.line.count for model in self.models]) + sum(
            [cost for _, cost in self.paid]
        )

    def may_field(self, unit: Unit) -> bool:
        return unit.faction == self.faction or self.library.chassis[unit.id].fortification

    def ranked(self, *ranks: str) -> list[Model]:
        return [model for model in self.models if model.line.rank in ranks]

    def _price(self, bought: Bought) -> Points:
        if self.absent or bought.upgrade.level != "squad":
            return 0
        return (bought.upgrade.cost or 0) * bought.count


def heads(models: list[Model]) -> int:
    return sum([model.line.count for model in models])
