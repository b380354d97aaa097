# Each row of the coverage table, and its case. ties.py explains the keys.
rows:
  Organization:
    A company fits the agreed points: {case: one-point-over, mute: over its limit}
    A cadre is a group of units: {case: empty-cadre, mute: has no units}
    A cadre acts as one body: {case: support-squad, mute: no support part}
  Unit Types:
    Each unit is of one of six types:
      {case: a-seventh-type, edit: {units.generic/tank.aliases: [Aircraft]}}
  Command:
    Each cadre has a commander: {case: lone-model-not-independent, mute: needs a cadre commander}
  Command Units:
    Command units are commanders: {case: command-unit-without-rank, mute: only a commander}
    A mark goes on a unit, once: {case: independent-twice, mute: once is enough}
  Company Commanders:
    One company commander: {case: no-company-commander, mute: company commander}
    Promotion during play: {case: usual-company-at-limit, reference: Promotion}
  Command Points:
    Command points from leadership: {case: usual-company-at-limit, reference: Command Points}
  Independent Units:
    Independent units need no cadre: {case: lone-independent, edit: {upgrades.independent.tags: []}}
  Mixed Cadres:
    A cadre may mix unit types: {case: mixed-cadre-and-unpriced-guns, reference: Mixed cadres}
  Company Fighting Strength:
    A cadre may be all transports: {case: usual-company-at-limit, reference: Transports alone}

cases:
  a-seventh-type:
    who: generic
    groups: [{primary: {models: [{unit: Aircraft, rank: company-commander, cost: 10}]}}]
    costs: []
    errors: [unreadable]
