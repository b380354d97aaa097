# Each row of the coverage table, and its case. ties.py explains the keys.
rows:
  6.1.1:
    The agreed Threat Value: {case: fleet-earth-sample-half-a-point-over, mute: over its limit}
    Experience multiplies Threat Value:
      {case: fleet-every-ratio-just-met, edit: {upgrades.veteran.stats.multiplier: 1}}
    A unit has a single Skill level:
      {case: fleet-third-khan-and-two-experiences, mute: one level of experience}
  6.1.2:
    One commander: {case: fleet-agreed-lifts-only-the-organization, mute: units as Commander}
    One second-in-command: {case: fleet-fifth-tornado-and-no-second, mute: no Second in Command}
    Stands act in squadrons of two or more:
      {case: fleet-lone-khan-and-a-lone-stand, mute: just one stand}
  6.1.4:
    Command Points are rolled, not bought: {case: fleet-northern-sample, reference: Command Points}
  "6.3":
    Each faction's own units, and no landships for Earth: {case: caesars-for-earth, mute: belongs to}
  6.3.1:
    One Typhoon for every 6 escorts:
      case: fleet-typhoon-with-five-escorts-and-no-carrier
      edit: {units.north/typhoon.stats.escorts_each: 5}
    One Vortex for every 3 escorts:
      {case: vortex-with-two-escorts, edit: {units.north/vortex.stats.escorts_each: 2}}
    Up to 4 Tornados:
      {case: fleet-fifth-tornado-and-no-second, edit: {units.north/tornado.stats.most: 5}}
    Up to 6 Storms: {case: seven-storms, edit: {units.north/storm.stats.most: 7}}
  6.3.2:
    One Empereur for every 6 escorts:
      {case: empereur-with-five-escorts, edit: {units.south/empereur.stats.escorts_each: 5}}
    One Khan, and one more for every 2 escorts:
      {case: fleet-third-khan-and-two-experiences, edit: {units.south/khan.stats.unescorted: 2}}
    Up to 4 Caesars: {case: five-caesars, edit: {units.south/caesar.stats.most: 5}}
    Up to 6 Alexanders:
      case: fleet-seventh-alexander-with-an-empereur-as-carrier
      edit: {units.south/alexander.stats.most: 7}
    Players may agree on another organization:
      case: fleet-agreed-lifts-only-the-organization
      patch: {rules.games.silcore_fleet.checks.organization.AGREED: none}
  "6.4":
    Northern air stands need a Vortex:
      case: fleet-typhoon-with-five-escorts-and-no-carrier
      edit: {factions.north.stats.needs_carrier: null}
  "6.5":
    Southern air stands need a carrier:
      {case: southern-air-with-no-carrier, edit: {factions.south.stats.needs_carrier: null}}
  6.4-6.6:
    Suggested starting fleets: {case: fleet-southern-sample, reference: Starting fleets}

cases:
  caesars-for-earth:
    who: earth
    groups: ["-: south/caesar co, south/caesar 2ic"]
    costs: [1607, 1607]
    errors: [unit-unavailable]
  vortex-with-two-escorts:
    who: north
    groups: ["-: vortex co, tornado 2ic, storm"]
    costs: [0, 0, 0]
    errors: [composition]
  seven-storms:
    who: north
    groups: ["-: storm co, storm 2ic, storm*5"]
    costs: [0, 0, 0]
    errors: [composition]
  empereur-with-five-escorts:
    who: south
    groups: ["-: empereur co, caesar 2ic, alexander*4"]
    costs: [0, 1607, 0]
    errors: [composition]
  five-caesars:
    who: south
    groups: ["-: caesar co, caesar 2ic, caesar*3"]
    costs: [1607, 1607, 4821]
    errors: [composition]
  southern-air-with-no-carrier:
    who: south
    groups: ["-: caesar co", "-: interceptor-squad 2ic, strike-fighter-squad"]
    costs: [1607, 252, 203]
    errors: [faction-rule]
