# Each row of the coverage table, and its case. ties.py explains the keys.
rows:
  "1.3":
    Crew quality multiplies Threat Value:
      {case: elite-core-support, edit: {upgrades.veteran.stats.multiplier: 1}}
  "1.14":
    The formula for new infantry squads:
      {case: custom-infantry, edit: {upgrades.turtleshell.stats.armor: 2}}
    A squad wears one kind of armor: {case: custom-infantry-in-two-armors, mute: kinds of armor}
    Ten troopers carry a weapon each:
      {case: custom-infantry-with-eleven-weapons, mute: carry one each}
    The squad's leader has a standard weapon: {case: custom-infantry-all-heavy, mute: its leader}
  2.1.1:
    Morale changes the crew's multiplier:
      {case: priced-morale, edit: {upgrades.fanatical.stats.extra_multiplier: 0}}
    Priced morale needs agreement: {case: morale-not-agreed, mute: Priced morale option}
    A Morale Threshold is from 1 to 5: {case: rookies-of-low-morale, mute: Threshold would be}
    One change of morale for a unit: {case: two-morales, mute: changes its morale}
  2.2.15-18:
    Prices of wire, fascines, mines and positions:
      {case: every-field-work, edit: {upgrades.trench.cost: 0}}
    Field works need agreement: {case: field-works-not-agreed, mute: Field works option}
  "3.1":
    A custom Gear costs a third of chassis, weapons and ammo:
      {case: worked-examples-at-the-limit, edit: {weapons.LAC.stats.tv: 0}}
    A weapon's minimum Size: {case: weapon-too-big-for-chassis, mute: it needs Size}
    Ammunition is bought by the round:
      {case: worked-examples-at-the-limit, edit: {weapons.LAC.stats.ammo_tv: 0}}
  "3.3":
    The agreed Threat Value: {case: rookies-half-a-point-over, mute: over its limit}
    Suggested totals and average Threat Values: {case: elite-core-support, reference: Usual totals}
    A faction's own group types: {case: earth-group-in-a-north-force, mute: doesn't field}
    Every second group is Core:
      {case: second-group-not-core, edit: {factions.south.stats.even_groups: null}}
    Core is a third to a half of the force: {case: elite-core-support, reference: Core groups}
    Agreed scenarios may change the order:
      {case: scenario-lifts-the-order, patch: {rules.games.silcore.checks.command.SCENARIO: none}}
    One Commander and one Second in Command:
      {case: seven-in-core-and-no-second, mute: no (Commander|Second in Command) yet}
    A Veteran Commander for two or more groups:
      {case: qualified-commander-of-two-groups, mute: must be Veteran}
    The Commander is not Infantry:
      {case: earth-infantry-short-of-a-transport, mute: Infantry can't command}
    Command points are rolled, not bought: {case: elite-core-support, reference: Command Points}
  "3.4":
    "Earth groups: size and mix": {case: six-in-an-earth-group, edit: {uas.earth.stats.most: 6}}
    "Earth groups: Infantry beside Armor needs transports":
      {case: earth-infantry-short-of-a-transport, edit: {uas.earth.stats.mechanized: null}}
    "Earth groups: Veterans":
      {case: earth-groups-with-transports, edit: {upgrades.veteran.availabilities: [{ua: core}]}}
    "Earth groups: artillery strikes":
      case: earth-groups-with-transports
      edit: {upgrades.artillery-strike.stats.needs_waived_in: null}
  3.4-3.12:
    Each group type's available units: {case: jaguar-in-core, mute: can't join}
    No more strikes than the best crew's level:
      {case: three-strikes-for-qualified-crews, mute: best crew is level}
  3.4, 3.8, 3.12:
    Transports attached to Infantry: {case: a-transport-too-many, mute: one for each Infantry squad}
  3.5, 3.9:
    "Core groups: size and mix": {case: core-with-three-troopers, mute: mix for a Core group}
    "Core groups: one Veteran, or all Rookies":
      {case: veteran-among-rookies, edit: {upgrades.rookie.availabilities: [{ua: core}]}}
  3.5-3.11:
    Weapon swaps for Hunters and Jagers:
      {case: three-swaps-and-an-elite-in-core, edit: {uas.core.stats.swaps: 6}}
    Airborne groups: {case: airborne-hunters, edit: {upgrades.airborne.stats.needs: null}}
    Extra grenades: {case: rookies-half-a-point-over, blank: extra-grenades}
    Strikes need a Command Gear:
      {case: strike-without-a-command-gear, edit: {upgrades.artillery-strike.stats.needs: null}}
  3.5-3.12:
    Smoke launchers: {case: elite-group-at-every-quota, blank: smoke-launchers}
  3.6, 3.10:
    "Elite groups: size and mix": {case: elite-with-one-heavy, mute: mix for an Elite group}
    "Elite groups: Veteran, Elite and Legendary crews":
      {case: two-legends, edit: {upgrades.legendary.availabilities: [{ua: elite}]}}
  3.6-3.11:
    Air strikes, for Elite and Specialist groups:
      {case: air-strike-in-core, edit: {upgrades.air-strike.availabilities: []}}
    Orbital strikes need a Satellite Uplink:
      case: orbital-strikes-without-uplink
      edit: {upgrades.orbital-strike.stats.needs: [command-gear]}
  3.7, 3.11:
    "Specialist groups: size and mix": {case: two-specialists, mute: mix for a Specialist group}
    "Specialist groups: Veteran and Elite crews":
      {case: two-elite-specialists, edit: {upgrades.elite.availabilities: [{ua: specialist}]}}
  3.8, 3.12:
    "Support groups: size and mix": {case: three-troopers-in-support, mute: mix for a Support group}
    "Support groups: Veteran and Elite crews":
      {case: two-elite-mammoths, edit: {upgrades.elite.availabilities: [{ua: support}]}}
    Seats in a Badger or a Caiman: {case: elite-core-support, reference: Seats}
  "5.2":
    Dueling perks are for custom Gears:
      {case: trideo-on-a-stock-hunter, edit: {upgrades.trideo-link-up.stats.needs: null}}
    Acrobatic Handling is at most Maneuver + 1:
      {case: dueling-rating-too-high-and-ammo-for-a-lance, mute: a Maneuver of}
    No Acrobatic Handling at a negative Maneuver:
      {case: dueling-acrobatic-kodiak, mute: Maneuver of 0 or more}
  5.3, 5.4:
    Dueling weapons are priced like any other:
      {case: dueling-all-ten-weapons, edit: {weapons.NG.stats.tv: 0}}

