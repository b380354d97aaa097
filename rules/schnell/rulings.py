"""How the book is read, for players, and what becomes of each of its construction rules."""

from rules.game import Coverage, Ruling

RULINGS = (
    Ruling(
        "points",
        "You set the prices",
        "The book has no points values. Agree on a limit, and type what one base of each unit "
        "costs. That price includes its rank and marks. All the bases together must fit the limit.",
        "Schnell, Organization",
    ),
    Ruling(
        "company-commander",
        "One company commander",
        "The book never says that you need a company commander, but initiative, command points "
        "and morale can't be played without one. Take exactly one, of any type and in any cadre.",
        "Schnell, Company Commanders",
    ),
    Ruling(
        "cadre-commander",
        "One commander in each cadre",
        "A cadre has exactly one cadre commander. It can do without if the company commander is "
        "in it, or if it is just one independent unit. Two bases with a rank are two commanders.",
        "Schnell, Command",
    ),
    Ruling(
        "empty-cadre",
        "No empty cadres",
        "A cadre needs at least one unit. Until it has one, it isn't asked for a commander.",
        "Schnell, Organization",
    ),
    Ruling(
        "one-body",
        "A cadre has no support",
        "A cadre deploys and activates as one, so it has no separate support. Units that a file "
        "lists as support are an error, but otherwise count as members of the cadre.",
        "Schnell, Organization",
    ),
    Ruling(
        "command-units",
        "Command units are commanders",
        "Only a unit with a rank can be a command unit. The company commander is one "
        "automatically, with or without the mark.",
        "Schnell, Command Units",
    ),
    Ruling(
        "marks",
        "Marks go on single units",
        "Command Unit and Independent each go on a unit once. Put on a whole cadre, they are an "
        "error and do nothing.",
        "Schnell, Command Units; Independent Units",
    ),
    Ruling(
        "usual-sizes",
        "Usual sizes are advice",
        "The book says what cadres normally hold: 12 infantry bases, up to 5 Gears, or up to 3 "
        "Striders and Tanks. Each of the three is counted alone, and departing from it is only a "
        "warning. Guns and transports aren't counted, nor is a company commander or an "
        "independent unit that is alone in its cadre.",
        "Schnell, Organization",
    ),
    Ruling(
        "no-price",
        "A missing price counts as 0",
        "A unit without a price adds nothing to the total, and you are warned. Type 0 if it "
        "really is free.",
        "Schnell, Organization",
    ),
    Ruling(
        "air-support",
        "Air support goes in the notes",
        "Air support can be bought, but the book has no aircraft type or price. Write it in the "
        "company's notes and lower the limit by what you agree it costs.",
        "Schnell, Check for Air Support",
    ),
    Ruling(
        "battalions",
        "One list for each company",
        "For a battalion game, build each company as a list of its own.",
        "Schnell, Higher Command",
    ),
)

SOURCES = {ruling.id: ruling.source for ruling in RULINGS}

COVERAGE = (
    Coverage("Organization", "A company fits the agreed points", "enforced", "points"),
    Coverage("Organization", "Players price their own units", "ruling", "no-price"),
    Coverage("Organization", "A cadre is a group of units", "enforced", "empty-cadre"),
    Coverage("Organization", "A cadre acts as one body", "enforced", "one-body"),
    Coverage("Organization", "Normally 4 squads of 3 infantry", "ruling", "usual-sizes"),
    Coverage("Organization", "Normally 1-5 Gears", "ruling", "usual-sizes"),
    Coverage("Organization", "Normally 1-3 Striders or Tanks", "ruling", "usual-sizes"),
    Coverage("Unit Types", "Each unit is of one of six types", "enforced"),
    Coverage("Command", "Each cadre has a commander", "enforced", "cadre-commander"),
    Coverage("Command Units", "Command units are commanders", "enforced", "command-units"),
    Coverage("Command Units", "A mark goes on a unit, once", "enforced", "marks"),
    Coverage("Company Commanders", "One company commander", "enforced", "company-commander"),
    Coverage("Company Commanders", "Promotion during play", "play note"),
    Coverage("Higher Command", "Battalions", "ruling", "battalions"),
    Coverage("Command Points", "Command points from leadership", "play note"),
    Coverage("Check for Air Support", "Buying air support", "ruling", "air-support"),
    Coverage("Independent Units", "Independent units need no cadre", "enforced", "cadre-commander"),
    Coverage("Mixed Cadres", "A cadre may mix unit types", "play note"),
    Coverage("Company Fighting Strength", "A cadre may be all transports", "play note"),
)
