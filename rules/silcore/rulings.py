"""How the book is read, for players, and what becomes of each of its construction rules."""

from rules.game import Coverage, Ruling
from rules.silcore.tables import BOOK

_LISTS = f"{BOOK} 3.4-3.12"

RULINGS = (
    Ruling(
        "limit",
        "The limit counts crews",
        "The book suggests its totals for Qualified crews. Here the limit that you set is the "
        "most you may spend after crew multipliers, and half a point over is over.",
        f"{BOOK} 3.3",
    ),
    Ruling(
        "cost",
        "What a crew multiplies",
        "Add a unit's own upgrades to its price, then multiply by its crew. Halves aren't "
        "rounded. Strikes and transports belong to the group, so no crew multiplies them. A "
        "southern transport costs what the army list asks, 214, though the Caiman's card says 190.",
        f"{BOOK} 1.3, 3.4-3.12",
    ),
    Ruling(
        "order",
        "Every second group is Core",
        "For North and South, groups 2, 4, 6 and so on must be Core, and an empty group still "
        "takes up its number. The Core lists ask instead for one Core group for each other group; "
        "the numbered order is the one applied. Earth has no such rule, and an agreed scenario "
        "lifts it.",
        f"{BOOK} 3.3, 3.5, 3.9",
    ),
    Ruling(
        "mix",
        "Size and mix of a group",
        "A vehicle or an infantry squad is one unit, and an attached transport is none. A Gear "
        "listed under two classes, like the Jaguar, takes one place in the mix, the one that suits "
        "you. In an Earth group with Armor, every Infantry squad needs a transport of its own.",
        _LISTS,
    ),
    Ruling(
        "units",
        "Who may join a group",
        "A unit serves only its own faction, and only in the group types whose lists name it. A "
        "variant of an APC may go wherever the APC may, and a chassis wherever its namesake may. "
        "Seven chassis appear in no list: you can design on them, but no group takes them.",
        _LISTS,
    ),
    Ruling(
        "names",
        "Unit names are inferred",
        "The scan of the book kept the datacards' figures but not their titles. Each card here "
        "was named from its faction, Size, weapons and perks, and cards in doubt were left out. "
        "A unit's page says how it was named and what the scan lost.",
        f"{BOOK}, Tactical Scale datacards",
    ),
    Ruling(
        "typed",
        "Units that you price yourself",
        "For a listed unit with no card here, take the blank unit of its class and type its name "
        "and its Qualified TV. Until you do, it counts as 0 and earns a warning. If such a Gear is "
        "Airdroppable or has a Satellite Uplink, tick that perk; it is free, being in the price.",
        _LISTS,
    ),
    Ruling(
        "crew",
        "Crew quality",
        "Crews start Qualified. A Core group may promote one to Veteran, or make every one a "
        "Rookie, but not both. Any other group may have all the Veterans it likes. On top of "
        "those, an Elite group may have two Elite crews and one Legendary, and a Specialist or "
        "Support group one Elite.",
        f"{BOOK} 1.3, 3.4-3.12",
    ),
    Ruling(
        "offers",
        "Which upgrades are on offer",
        "A group may buy only the options printed for its type. Weapon swaps are for the stock "
        "Hunter and Jager. A Gear that could be a Command Gear can call strikes, whichever place "
        "it takes in the mix, and Earth needs none. A chassis can't mount a weapon that asks for "
        "a larger Size, or carry ammunition for a weapon that it lacks or that uses none.",
        f"{BOOK} 3.1, 3.4-3.12",
    ),
    Ruling(
        "counts",
        "How many of an upgrade",
        "A unit has one crew quality and at most one weapon swap; given two crews, it pays for "
        "the better. Two units in a group may swap, or three in an Elite group. Strikes of all "
        "kinds together may not outnumber the level of the group's best crew, from 1 for Rookie to "
        "5 for Legendary. Transports may not outnumber Infantry squads. A chassis may repeat "
        "weapons and ammunition; everything else is bought once.",
        _LISTS,
    ),
    Ruling(
        "custom",
        "Custom Gears",
        "Each grenade is bought as a weapon, and Chassis Reinforcement costs the chassis's Size. "
        "A design need not match the card of the same name: the Jaguar's weapons on its chassis "
        "come to 451, against 628 on the card. A chassis's catalogue price is what it costs "
        "unarmed. If that price is changed from a third of the subtotal, every design on the "
        "chassis changes by the same amount, shown as its own step in the sum.",
        f"{BOOK} 3.1",
    ),
    Ruling(
        "command",
        "Commander and Second in Command",
        "A force has one of each, on different units. The Commander is never Infantry, and needs "
        "a Veteran crew or better once the force has two groups. The book only says that he "
        "should have a Command Gear where his group allows one, so going without is a warning.",
        f"{BOOK} 3.3",
    ),
    Ruling(
        "shape",
        "What a group is",
        "A group is a single squad, of a type that its faction fields. A group of another "
        "faction's type is priced, but its units and upgrades aren't checked until the type is "
        "put right. A support squad, as other games have, is priced and counts for nothing else.",
        f"{BOOK} 3.3",
    ),
    Ruling(
        "one-fault",
        "One message for one fault",
        "A group's mix is judged once its size is right and all its units may be there, and the "
        "Commander once there is exactly one. An upgrade that isn't on offer is still paid for "
        "and still works, but isn't held against any quota too. One that can't work where it is, "
        "such as a strike on a single unit or a chosen weapon on a stock Gear, is free.",
    ),
)

