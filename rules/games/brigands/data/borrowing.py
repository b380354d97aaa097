"""The part of the Blitz Beta catalogue that Brigands uses."""

from msgspec.structs import replace

from rules.catalogue.records import CatalogueData

# Every catalogue of Brigands explains these itself. `adapting` replaces Beta's other traits.
OWN_TRAITS = frozenset({"Vet", "Duelist", "Init", "Field Armor", "Snap", "Auto"})


def borrow(beta: CatalogueData) -> CatalogueData:
    """The model tables, without Beta's own rules, upgrades or sub-lists. A faction with no table,
    like the Leagueless, is nothing but rules, so it goes too.
    """
    upgrades = tuple(u for u in beta.upgrades if u.faction and u.level == "model")
    stocked = {purchase.faction for purchase in (*beta.units, *upgrades)}
    return CatalogueData(
        factions=tuple(replace(f, rules={}) for f in beta.factions if f.id in stocked),
        uas=beta.uas,
        units=beta.units,
        upgrades=upgrades,
        weapons=beta.weapons,
        traits=tuple(trait for trait in beta.traits if trait.id not in OWN_TRAITS),
    )
