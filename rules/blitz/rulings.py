"""How the book's unclear passages are read, in players' words."""

from rules.game import Ruling

# For a rule in the catalogue that names no ruling of its own.
AS_WRITTEN = "B50"


def _ruling(number: int, title: str, section: str, text: str) -> Ruling:
    return Ruling(f"B{number}", title, " ".join(text.split()), f"Beta Rules {section}")


# The rules of every force, which the code enforces.
GENERAL = (
    _ruling(1, "The TV limit", "A.2.0", """
        Everything on the list is paid for, whether or not it is allowed, and the total may not
        pass the limit. The book expects games of 100 to 500 TV; another size earns only a
        warning."""),
    _ruling(2, "The size of a Primary Unit", "A.2.0", """
        A Primary Unit adds up to 4, 5 or 6 actions. An action bought as an upgrade counts; a
        drone doesn't. CEF infantry, the HHT-90 and fortifications without actions count as 1, and
        the Outpost as 3. An empty Primary Unit is too small, and isn't also asked for a
        leader."""),
    _ruling(3, "The size of a Support Unit", "A.2.0", """
        Halve the actions that the Primary Unit really has and round up: that is the most its
        Support Unit may have. A Support Unit with no models doesn't exist, so it can't hold
        upgrades."""),
    _ruling(4, "Sharing a UA", "5.1", """
        A unit names one UA, and every model in it must have that UA. A model that doesn't is
        reported for that alone: no limit of that UA is held against it or its table
        upgrades."""),
    _ruling(5, "How many of one model", "5.2", """
        Each variant has a limit of its own, counted within one unit, and an upgraded model still
        counts as its variant. With no mark, a Primary Unit takes 2 and a Support Unit 1. A mark of
        0-X allows X in a Primary Unit and one fewer in support. 0+ and a bare CMD set no number.
        SU allows any number in support, except that the Verder stops at 1. No printed model is
        compulsory; if the catalogue marks one 1+, it is owed by units of its faction."""),
    _ruling(6, "Support-only models", "5.2", """
        A model marked SU can't be in a Primary Unit at all, so its number there is beside the
        point."""),
    _ruling(7, "Commander-only models", "5.2", """
        A model or table upgrade marked CMD in its unit's UA must be on a CO, CGL, XO or 2iC. The
        mark applies in that UA only. A Support Unit has no commanders, so it can't use one."""),
    _ruling(8, "Leaders and the CO", "15.0", """
        Each Primary Unit is led by one model: a CGL, or the CO. The Primary Units have one CO
        between them. Until there is a CO, rules about the CO wait."""),
    _ruling(9, "The XO and the 2iC", "A.2.2", """
        A force may have one XO, at 3 TV, and each Primary Unit one 2iC, at 2 TV. No model in a
        Support Unit holds a rank (15.1), and neither does a Medic (18.7). A commander is a model
        with any of the four ranks."""),
    _ruling(10, "Which factions' models", "A.2.5", """
        A force takes its own faction's models, the generic ones, and whatever its rules add. One
        unit doesn't mix factions unless a rule says so; generic models go with anyone."""),
    _ruling(11, "Upgrades in the faction tables", "5.3", """
        Such an upgrade goes on the stock model and the variants listed with it, in a unit whose
        UA the upgrade lists. Its marks limit how many models in the unit have it, just as a
        model's do; a dash or a bare CMD sets no number. The Thunderhammer Bastion also opens IN
        (0-1) to its model, and the Special Forces Skirmisher SF (unmarked). There the upgrade's
        limit replaces the model's; in the model's own UAs it has none."""),
    _ruling(12, "Repeated and misplaced upgrades", "A.2.2", """
        Drones aside, a model or unit takes an upgrade once. It can't take another sub-list's
        upgrade, and upgrades for models and for units aren't interchangeable. An upgrade that
        isn't allowed still costs its price, but it changes no stat, gives no discount and uses up
        no allowance."""),
    _ruling(13, "Generic upgrades in support", "A.2.0", """
        A Support Unit and its models can't buy grenades, explosives, drones, anti-air or a
        sub-list's generic upgrades. Veteran upgrades don't count as generic."""),
    _ruling(14, "Drones", "A.2.2", """
        A model printed with a Drone Bay may fill it, even in support. Besides those, two models
        in a unit may take one drone each. The Recon Hun comes with its bay full."""),
    _ruling(15, "Grenades and explosives", "A.2.2", """
        One price covers the unit, which needs at least one model with the Arms trait; infantry
        lack it. A unit picks one size of grenade and one of explosive. Only one unit in the force
        carries heavy grenades, and only one heavy explosives."""),
    _ruling(16, "Anti-air", "A.2.2", """
        Up to two models in a unit may each convert one autocannon, rotary cannon, anti-tank
        missile or laser cannon that isn't AA yet. If the list names no weapon, the first that
        qualifies is converted, once table upgrades have swapped theirs."""),
    _ruling(17, "Generic aircraft", "17.6", """
        The generic fighter, fighter-bomber and bomber may appear in one Primary Unit and one
        Support Unit of a force, and no more."""),
    _ruling(18, "Fortifications", "18.3", """
        Fortifications go in a Support Unit of any UA (or of ANY, if it holds nothing else), one of
        each kind, with no upgrades. That unit's Primary Unit must be GP, FS or IN. CEF, Caprice,
        Utopia and Eden may attach them to any Primary Unit, but only once in the force."""),
    _ruling(19, "The veteran unit", "5.5", """
        A unit is veteran if it is declared so or holds a veteran model, printed or bought, and a
        force has one such unit. A model whose UA is marked Vet needs one. Duelists, Family ties
        and Test pilots let a model be a veteran on its own account, leaving its unit ordinary;
        but if the unit has to be veteran and can be, that model makes it so."""),
    _ruling(20, "Buying Veteran", "A.2.2", """
        Veteran costs 2 TV for each action on the model's final stat line, so a GREL pays 4. A
        printed veteran can't buy it. Only veterans buy veteran upgrades, in support too. Combat
        Focus has no price in the book, and is charged 2 TV like those around it."""),
    _ruling(21, "Veterans in support", "5.5", """
        A Support Unit can't be declared veteran, and its models buy Veteran only on their own
        account. One made up wholly of printed veterans is the force's veteran unit. Printed
        veterans don't share a Support Unit with other models."""),
    _ruling(22, "Elite forces", "5.5", """
        Every model of an elite force is a veteran, so any unit may be one, support included. It
        has no fortifications. Black Talon and Combined Task Force lists are always elite."""),
    _ruling(23, "Duelists", "A.2.4", """
        A force may have one duelist: a veteran Gear with no rank, alone in a Support Unit, within
        that unit's usual limits. It never uses up the veteran unit, and it and its unit may buy
        generic upgrades. Duelist upgrades are for it alone, and it picks the shield or the link,
        not both. Reach and Link go on a melee weapon, if it has one."""),
    _ruling(49, "APCs count as one action", "A.3", """
        A model with the APC trait, printed or from an upgrade, fills 1 action of its unit
        whatever its ACT. Prices by the action, and rules about a model's own actions, still use
        its ACT."""),
    _ruling(50, "Sub-lists and allies", "A.2.5", """
        A force uses one sub-list of its own faction, and its rules bind allied units too. Allied
        units may be primary or support and may hold the CO. Where there is a choice of allies,
        the force names one or has none; where there is no choice, naming one changes nothing. A
        model's type is the first word of its Type, and a family such as "Jaguars" is every model
        of that faction with the word in its name."""),
    _ruling(51, "Prices that aren't printed", "5.1", """
        A model that the catalogue has no price for costs what the player types, and an upgrade
        with no price costs nothing. Both earn a warning, so that an opponent knows."""),
)  # fmt: skip

