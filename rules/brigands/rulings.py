"""How the book is read, for players, and what becomes of each of its construction rules."""

from rules.findings import Faults
from rules.game import Coverage, Ruling

RULINGS = (
    Ruling(
        "beta-models",
        "Beta models at Beta TV",
        "Brigands has no model list, so it uses the Blitz Beta tables: their nine factions, units, "
        "faction upgrades, TV, UAs and traits. Beta's rules don't come with them. Sub-lists, "
        "allies and the Leagueless were left for a later version of Brigands, so there are none. "
        "Beta keeps Eden's Utopia Apes for allies; here you may buy it, with a warning.",
        "Brigands 10.1",
    ),
    Ruling(
        "cost",
        "Everything is paid for",
        "The total TV must fit the limit. Models, ranks and upgrades are paid for even where they "
        "aren't allowed, except a model's upgrade put on a whole Unit or the other way round. A "
        "price for each action uses the printed ACT, plus the one from Advanced Control Systems.",
        "Brigands 10.2",
    ),
    Ruling(
        "size",
        "Unit sizes",
        "A Primary Unit has 3 to 6 actions and a Support Unit 1 to 3, however small its Primary. "
        "Models count as in the Beta tables, so a GREL is one action. Advanced Control Systems "
        "adds one and drones add none. An empty Support Unit is ignored.",
        "Brigands 10.3",
    ),
    Ruling(
        "faction",
        "Your faction and fortifications",
        "A force takes its own faction's models and any fortifications. Beta's generic aircraft "
        "aren't part of Brigands. A model from elsewhere isn't also checked for its UA or limits.",
        "Brigands 10.1",
    ),
    Ruling(
        "ua",
        "One UA for each Unit",
        "Every model needs its Unit's UA, printed or given by a faction upgrade. Fortifications "
        "fit any. A model without the UA isn't also checked against that UA's limits.",
        "Brigands 10.3",
    ),
    Ruling(
        "copies",
        "Two of a kind",
        "Where Beta prints 0+, take as many as you like. Every other mark, or none, means up to "
        "two of that model in a Primary or Support Unit, upgraded or not. So nothing is "
        "support-only, and the numbers beside faction upgrades don't matter.",
        "Brigands 10.2b",
    ),
    Ruling(
        "cmd",
        "CMD needs a rank",
        "A model or faction upgrade marked CMD in its Unit's UA is for commanders. Any rank will "
        "do, XO and 2iC included.",
        "Brigands 7.1, 10.2b",
    ),
    Ruling(
        "leaders",
        "Leaders",
        "Each Primary Unit has one leader. In exactly one of them it is the Force Commander, and "
        "in the rest a Combat Group Leader. Both ranks are free.",
        "Brigands 7.1, 10.3",
    ),
    Ruling(
        "ranks",
        "XO and 2iC",
        "A force may have one XO, for 3 TV, and each Primary Unit one 2iC, for 2 TV. Medics and "
        "models in Support Units hold no rank at all.",
        "Brigands 9.6, 10.3, 10.5",
    ),
    Ruling(
        "veterans",
        "The price of Vet",
        "Any Primary Unit can be a Veteran Unit; a Support Unit can't. Each of its models that "
        "lacks Vet pays its actions + 1 TV. The flat 2 TV in 10.5 is taken as the price for one "
        "action. A duelist pays only to be a duelist, and Black Talons all have Vet already.",
        "Brigands 10.4",
    ),
    Ruling(
        "duelist",
        "The duelist",
        "A force may have one duelist: a Gear, hover Gears included, alone in a Support Unit, "
        "with no rank and nothing marked CMD for that UA. It pays 2 TV for Vet unless its unit "
        "has it. One that breaks these rules can still buy duelist upgrades.",
        "Brigands 10.6",
    ),
    Ruling(
        "who-may-buy",
        "Who may buy what",
        "Initiative is for the Force Commander, drones for Primary Units and the duelist, veteran "
        "upgrades for any model with Vet, and duelist upgrades for the duelist. A faction upgrade "
        "keeps to its own models and UAs. An upgrade that isn't allowed does nothing and counts "
        "against no limit. Buying a trait that the model already has is allowed.",
        "Brigands 10.4-10.6",
    ),
    Ruling(
        "needs",
        "What upgrades need",
        "Weapons needs Arms on a model that isn't Infantry, and Advanced Control Systems a "
        "printed ACT of 1. Melee weapons are the CW, VB, SG and SE. Snap weapons are those that "
        "Beta marks Arm or FT, the Defender's MMG, and all of an Ace Gunner's. Tools of the Trade "
        "swaps its weapon first, so other upgrades can go on the new one. If you name no weapon, "
        "any that fits is used; for Weapons that is the LHG.",
        "Brigands 10.4, 10.6",
    ),
    Ruling(
        "how-often",
        "Once each",
        "Each upgrade is bought once, so Weapons gives the LHG or the LPZ but not both. A model "
        "has one drone, or as many as its Drone Bay holds, alike or not; the Recon Hun's bay is "
        "already full. A repeat is paid for and does nothing, but Vet is only ever paid for once.",
        "Brigands 10.4-10.6",
    ),
)

