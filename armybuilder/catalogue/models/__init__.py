from armybuilder.catalogue.models.draft import (
    AvailabilityRow,
    Faction,
    Row,
    Sublist,
    Trait,
    Ua,
    Unit,
    UnitAvailability,
    Upgrade,
    UpgradeAvailability,
    Weapon,
)
from armybuilder.catalogue.models.history import Conflict, Head, Publication, Shipment, Snapshot

__all__ = [
    "AvailabilityRow",
    "Conflict",
    "Faction",
    "Head",
    "Publication",
    "Row",
    "Shipment",
    "Snapshot",
    "Sublist",
    "Trait",
    "Ua",
    "Unit",
    "UnitAvailability",
    "Upgrade",
    "UpgradeAvailability",
    "Weapon",
]