PARTICULAR = (
    _ruling(24, "Family ties", "A.2.5", """
        In WFP, PSBM and Leagueless forces there must be a veteran upgrade that every commander
        has, even if there is only one commander. Each gets 1 TV off one veteran upgrade, and may
        have that one without being a veteran. A commander may also buy Veteran on its own
        account."""),
    _ruling(25, "Combined arms", "A.2.5", """
        In Northern Guard and MILICIA forces, a type of model found in a group's Primary Unit may
        not also be in its Support Unit."""),
    _ruling(26, "Northern Guard", "A.2.5", """
        Infantry help a GP or FS unit reach its minimum, and are ignored for its maximum. However
        large that makes a Primary Unit, its support stops at 3 actions. Support Units may buy
        generic upgrades and become veteran as Primary Units do."""),
    _ruling(27, "Western Frontier Protectorate", "A.2.5", """
        No Jaguar, Cheetah, Grizzly, Kodiak or Scimitar of any variant joins a Primary Unit.
        Stripped Down is a free generic upgrade for a model."""),
    _ruling(28, "United Mercantile Federation", "A.2.5", """
        The CO's most expensive veteran upgrade is free, and the CO needn't be a veteran to have
        it. The book's "CMC" is read as CMD: a model that is CMD in its unit, or has a table
        upgrade that is, saves 1 TV in all. Any walker may buy Prospectors. Cheetahs stay out of
        Primary Units. Tigers may join GP and FS units and the Weasel SK, at the unmarked limit,
        and a commander's Sabertooth follows its Tiger into FS."""),
    _ruling(29, "Northern Lights Confederacy", "A.2.5", """
        A Fighting Staff is for commanders: free to an XO or 2iC, 1 TV to a CO or CGL. Warrior
        Monks is a generic upgrade that costs a GP, SK or FS unit 1 TV in all."""),
    _ruling(30, "Conscripts and second-line forces", "A.2.5", """
        Any MILICIA model but a generic one may be a conscript, saving 2 TV for each printed
        action, down to a price of 1. A conscript is never a veteran. MILICIA and HGSF forces
        can't be elite; one that says it is gets checked as elite all the same."""),
    _ruling(31, "Mekong Dominion", "A.2.5", """
        The CO's unit must be veteran. One MP Primary Unit may be veteran on top of the usual one
        and pays 1 TV a model for Veteran; it may be the CO's, and if several qualify the one that
        saves most is taken. Every MP unit gets grenades and explosives at half price. North, Peace
        River or NuCoal may supply GP, SK, FS and RC units."""),
    _ruling(32, "Eastern Sun Emirates", "A.2.5", """
        Every Primary Unit may have an XO and a 2iC, and doesn't pay for the more expensive of
        those it has. Basilisk is free to any South model. North, Peace River or NuCoal may supply
        GP, SK, FS and RC units."""),
    _ruling(33, "Peace Officer Corps", "A.2.5", """
        A unit of any UA and any faction may have one Greyhound as a commander. One Peace River GP,
        SK or FS unit may be Military Police for free, and pays half for grenades and explosives.
        North or South may supply GP, SK, FS and RC units."""),
    _ruling(34, "Home Guard Security Forces", "A.2.5", """
        Each unit, support too, needs two actions of Fusilade or Pillium models, unless all its
        models are generic. A tenth of the TV limit, rounded down, goes free on
        fortifications."""),
    _ruling(35, "CTF, PSBM, SRA and PRDF", "A.2.5", """
        The Combined Task Force has no GP or AR units. North or South may supply the PSBM with GP,
        SK, FS and RC units. SRA and PRDF forces are built like any other of their faction."""),
    _ruling(36, "Humanist Alliance Peace Force", "A.2.5", """
        Each model of a Primary Unit has an ACT of 2 or more, and none is a Vehicle with ground
        movement. South and NuCoal models may share a unit. An all-South unit must be GP, SK, FS or
        RC; in other UAs South models need a NuCoal model beside them."""),
    _ruling(37, "Port Arthur Korps", "A.2.5", """
        The CO's type is Vehicle (Hover). North and South both supply GP, SK, FS and RC units. The
        CEF supplies LT, MT, IN and CV units, and HC-3As for one RC unit. The book's LT-71 and
        MT-72 are the LHT-71 and MHT-72, which serve only in a veteran unit."""),
    _ruling(38, "Lance Point, and Erech and Nineveh", "A.2.5", """
        South supplies Lance Point with GP, SK, FS, RC, LT and HT units. North or South may supply
        Erech and Nineveh with GP, SK, FS and RC units."""),
    _ruling(39, "Fort Neil", "A.2.5", """
        Ferrets and Sidewinders are treated as NuCoal models; Wildcats are in NuCoal's table
        already. One test pilot in each unit, support too, may buy Veteran on its own account."""),
    _ruling(40, "Prince Gable", "A.2.5", """
        Only North supplies allied GP, SK, FS and RC units: the heading says North, and the mention
        of South is taken for a slip. A commander may buy a Satellite Uplink unless it has SatUp
        already, printed or from a table upgrade."""),
    _ruling(41, "Khayr Ad-Din", "A.2.5", """
        Commanders may buy duelist upgrades as they are, and stay in their units; giving one the
        Duelist status changes nothing. There may be any number of lone duelists. Those may come
        from North, South or Peace River too, and one of them may be a Strider."""),
    _ruling(42, "Temple Heights", "A.2.5", """
        Any number of NuCoal Gears printed with one action may buy a second as Jannite GRELs. SR
        and EK units make up at least half of the Primary Units. A veteran SR unit may hold any
        number of En Koreshi."""),
    _ruling(43, "Leagueless", "A.2.5", """
        A North, South, Peace River or NuCoal model is available, in any of its UAs, if one of them
        is GP, SK, FS, RC, LT, ST or HT, and the four factions may share a unit. These models are
        limited to 0-1 unless marked 0+ or SU. CMD and Vet marks still apply, and upgrades keep
        their own limits."""),
    _ruling(44, "Black Talons", "A.2.5", """
        Every Talon is a veteran and may buy Talon Reach. A force that is not elite, CEF or
        Leagueless may have one combat group of nothing but Talons. That group is its veteran unit,
        and the force then has no CEF model."""),
    _ruling(45, "The colonies", "A.2.5", """
        CEF, Caprice, Utopia and Eden lend each other Support Units. A Black Talon force may borrow
        from the last three, but never from the CEF."""),
    _ruling(46, "Hover Tank Battalion", "A.2.5", """
        The CO is a Vehicle with LT, MT or HT among its UAs, and no Support Unit is LT, MT or HT.
        Each Primary Unit gets one anti-air upgrade free."""),
    _ruling(47, "GREL Infantry Battalion", "A.2.5", """
        The CO rides an HC-3A or an HPC-64 of any variant, and no Primary Unit is LT, MT or HT."""),
    _ruling(48, "Utopia", "A.2.5", """
        A Utopian CO is an Armiger, and a Utopian Primary Unit of nothing but N-KIDUs (the EMT
        Commando Drone included) may reach 8 actions. In any force, a unit holds at most two
        Armigers and N-KIDUs take no drones. Eden's Utopia Apes are only for a Utopia force's
        Support Units, which may have any number."""),
)  # fmt: skip

RULINGS = tuple(sorted(GENERAL + PARTICULAR, key=lambda ruling: int(ruling.id[1:])))
RULING_IDS = frozenset(ruling.id for ruling in RULINGS)
