# Each row of the coverage table, and its case. ties.py explains the keys.
rows:
  "7.1":
    A leader for each Primary Unit: {case: second-group-unled, mute: needs a leader}
  "9.2":
    Drones add no actions:
      {case: six-actions-and-a-drone, edit: {upgrades.recon-drone.stats.add: {act: 1}}}
  "9.6":
    A Medic is no commander: {case: medic-as-leader, mute: is a Medic}
  "10.1":
    Models come from one faction's list: {case: wrong-ua-and-wrong-faction, mute: neither a North}
    Any force may buy fortifications:
      {case: bunker-in-support, edit: {units.generic/bunker.tags: []}}
  "10.2":
    Threat Value limit: {case: commanders-one-tv-over, mute: over its limit}
  10.2, 10.3:
    Models match their Unit's UA: {case: wrong-ua-and-wrong-faction, mute: "is GP, but"}
  10.2b:
    Standard limit of 0-2: {case: third-striking-cobra, mute: it may have 2}
    "# (any number)":
      {case: six-actions-and-a-drone, edit: {units.north/hunter.availabilities: [{ua: GP}]}}
    CMD: {case: headhunter-without-rank, mute: is for commanders in}
  "10.3":
    A Primary Unit has 3-6 actions: {case: primary-of-two-support-of-four, mute: Primary Unit has}
    A Support Unit has 1-3 actions: {case: primary-of-two-support-of-four, mute: Support Unit has}
    A Support Unit has no leader: {case: leader-in-support, mute: is in a Support Unit}
    One Force Commander: {case: two-leaders-no-force-commander, mute: Force Commander}
  "10.4":
    Veteran Units and the price of Vet: {case: veterans-priced-by-actions, blank: veteran-unit}
    Veteran upgrades need Vet: {case: veteran-upgrade-without-vet, mute: only a model with Vet}
    Weapons needs Arms; Melee Specialist a melee weapon:
      case: tank-with-neither-arms-nor-blade
      edit: {upgrades.weapons.stats.needs: null, upgrades.melee-specialist.stats.needs: null}
  10.4-10.6:
    Each upgrade once: {case: initiative-twice, mute: may buy it once}
  "10.5":
    One Executive Officer in a force: {case: two-executive-officers, mute: Executive Officers}
    One Second-in-Command in a Primary Unit: {case: two-seconds, mute: Seconds-in-Command}
    Initiative for the Force Commander:
      {case: initiative-without-rank, edit: {upgrades.initiative.stats.buyer: anyone}}
    Drones for Primary Units:
      {case: drone-in-support, edit: {upgrades.recon-drone.stats.buyer: anyone}}
  10.5, A1.1:
    One drone, or a Drone Bay's rating: {case: second-drone-without-bay, mute: buys 2 drones}
  "10.6":
    "One duelist: a Gear, alone in support": {case: duelist-not-alone, mute: must be alone}
    A duelist has no rank and nothing CMD: {case: cmd-duelist, mute: must have nothing that is only}
    A duelist buys Vet: {case: plain-duelist, edit: {upgrades.duelist.cost: 0}}
    Duelist upgrades: {case: dancer-on-no-duelist, edit: {upgrades.dancer.stats.buyer: anyone}}
    Actions and weapons that duelist upgrades need: {case: gun-as-a-sabre, mute: melee weapons}
    A duelist takes no orders or Command Point rerolls: {case: plain-duelist, reference: Duelist}
  11.3, 11.4:
    Objectives, deployment and transport space:
      {case: largest-squads, reference: Objectives and deployment}

cases:
  second-group-unled:
    who: north
    groups: ["GP: hunter co, hunter*2", "GP: hunter*3"]
    costs: [18, 18]
    errors: [group-leader]
  six-actions-and-a-drone:
    {who: north, groups: ["GP: hunter co recon-drone, hunter*5"], costs: [6, 1, 30]}
  medic-as-leader:
    who: north
    groups: ["IN: medical-badger co, badger*2"]
    costs: [3, 12]
    errors: [rank]
  bunker-in-support: {who: north, groups: ["GP: hunter co, hunter*2 | ANY: bunker"], costs: [18, 5]}
  leader-in-support:
    who: north
    groups: ["GP: hunter co, hunter*2 | GP: hunter cgl"]
    costs: [18, 6]
    errors: [rank]
  # Vet is 2 actions + 1 for each tank, and Melee Specialist 1 for each action.
  tank-with-neither-arms-nor-blade:
    who: north
    groups: ["LT veteran-unit: klemm co weapons melee-specialist, klemm"]
    costs: [44, 6, 1, 2]
    errors: [upgrade-unavailable]
  initiative-twice:
    who: north
    groups: ["GP: hunter co initiative*2, hunter*2"]
    costs: [18, 6]
    errors: [upgrade-limit]
  two-seconds: {who: north, groups: ["GP: hunter co, hunter*2 2ic"], costs: [18, 4], errors: [rank]}
  initiative-without-rank:
    who: north
    groups: ["GP: hunter co, hunter initiative, hunter"]
    costs: [18, 3]
    errors: [upgrade-unavailable]
  drone-in-support:
    who: north
    groups: ["GP: hunter co, hunter*2 | GP: hunter recon-drone"]
    costs: [18, 6, 1]
    errors: [upgrade-unavailable]
  plain-duelist:
    {who: north, groups: ["GP: hunter co, hunter*2 | SK: jaguar duelist"], costs: [18, 10, 2]}
  cmd-duelist:
    who: north
    groups: ["GP: hunter co, hunter*2 | GP: hunter duelist headhunter"]
    costs: [18, 6, 2, 1]
    errors: [duelist]
  dancer-on-no-duelist:
    who: north
    groups: ["GP: hunter co dancer, hunter*2"]
    costs: [18, 2]
    errors: [upgrade-unavailable]
  gun-as-a-sabre:
    who: north
    groups: ["GP: hunter co, hunter*2 | SK: jaguar duelist sabre@MAC"]
    costs: [18, 10, 2, 0]
    errors: [upgrade-unavailable]
