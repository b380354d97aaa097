"""A squad with its models worked out."""

from rules.catalogue.points import Points
from rules.catalogue.records import Unit
from rules.checking.wording import ROLE_NAMES
from rules.document.parts import Bought, Squad
from rules.games.brigands.data.catalogue import CompiledCatalogue
from rules.games.brigands.fielding.model import Model

# The most of one unit that a squad may hold, unless its mark says any number.
STANDARD_LIMIT = 2
SIZES = {"primary": (3, 6), "support": (1, 3)}


class Fielded:
    def __init__(
        self, squad: Squad, group_label: str, faction: str, library: CompiledCatalogue
    ) -> None:
        self.squad, self.faction, self.library = squad, faction, library
        self.label = f"{group_label}'s {ROLE_NAMES[squad.role]}"
        self.primary = squad.role == "primary"
        self.absent = not (self.primary or squad.lines)
        self.veteran = [b for b in squad.upgrades if b.upgrade.id in library.vet_prices]
        terms = min((bought.upgrade.id for bought in self.veteran), default="")
        vet_price = library.vet_prices.get(terms)
        self.models = [Model(line, squad, vet_price, library) for line in squad.lines]
        self.actions = sum([model.actions * model.line.count for model in self.models])
        self.paid = [(bought, self._price(bought)) for bought in squad.upgrades]
        self.cost: Points = sum([model.each * model.line.count for model in self.models])
        self.cost += sum([cost for _, cost in self.paid])
        self.notables = [model for model in self.models if model.line.rank or model.duelist]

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
