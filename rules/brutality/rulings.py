"""How the book is read, for players, and what becomes of each of its construction rules."""

from rules.findings import Faults
from rules.game import Coverage, Ruling

RULINGS = (
    Ruling(
        "cost",
        "Everything is paid for",
        "A Squad's CV is the sum of its units and all that they carry, even things they may not "
        "have. It must fit the limit, usually 100. Beyond that, any number and mix of units is "
        "legal, armed or not, and there is no leader.",
        "Brutality 4.2",
    ),
    Ruling(
        "weight",
        "Weapon weight",
        "A unit carries weapons of its own weight or lighter, and any pistol.",
        "Brutality 5.2, 5.2.1",
    ),
    Ruling(
        "weapons",
        "One weapon each",
        "A unit carries one weapon. The Medium Tank carries two, which may be the same.",
        "Brutality 5.2, 5.1.12",
    ),
    Ruling(
        "pistols",
        "Pistols count in pairs",
        "Each pair of pistols, matching or not, is one weapon, and a pistol left over is free of "
        "the limit. So you can have a rifle and a pistol, or three pistols, but not a rifle and "
        "two pistols.",
        "Brutality 5.2.1",
    ),
    Ruling(
        "grenades",
        "One grenade each",
        "A unit carries one grenade at most. It needs no equipment slot.",
        "Brutality 5.3",
    ),
    Ruling(
        "equipment",
        "Equipment slots",
        "Light, Medium and Heavy units have 2, 4 and 6 slots. Engineers have one more and "
        "Operatives one fewer. Every piece fills a slot, even a free or secret one, and a unit "
        "can't have the same piece twice.",
        "Brutality 5.4",
    ),
    Ruling(
        "visors",
        "One visor",
        "A unit has one visor at most. The Heavy Tactical and Heavy Ranger come with theirs, so "
        "they can't buy one.",
        "Brutality 5.4",
    ),
    Ruling(
        "coordinators",
        "Combat Coordinators come in pairs",
        "The printed 2 CV buys one Coordinator, and the Squad must have an even number of them.",
        "Brutality 5.4",
    ),
    Ruling(
        "add-on-host",
        "An add-on needs a weapon",
        "Each add-on is fitted to a named weapon that the same unit has.",
        "Brutality 5.5",
    ),
    Ruling(
        "add-on-slots",
        "Add-on slots",
        "Light, Medium and Heavy weapons take 1, 2 and 3 different add-ons, whoever carries them. "
        "Pistols take one fewer, and a Medium Veteran's AR one more.",
        "Brutality 5.5, 5.1.13",
    ),
    Ruling(
        "underslung",
        "Underslung weapons",
        "A GL, Shotgun or Auto-Shotgun can be mounted under a weapon exactly one weight heavier, "
        "other than a pistol. You pay just its own CV, and the limits on a unit's weapons ignore "
        "it. It fills one add-on slot of its host, which can mount only one. It has add-on slots "
        "of its own, so an underslung M.GL could even mount an L.GL.",
        "Brutality 5.5",
    ),
    Ruling(
        "twins",
        "Identical weapons share their add-ons",
        "If a unit has two of the same weapon, carried or underslung, you don't say which has "
        "what: together they have twice the slots, and can take each add-on twice. The same goes "
        "for three or more.",
        "Brutality 5.5",
    ),
    Ruling(
        "units-buy",
        "Only units buy things",
        "Nothing can be bought for the Squad as a whole. If a file does so, that is an error, "
        "and the item is paid for once.",
        "Brutality 5.2-5.5",
    ),
    Ruling(
        "forbidden-items",
        "A forbidden item fills no slot",
        "Something that a unit may not have is reported once, and isn't also counted against its "
        "limits. Add-ons on a forbidden weapon are still checked in the usual way.",
        "Brutality 5.2-5.5",
    ),
    Ruling(
        "secrets",
        "Secret equipment",
        "The book has you pay for one piece of equipment without telling your opponent. Prices "
        "are public, so even the true total would give it away. Only the owner sees the whole "
        "list; everyone else sees it, and its costs and slots, as if the secret piece weren't "
        "there. The verdict is always the true one, but gives no details if only a secret breaks "
        "a rule. Names and notes are shown as typed, so keep secrets out of them.",
        "Brutality 5.4",
    ),
)

_SOURCES = {ruling.id: ruling.source for ruling in RULINGS}

COVERAGE = (
    Coverage("4.1", "Players buy units in turns", "play note"),
    Coverage("4.2", "CV limit", "enforced", "cost"),
    Coverage("5.1", "Any number and mix of units", "ruling", "cost"),
    Coverage("5.1.7, 5.1.8", "Advice on how many Medics and Engineers to take", "play note"),
    Coverage("5.1.8, 5.1.12", "Autoguns and the Hardsuit Pilot come free", "play note"),
    Coverage("5.1.12", "Lock and Load: two weapons", "enforced", "weapons"),
    Coverage("5.1.13", "Combat Expert: one more add-on on an AR", "enforced", "add-on-slots"),
    Coverage("5.2", "One weapon for each unit", "enforced", "weapons"),
    Coverage("5.2", "No weapon heavier than its unit", "enforced", "weight"),
    Coverage("5.2.1", "Gunslinger: any unit may buy any pistol", "enforced", "weight"),
    Coverage("5.2.1", "Gunslinger: two pistols are one weapon", "enforced", "pistols"),
    Coverage("5.2-5.5", "Purchases belong to units", "enforced", "units-buy"),
    Coverage("5.2-5.5", "Forbidden items and limits", "ruling", "forbidden-items"),
    Coverage("5.3", "One grenade for each unit", "enforced", "grenades"),
    Coverage("5.4", "2, 4 or 6 pieces of equipment", "enforced", "equipment"),
    Coverage("5.4", "Engineers one more, Operatives one fewer", "enforced", "equipment"),
    Coverage("5.4", "One of each piece", "enforced", "equipment"),
    Coverage("5.4", "One visor, built in or bought", "enforced", "visors"),
    Coverage("5.4", "Combat Coordinators in twos", "enforced", "coordinators"),
    Coverage("5.4", "Secret equipment stays off the list", "enforced", "secrets"),
    Coverage("5.5", "Add-ons go on a weapon", "enforced", "add-on-host"),
    Coverage("5.5", "1, 2 or 3 add-ons; pistols one fewer", "enforced", "add-on-slots"),
    Coverage("5.5", "One of each add-on on a weapon", "enforced", "add-on-slots"),
    Coverage("5.5", "Add-ons on identical weapons", "ruling", "twins"),
    Coverage("5.5", "Underslung GL/SG", "enforced", "underslung"),
)

fault = Faults(_SOURCES)