cases:
  trideo-on-a-stock-hunter:
    who: north
    groups: ["core: hunter co trideo-link-up, hunter 2ic, hunter*2"]
    costs: [380, 380, 760]
    errors: [upgrade-unavailable]
  earth-group-in-a-north-force:
    who: north
    groups: ["earth: mammoth co, mammoth 2ic"]
    costs: [1500, 1500]
    errors: [composition]
  six-in-an-earth-group:
    who: earth
    groups:
      - "earth: type-6-16-battle-frame co, type-6-16-battle-frame 2ic, type-6-16-battle-frame*4"
    costs: [760, 760, 3040]
    errors: [primary-size]
  a-transport-too-many:
    who: north
    groups: ["support transport*2: mammoth co, standard-infantry 2ic"]
    costs: [428, 1500, 74]
    errors: [upgrade-limit]
  airborne-hunters:
    who: north
    groups: ["core airborne: hunter co, hunter 2ic, hunter*2"]
    costs: [0, 380, 380, 760]
    errors: [upgrade-unavailable]
  strike-without-a-command-gear:
    who: north
    groups: ["core artillery-strike: hunter co, hunter 2ic, hunter*2"]
    costs: [100, 380, 380, 760]
    errors: [upgrade-unavailable]
  air-strike-in-core:
    who: north
    groups: ["core air-strike: headhunter-chassis co, hunter 2ic, hunter*3"]
    costs: [300, 245, 380, 1140]
    errors: [upgrade-unavailable]
  elite-with-one-heavy:
    who: north
    groups: ["elite: jaguar co, jaguar 2ic, hunter"]
    costs: [628, 628, 380]
    errors: [composition]
  two-legends:
    who: north
    groups: ["elite: jaguar co legendary, jaguar 2ic legendary, jaguar"]
    costs: [3140, 3140, 628]
    errors: [upgrade-limit]
  two-specialists:
    who: north
    groups: ["specialist: cheetah co, cheetah 2ic, hunter"]
    costs: [625, 625, 380]
    errors: [composition]
  two-elite-specialists:
    who: north
    groups: ["specialist: cheetah co elite, cheetah 2ic elite, cheetah"]
    costs: [2500, 2500, 625]
    errors: [upgrade-limit]
  three-troopers-in-support:
    who: north
    groups: ["support: mammoth co, hunter 2ic, hunter*2"]
    costs: [1500, 380, 760]
    errors: [composition]
  two-elite-mammoths:
    who: north
    groups: ["support: mammoth co elite, mammoth 2ic elite"]
    costs: [6000, 6000]
    errors: [upgrade-limit]
