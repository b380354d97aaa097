"""What a newcomer to Melee scale is told."""

from rules.catalogue.game import Guide, Term

_TERMS = (
    Term("TV", "Threat Value", "What a figure costs with its kit. It is not Tactical scale's TV."),
    Term("Band", "Band", "One player's figures. Each is set up and activated by itself."),
    Term("BOD", "Body", "Strength and agility. 0 is average, and it adds to close combat rolls."),
    Term("AWR", "Awareness", "Wits and senses. 0 is average, and it adds to most shooting rolls."),
    Term("SPI", "Spirit", "Will and presence. 0 is average, and it keeps the wounded conscious."),
    Term("MD", "Melee Damage", "The DM of its bare hands, which melee weapons add to: 3 + BOD."),
    Term(
        "DT",
        "Damage Thresholds",
        "The damage needed for a Light wound, a Heavy wound and an Overkill. Armor is included.",
    ),
    Term(
        "Shock",
        "System Shock",
        "Its wound boxes: 5 + SPI. Each one filled is −1 to its actions and its Move.",
    ),
    Term("Move", "Movement", "Its Jog, Run and Sprint, in MU. Jog starts at 4 + BOD."),
    Term("MU", "Movement Unit", "An inch on the table, which stands for 2 meters."),
    Term("Armor", "Armor", "Worn, natural and Duraskin together. It is already part of DT."),
    Term(
        "Enc",
        "Encumbrance",
        "The penalty to all its tests for what it wears, after 1 is ignored for each point of BOD.",
    ),
    Term("ACC", "Accuracy", "Added to attack rolls with this weapon."),
    Term(
        "DM",
        "Damage Multiplier",
        "Multiplied by the MoS to give the damage. A grenade's second is for its outer area.",
    ),
    Term("MoS", "Margin of Success", "How far a roll beat the opposing roll or its threshold."),
    Term(
        "Range",
        "Base Range",
        "Short range, in MU. Medium, long and extreme each double it. Throw is 3 + BOD.",
    ),
    Term("Reach", "Reach", "MU added to the 1 MU within which a figure fights in close combat."),
    Term(
        "RoF",
        "Rate of Fire",
        "Added to attack rolls against figures, or used to spread fire over several.",
    ),
    Term("Ammo", "Ammunition", "Shots in one load. Reloading takes an action."),
    Term("Area", "Area", "A grenade's inner blast area, then any outer one."),
)

GUIDE = Guide(
    terms=_TERMS,
    factions={"generic": "Soldiers, lawmen, GRELs and beasts, or characters of your own making."},
)
