# Each row of the coverage table, and its case. ties.py explains the keys.
rows:
  Beta Rules A.2.0:
    The TV limit: {case: one-over-the-limit, mute: over its limit}
    The size of a Primary Unit: {case: primary-of-three-actions, mute: Primary Unit has}
    The size of a Support Unit: {case: support-too-large, mute: Support Unit has}
    Generic upgrades in support: {case: drone-in-support, mute: takes no generic upgrades}
  Beta Rules 5.1:
    Sharing a UA: {case: wrong-ua, mute: isn't listed for}
    Prices that aren't printed:
      case: typed-price
      given: {units.north/hunter.cost: null}
      edit: {units.north/hunter.cost: 0}
  Beta Rules 5.2:
    How many of one model: {case: limit-counts-over-lines, mute: may have 2}
    Support-only models: {case: su-unit-in-primary, mute: may only be in a Support Unit}
    Commander-only models: {case: cmd-in-this-ua-only, mute: only for a commander}
  Beta Rules 15.0:
    Leaders and the CO: {case: no-co, mute: has no CO}
  Beta Rules A.2.2:
    The XO and the 2iC: {case: second-xo, mute: 2 XOs}
    Repeated and misplaced upgrades: {case: same-upgrade-twice, mute: may have it once}
    Drones: {case: three-models-with-drones, mute: no Drone Bay}
    Grenades and explosives: {case: heavy-grenades-in-two-squads, mute: may have heavy grenades}
    Anti-air: {case: anti-air-on-an-aa-weapon, mute: doesn't fit the}
    Buying Veteran: {case: veteran-upgrade-without-vet, mute: Only a veteran}
    Light Grenades: {case: duelist, blank: light-grenades, shows: LHG}
    Medium Grenades: {case: grenades-and-explosives, blank: medium-grenades, shows: MHG}
    Heavy Grenades: {case: grenades-and-explosives, blank: heavy-grenades, shows: HHG}
    Light Explosives: {case: grenades-and-explosives, blank: light-explosives, shows: LSE}
    Medium Explosives: {case: explosives-and-a-drone, blank: medium-explosives, shows: MSE}
    Heavy Explosives: {case: grenades-and-explosives, blank: heavy-explosives, shows: HSE}
    Recon Drone: {case: book-example-corrected, blank: recon-drone, shows: Recon Drone}
    Grenade Drone: {case: explosives-and-a-drone, blank: grenade-drone, shows: Grenade Drone}
    Charge Drone: {case: two-drones-in-each-squad, blank: charge-drone, shows: Charge Drone}
    Hunter-Killer Drone:
      {case: two-drones-in-each-squad, blank: hunter-killer-drone, shows: Hunter-Killer Drone}
    Anti-Air: {case: anti-air-on-two-models, blank: anti-air}
    Veteran Unit: {case: two-declared-veteran-units, mute: are veteran}
    Veteran: {case: veteran-grels-pay-for-two-actions, blank: veteran}
  Beta Rules A.2.5:
    Which factions' models: {case: another-factions-unit, mute: force can't take}
    Sub-lists and allies: {case: poc-allies-not-on-offer, mute: allies are}
  Beta Rules 5.3:
    Upgrades in the faction tables: {case: upgrade-outside-its-family, mute: It goes only on}
  Beta Rules 17.6:
    Generic aircraft: {case: aircraft-in-two-supports, mute: may have generic aircraft}
  Beta Rules 18.3:
    Fortifications: {case: fortification-on-a-strike-squad, mute: Fortifications may support only}
  Beta Rules 5.5:
    The veteran unit: {case: two-veteran-squads, mute: one veteran unit}
    Veterans in support: {case: support-buys-veteran, mute: has bought Veteran}
    Elite forces: {case: elite-force-with-a-green-model, mute: all must be}
  Beta Rules A.2.4:
    Duelists: {case: duelist-with-company, mute: must be the only model}
    Duelist: {case: duelist, blank: duelist, shows: Duelist}
    Lead by example: {case: duelist, edit: {upgrades.duelist.stats.notes.Lead by example: null}}
    Lone wolf: {case: duelist, edit: {upgrades.duelist.stats.notes.Lone wolf: null}}
    Duelist Action: {case: duelist, blank: duelist-action}
    Duelist Reach: {case: duelist-with-reach-and-link, blank: duelist-reach, shows: "Reach:1"}
    Duelist Shield: {case: duelist, blank: duelist-shield, shows: Shield}
    Duelist Link: {case: duelist-with-reach-and-link, blank: duelist-link, shows: Link}
  Beta Rules A.3:
    APCs count as one action: {case: grel-battalion, edit: {units.cef/hpc-64.stats.traits: []}}
  Beta Rules A.2.3:
    Armored Jacket: {case: every-veteran-upgrade, blank: armored-jacket, shows: Armored Jacket}
    Ace Gunner: {case: every-veteran-upgrade, blank: ace-gunner, shows: Ace Gunner}
    EW Specialist: {case: every-veteran-upgrade, blank: ew-specialist, shows: EW Specialist}
    Combat Focus: {case: every-veteran-upgrade, blank: combat-focus, shows: Combat Focus}
    Melee Specialist: {case: every-veteran-upgrade, blank: melee-specialist, shows: Brawler}
    Rugged Weapons: {case: every-veteran-upgrade, blank: rugged-weapons, shows: "Rugged:Weapons"}
    Rugged Movement: {case: every-veteran-upgrade, blank: rugged-movement, shows: "Rugged:Movement"}
    Rugged Sensors: {case: every-veteran-upgrade, blank: rugged-sensors, shows: "Rugged:Sensors"}
    Blast Resistance: {case: every-veteran-upgrade, blank: blast-resistance, shows: "Resist:Blast"}
    Fire Resistance: {case: every-veteran-upgrade, blank: fire-resistance, shows: "Resist:Fire"}
    Corrosion Resistance:
      {case: every-veteran-upgrade, blank: corrosion-resistance, shows: "Resist:Corrosion"}
  Every force:
    Air support: {case: aircraft-in-two-supports}
    Anti-air: {case: anti-air-on-three-models}
    Armigers in a unit: {case: utopia-three-armigers}
    Black Talon group: {case: talon-group-in-a-north-force}
    Black Talon reach: {case: talon-reach}
    Commanding Officer: {case: four-hunters, shows: "Command:+1D6"}
    Fortified positions: {case: fortification-on-a-strike-squad}
    Grenades and explosives: {case: grenades-without-arms}
    N-KIDUs take no drones: {case: n-kidu-with-a-drone}
    Ranks: {case: typical}
    Recon Hun's drones: {case: recon-hun-with-a-drone}
    Utopia Apes: {case: apes-in-an-eden-force}
  "North: Northern Guard":
    Attached infantry: {case: ng-infantry-and-equipped-support}
    Combined arms specialists: {case: ng-gears-support-gears}
    Well equipped: {case: ng-infantry-and-equipped-support}
  "North: Western Frontier Protectorate":
    Family ties: {case: wfp-family-ties}
    Older equipment: {case: wfp-jaguars-in-primary}
    Stripped down: {case: wfp-family-ties}
  "North: United Mercantile Federation":
    Organization: {case: umf-cheetahs-in-primary}
    Prospectors: {case: umf-discounts}
    Sensor jamming: {case: umf-cheetah-in-support, shows: SJ}
    The best money can buy: {case: umf-discounts}
  "North: Northern Lights Confederacy":
    Fighting staff: {case: nlc-staffs-and-monks}
    Warrior monks: {case: nlc-staffs-and-monks}
  "South: Southern Republican Army":
    Leaders: {case: sra-jagers, shows: "Command:+2D6"}
    Specialized training: {case: sra-changes-nothing}
  "South: MILICIA":
    Combined arms specialists: {case: milicia-gears-support-gears}
    Conscripts: {case: milicia-conscripts}
    Second line: {case: milicia-is-never-elite}
  "South: Mekong Dominion":
    Allies: {case: mk-police-state}
    Family connections: {case: mk-co-squad-not-veteran}
    Police state: {case: mk-police-state}
  "South: Eastern Sun Emirates":
    Allies: {case: ese-allies-in-a-southern-squad}
    Basilisk: {case: ese-appointees}
    Political appointees: {case: ese-lone-2ic-is-free}
  "Peace River: Peace River Defense Force":
    Air superiority: {case: prdf-changes-nothing}
    Steadfast: {case: prdf-changes-nothing}
  "Peace River: Peace Officer Corps":
    Allies: {case: poc-allies-not-on-offer}
    Greyhound commanders: {case: poc-greyhound-and-police}
    Police state: {case: poc-greyhound-and-police}
  "Peace River: Home Guard Security Forces":
    High tech: {case: hgsf-one-fusilade}
    Second line: {case: hgsf-is-never-elite}
    Secure zone: {case: hgsf-secure-zone}
  "Peace River: Combined Task Force":
    Best of the best: {case: ctf-is-elite}
    Elite force: {case: ctf-general-purpose-squad}
    Sensor jamming: {case: ctf-is-elite, shows: SJ}
  "Peace River: Protectorate Sponsored Badlands Militia":
    Allies: {case: psbm-with-southern-allies}
    Family ties: {case: psbm-commanders-differ}
  "NuCoal: Humanist Alliance Peace Force":
    Allies: {case: hapf-mixes-south-and-nucoal}
    Mixed units: {case: hapf-mixes-south-and-nucoal}
    Team play: {case: hapf-one-action-in-primary}
    Walk or fly: {case: hapf-ground-vehicles-in-primary}
  "NuCoal: Port Arthur Korps":
    Allies from North and South: {case: pak-allies}
    Allies from the CEF: {case: pak-allies}
    Commander: {case: pak-co-in-a-hover-gear}
  "NuCoal: Lance Point":
    Allies: {case: lp-southern-tanks}
    Pathfinders: {case: lp-southern-tanks}
  "NuCoal: Fort Neil":
    Licensed fabrication: {case: fn-licences-and-test-pilots}
    Test pilots: {case: fn-licences-and-test-pilots}
  "NuCoal: Prince Gable":
    Allies: {case: pg-uplink-and-north}
    Satellite specialists: {case: pg-uplink-and-north}
  "NuCoal: Erech and Nineveh":
    Allies: {case: en-ally-holds-the-co}
    High octane: {case: en-chasseurs, shows: 7" W}
  "NuCoal: Khayr Ad-Din":
    Duelist commanders: {case: kada-duelists}
    Duelist support units: {case: kada-duelists}
  "NuCoal: Temple Heights":
    Jannite GRELs: {case: th-sandriders-and-jannites}
    Sand riders: {case: th-too-few-sandriders}
  Leagueless:
    Allies: {case: leagueless-mix}
    Army selection: {case: leagueless-unmarked-twice}
    Defective equipment: {case: leagueless-mix}
    Family ties: {case: leagueless-mix}
    No Black Talons: {case: talon-group-in-a-leagueless-force}
    Pathfinders: {case: leagueless-mix}
  Black Talon:
    Colonial support: {case: black-talon-force}
    Elite army: {case: black-talon-force}
  CEF:
    Colonial support: {case: cef-with-caprice-support}
    Invaders: {case: colony-fortifies-any-primary}
    No Black Talons: {case: talon-group-in-a-cef-force}
  "CEF: Hover Tank Battalion":
    Air defense: {case: hover-tank-free-anti-air}
    Commander: {case: hover-tank-co-on-foot}
    Organization: {case: hover-tank-in-support}
  "CEF: GREL Infantry Battalion":
    Built to be the best: {case: grel-battalion}
    Commander: {case: grel-co-on-foot}
    Organization: {case: grel-tanks-in-primary}
  Caprice:
    Colonial support: {case: talon-group-beside-cef}
    Invaders: {case: caprice-fortifies-a-recon-squad}
  Utopia:
    Apes in support: {case: utopia-n-kidus-and-apes}
    Armiger commander: {case: utopia-n-kidu-co}
    Colonial support: {case: utopia-n-kidus-and-apes}
    Invaders: {case: utopia-fortifies-a-recon-squad}
    N-KIDU clusters: {case: utopia-n-kidus-and-apes}
    N-KIDU units: {case: utopia-n-kidus-and-apes}
    N-KIDU with Armigers: {case: utopia-n-kidus-and-apes}
  Eden:
    Colonial support: {case: colonies-support-each-other}
    Invaders: {case: eden-fortifies-an-assault-squad}

cases:
  four-hunters:
    who: north
    groups: ["GP: hunter co, hunter*3"]
    costs: [24]
  explosives-and-a-drone:
    who: north
    groups: ["GP medium-explosives: hunter co grenade-drone, hunter*3"]
    costs: [4, 24, 1]
  two-declared-veteran-units:
    who: north
    groups: ["GP veteran-unit: hunter co, hunter*3", "GP veteran-unit: hunter cgl, hunter*3"]
    costs: [24, 24]
    errors: [veteran]
  every-veteran-upgrade:
    who: north
    groups:
      - >-
        GP veteran-unit: hunter co veteran armored-jacket ace-gunner ew-specialist combat-focus
        melee-specialist rugged-weapons rugged-movement rugged-sensors blast-resistance
        fire-resistance corrosion-resistance, hunter*3
    costs: [24, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1]
  duelist-with-reach-and-link:
    who: north
    groups: ["GP: hunter co, hunter*3 | SK: jaguar veteran duelist duelist-reach duelist-link"]
    costs: [24, 10, 2, 0, 0, 1]
  anti-air-on-three-models:
    who: north
    groups: ["GP: hunter co, hunter*3 anti-air"]
    costs: [24, 3]
    errors: [upgrade-limit]
  talon-reach:
    who: black-talon
    groups: ["PI: dark-jaguar co talon-reach, dark-jaguar, eagle"]
    costs: [32, 1, 16]
  n-kidu-with-a-drone:
    who: utopia
    groups: ["RC: recce-armiger co, recon-n-kidu recon-drone, recon-n-kidu*2"]
    costs: [12, 6, 1]
    errors: [upgrade-unavailable]
  recon-hun-with-a-drone:
    who: south
    groups: ["LT: hun co, recon-hun recon-drone"]
    costs: [20, 18, 1]
    errors: [upgrade-limit]
  umf-cheetah-in-support:
    who: north/umf
    groups: ["GP: hunter co, hunter*3 | RC: cheetah"]
    costs: [24, 9]
  sra-jagers:
    who: south/sra
    groups: ["GP: jager co, jager*3"]
    costs: [24]
  milicia-gears-support-gears:
    who: south/milicia
    groups: ["GP: jager co, jager*3 | GP: jager"]
    costs: [24, 6]
    errors: [faction-rule]
  hgsf-is-never-elite:
    who: peace-river/hgsf
    options: {elite: true}
    groups: ["LS: fusilade-coyote co veteran, fusilade-coyote veteran"]
    costs: [44, 8]
    errors: [veteran]
  hapf-ground-vehicles-in-primary:
    who: nucoal/hapf
    groups: ["HT: voltigeur co, voltigeur"]
    costs: [56]
    errors: [faction-rule]
  en-chasseurs:
    who: nucoal/en
    groups: ["GP: chasseur co, chasseur*3"]
    costs: [24]
  talon-group-in-a-leagueless-force:
    who: leagueless
    groups:
      - "GP: north/hunter co ace-gunner, north/hunter*3"
      - "PI: black-talon/dark-jaguar cgl ace-gunner, black-talon/dark-jaguar, black-talon/eagle"
    costs: [24, 1, 32, 1, 16]
    errors: [unit-unavailable]
  talon-group-in-a-cef-force:
    who: cef
    groups:
      - "IN: grel co, grel*3"
      - "PI: black-talon/dark-jaguar cgl, black-talon/dark-jaguar, black-talon/eagle"
    costs: [24, 32, 16]
    errors: [unit-unavailable]
  cef-with-caprice-support:
    who: cef
    groups: ["IN: grel co, grel*3 | RC: caprice/bashan"]
    costs: [24, 11]
  hover-tank-co-on-foot:
    who: cef/hover-tank
    groups: ["IN: grel co, grel*3"]
    costs: [24]
    errors: [faction-rule]
  grel-tanks-in-primary:
    who: cef/grel
    groups: ["RC: hc-3a co, hc-3a*3", "MT: mht-68 cgl, mht-68"]
    costs: [36, 56]
    errors: [faction-rule]
  caprice-fortifies-a-recon-squad:
    who: caprice
    groups: ["RC: bashan co, bashan*3 | RC: bunker"]
    costs: [44, 5]
  utopia-fortifies-a-recon-squad:
    who: utopia
    groups: ["RC: recce-armiger co, recon-n-kidu*3 | RC: bunker"]
    costs: [12, 6, 5]
  eden-fortifies-an-assault-squad:
    who: eden
    groups: ["AL: constable-golem co, constable-golem*3 | AL: bunker"]
    costs: [12, 5]
  typed-price:
    who: north
    groups:
      - primary:
          ua: GP
          models: [{unit: hunter, rank: co, cost: 9}, {unit: hunter, count: 3, cost: 8}]
    costs: [9, 24]
