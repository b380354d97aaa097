"""What Schnell's catalogue may hold: types of unit, and marks."""

from rules.catalogue.errors import CatalogueError
from rules.catalogue.index import Catalogue
from rules.games.compiling import refuse_faction_rules

COMPANY_COMMANDER, CADRE_COMMANDER = "company-commander", "cadre-commander"
# A mark's tags.
NEEDS_RANK, INDEPENDENT = "needs-rank", "independent"
TYPES = ("Infantry", "Gun", "Gear", "Strider", "Tank", "Transport")


def validate(catalogue: Catalogue) -> None:
    data = catalogue.data
    refuse_faction_rules(data, "Schnell")
    for sublist in data.sublists:
        raise CatalogueError("Schnell has no sub-lists", sublist.id, "id")
    for ua in data.uas:
        raise CatalogueError("Schnell has no UAs", ua.id, "id")
    for unit in data.units:
        for key, value in unit.stats.items():
            if key != "type" or value not in TYPES:
                message = f"the only stat is `type`, one of {', '.join(TYPES)}"
                raise CatalogueError(message, unit.id, f"stats.{key}")
    for mark in data.upgrades:
        if mark.level != "model":
            raise CatalogueError("a mark goes on a model", mark.id, "level")
        if mark.cost is None or mark.cost < 0:
            raise CatalogueError("a mark costs 0 or more", mark.id, "cost")
        if mark.stats:
            raise CatalogueError("a mark has no stats", mark.id, "stats")
        if not {NEEDS_RANK, INDEPENDENT}.issuperset(mark.tags):
            raise CatalogueError(f"the tags are {NEEDS_RANK} and {INDEPENDENT}", mark.id, "tags")