SOURCES = {ruling.id: ruling.source for ruling in RULINGS}

COVERAGE = (
    Coverage("7.1", "A leader for each Primary Unit", "enforced", "leaders"),
    Coverage("9.2", "Drones add no actions", "enforced", "size"),
    Coverage("9.6", "A Medic is no commander", "enforced", "ranks"),
    Coverage("10.1", "Models come from one faction's list", "enforced", "faction"),
    Coverage("10.1", "Any force may buy fortifications", "enforced", "faction"),
    Coverage("10.1", "Model lists, sub-lists and the Leagueless", "ruling", "beta-models"),
    Coverage("10.2", "Threat Value limit", "enforced", "cost"),
    Coverage("10.2, 10.3", "Models match their Unit's UA", "enforced", "ua"),
    Coverage("10.2b", "Standard limit of 0-2", "enforced", "copies"),
    Coverage("10.2b", "# (any number)", "enforced", "copies"),
    Coverage("10.2b", "CMD", "enforced", "cmd"),
    Coverage("10.3", "A Primary Unit has 3-6 actions", "enforced", "size"),
    Coverage("10.3", "A Support Unit has 1-3 actions", "enforced", "size"),
    Coverage("10.3", "A Support Unit has no leader", "enforced", "ranks"),
    Coverage("10.3", "One Force Commander", "enforced", "leaders"),
    Coverage("10.4", "Veteran Units and the price of Vet", "enforced", "veterans"),
    Coverage("10.4", "Veteran upgrades need Vet", "enforced", "who-may-buy"),
    Coverage("10.4", "Weapons needs Arms; Melee Specialist a melee weapon", "enforced", "needs"),
    Coverage("10.4-10.6", "Each upgrade once", "enforced", "how-often"),
    Coverage("10.5", "One Executive Officer in a force", "enforced", "ranks"),
    Coverage("10.5", "One Second-in-Command in a Primary Unit", "enforced", "ranks"),
    Coverage("10.5", "Initiative for the Force Commander", "enforced", "who-may-buy"),
    Coverage("10.5", "Vet for a flat 2 TV", "ruling", "veterans"),
    Coverage("10.5", "Drones for Primary Units", "enforced", "who-may-buy"),
    Coverage("10.5, A1.1", "One drone, or a Drone Bay's rating", "enforced", "how-often"),
    Coverage("10.6", "One duelist: a Gear, alone in support", "enforced", "duelist"),
    Coverage("10.6", "A duelist has no rank and nothing CMD", "enforced", "duelist"),
    Coverage("10.6", "A duelist buys Vet", "enforced", "duelist"),
    Coverage("10.6", "Duelist upgrades", "enforced", "who-may-buy"),
    Coverage("10.6", "Actions and weapons that duelist upgrades need", "enforced", "needs"),
    Coverage("10.6", "A duelist takes no orders or Command Point rerolls", "play note"),
    Coverage("11.3, 11.4", "Objectives, deployment and transport space", "play note"),
    Coverage("A1.1", "Conscript and Duelist traits, which no unit has", "ruling", "beta-models"),
)

fault = Faults(SOURCES)