COVERAGE = (
    Coverage("1.3", "Crew quality multiplies Threat Value", "enforced", "cost"),
    Coverage("1.14", "The formula for new infantry squads", "ruling", "typed"),
    Coverage("2.1.1", "Optional prices for morale, which no army list offers", "play note"),
    Coverage("2.2.15-18", "Optional field works, which no army list offers", "play note"),
    Coverage(
        "3.1", "A custom Gear costs a third of chassis, weapons and ammo", "enforced", "custom"
    ),
    Coverage("3.1", "A weapon's minimum Size", "enforced", "offers"),
    Coverage("3.1", "Ammunition is bought by the round", "enforced", "offers"),
    Coverage("3.1", "Chassis that are in no army list", "ruling", "units"),
    Coverage("3.3", "The agreed Threat Value", "enforced", "limit"),
    Coverage("3.3", "Suggested totals and average Threat Values", "play note"),
    Coverage("3.3", "A faction's own group types", "enforced", "shape"),
    Coverage("3.3", "Every second group is Core", "enforced", "order"),
    Coverage("3.3", "Core is a third to a half of the force", "play note"),
    Coverage("3.3", "Agreed scenarios may change the order", "enforced", "order"),
    Coverage("3.3", "One Commander and one Second in Command", "enforced", "command"),
    Coverage("3.3", "A Veteran Commander for two or more groups", "enforced", "command"),
    Coverage("3.3", "The Commander is not Infantry", "enforced", "command"),
    Coverage("3.3", "The Commander should be in a Command Gear", "ruling", "command"),
    Coverage("3.3", "Command points are rolled, not bought", "play note"),
    Coverage("3.4", "Earth groups: size and mix", "enforced", "mix"),
    Coverage("3.4", "Earth groups: Infantry beside Armor needs transports", "enforced", "mix"),
    Coverage("3.4", "Earth groups: Veterans", "enforced", "crew"),
    Coverage("3.4", "Earth groups: artillery strikes", "enforced", "offers"),
    Coverage("3.4-3.12", "Each group type's available units", "enforced", "units"),
    Coverage("3.4-3.12", "Listed units whose cards can't be identified", "ruling", "typed"),
    Coverage("3.4-3.12", "No more strikes than the best crew's level", "enforced", "counts"),
    Coverage("3.4, 3.8, 3.12", "Transports attached to Infantry", "enforced", "counts"),
    Coverage("3.5, 3.9", "Core groups: size and mix", "enforced", "mix"),
    Coverage("3.5, 3.9", "Core groups: one for each other group", "ruling", "order"),
    Coverage("3.5, 3.9", "Core groups: one Veteran, or all Rookies", "enforced", "crew"),
    Coverage("3.5-3.11", "Weapon swaps for Hunters and Jagers", "enforced", "counts"),
    Coverage("3.5-3.11", "Airborne groups", "enforced", "offers"),
    Coverage("3.5-3.11", "Extra grenades", "enforced", "offers"),
    Coverage("3.5-3.11", "Strikes need a Command Gear", "enforced", "offers"),
    Coverage("3.5-3.12", "Smoke launchers", "enforced", "offers"),
    Coverage("3.6, 3.10", "Elite groups: size and mix", "enforced", "mix"),
    Coverage("3.6, 3.10", "Elite groups: Veteran, Elite and Legendary crews", "enforced", "crew"),
    Coverage("3.6-3.11", "Air strikes, for Elite and Specialist groups", "enforced", "offers"),
    Coverage("3.6-3.11", "Orbital strikes need a Satellite Uplink", "enforced", "offers"),
    Coverage("3.7, 3.11", "Specialist groups: size and mix", "enforced", "mix"),
    Coverage("3.7, 3.11", "Specialist groups: Veteran and Elite crews", "enforced", "crew"),
    Coverage("3.8, 3.12", "Support groups: size and mix", "enforced", "mix"),
    Coverage("3.8, 3.12", "Support groups: Veteran and Elite crews", "enforced", "crew"),
    Coverage("3.8, 3.12", "Seats in a Badger or a Caiman", "play note"),
)
