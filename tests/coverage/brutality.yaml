# Each row of the coverage table, and its case. ties.py explains the keys.
rows:
  "4.1":
    Players buy units in turns: {case: exactly-100-cv, reference: Buying units}
  "4.2":
    CV limit: {case: holo-copy-tips-it-over, mute: over its limit}
  5.1.7, 5.1.8:
    Advice on how many Medics and Engineers to take:
      {case: exactly-100-cv, reference: Medics and Engineers}
  5.1.8, 5.1.12:
    Autoguns and the Hardsuit Pilot come free:
      {case: medium-tank-two-weapons, reference: Autoguns and Hardsuit Pilots}
  5.1.12:
    "Lock and Load: two weapons":
      {case: medium-tank-two-weapons, edit: {units.generic/medium-tank.stats.weapon_slots: null}}
  5.1.13:
    "Combat Expert: one more add-on on an AR":
      {case: combat-expert, edit: {units.generic/medium-veteran.stats.extra_add_on: null}}
  "5.2":
    One weapon for each unit: {case: heavy-tank-two-weapons, mute: 2 weapons; it may carry 1}
    No weapon heavier than its unit: {case: too-heavy-and-not-counted, mute: too heavy}
  5.2.1:
    "Gunslinger: any unit may buy any pistol":
      {case: heavy-pistol-on-a-light-unit, edit: {upgrades.hpistol.tags: [weapon]}}
    "Gunslinger: two pistols are one weapon":
      {case: rifle-and-two-pistols, mute: counting two pistols as one}
  5.2-5.5:
    Purchases belong to units: {case: grenade-for-the-squad, mute: only a unit can have it}
  "5.3":
    One grenade for each unit: {case: two-grenades-and-a-stray-scope, mute: 2 grenades}
  "5.4":
    2, 4 or 6 pieces of equipment: {case: three-pieces-on-a-light-unit, mute: has room for 2}
    Engineers one more, Operatives one fewer:
      case: light-operative-two-pieces
      edit: {units.generic/light-operative.stats.equipment_slots: null}
    One of each piece: {case: same-equipment-twice, mute: it may have one}
    One visor, built in or bought: {case: both-visors, mute: visor}
    Combat Coordinators in twos:
      {case: visor-on-heavy-ranger-and-three-coordinators, mute: in pairs}
    Secret equipment stays off the list:
      {case: holo-copy-as-others-see-it, edit: {upgrades.holo-copy.tags: [equipment]}}
  "5.5":
    Add-ons go on a weapon: {case: two-grenades-and-a-stray-scope, mute: to put it on}
    1, 2 or 3 add-ons; pistols one fewer: {case: add-on-on-light-pistol, mute: there is room for}
    One of each add-on on a weapon:
      {case: scope-twice-and-underslung-two-weights-down, mute: a weapon takes one}
    Underslung GL/SG: {case: scope-twice-and-underslung-two-weights-down, mute: one weight lighter}

cases:
  combat-expert:
    who: generic
    groups: ["-: medium-veteran mar scope@mar bipod@mar bayonet@mar"]
    costs: [11, 5, 1, 1, 1]
  heavy-pistol-on-a-light-unit: {who: generic, groups: ["-: light-recon hpistol"], costs: [6, 5]}
  grenade-for-the-squad:
    who: generic
    groups: ["- frag-grenade: light-recon"]
    costs: [2, 6]
    errors: [upgrade-unavailable]
  three-pieces-on-a-light-unit:
    who: generic
    groups: ["-: light-recon cyberarm coldsuit blast-vest"]
    costs: [6, 1, 2, 2]
    errors: [upgrade-limit]
  holo-copy-as-others-see-it:
    {who: generic, groups: ["-: light-recon holo-copy"], costs: [6], public: true}
