# Each row of the coverage table, and its case. ties.py explains the keys.
rows:
  4.1.1:
    A band fits the agreed TV: {case: melee-every-card-with-morale, mute: over its limit}
  4.2.3:
    Derived stats follow from the attributes:
      {case: thick-skinned, edit: {upgrades.thick-skinned.stats.heavy: null}, shows: 15/30/60}
    Armor adds to each threshold:
      case: melee-worked-mordred-at-the-limit
      edit: {upgrades.turtleshell.stats.armor: null}
      shows: 70/90/130
  4.2.4:
    A specialization needs its skill:
      {case: melee-third-cyberarm-and-an-unskilled-specialization, mute: to specialize}
  4.3.1:
    One Commander: {case: melee-second-two-hander-and-no-commander, mute: needs a Commander}
    The chain of command is written down: {case: thick-skinned, reference: Chain of command}
  4.3.2:
    Command Points from Leadership: {case: thick-skinned, reference: Command Points}
  "4.4":
    Immunity to morale costs half as much again:
      {case: melee-every-card-with-morale, edit: {units.generic/jan-class-grel.tags: []}}
  4.4.2:
    A rider and its mount: {case: melee-every-card-with-morale, reference: Mounts}
  "4.5":
    Equipment has its price: {case: melee-kit-at-every-cap, blank: comm-set}
    ECM and ECCM are added to a device:
      {case: melee-third-medipack-and-ecm-without-a-jammer, edit: {upgrades.ecm.stats.needs: null}}
    Two Medipacks at most:
      {case: melee-third-medipack-and-ecm-without-a-jammer, edit: {upgrades.medipack.stats.most: 3}}
    One suit of armor: {case: melee-second-armor-and-custom-options-on-a-card, mute: suits of armor}
    Encumbrance: {case: melee-worked-mordred-at-the-limit, reference: Encumbrance}
  "4.6":
    One two-handed weapon: {case: melee-second-two-hander-and-no-commander, mute: two-handed}
    Three one-handed weapons: {case: melee-fourth-one-hander-and-a-belt-reload, mute: one-handed}
    An opponent may allow more weapons:
      case: melee-agreed-lifts-the-weapon-limits
      patch: {rules.games.silcore_melee.checks._LIFTED_BY_AGREEMENT: []}
    A reload costs what its weapon lists:
      {case: melee-kit-at-every-cap, edit: {upgrades.light-mortar.stats.reload: 0}}
    A reload needs its weapon:
      {case: melee-two-duraskins-and-a-reload-without-its-weapon, mute: has no Shotgun}
  "4.7":
    Attributes are priced by level:
      {case: melee-worked-mordred-at-the-limit, edit: {units.generic/character.stats.tv_per_level: 0}}
    Upgrades go on figures: {case: radio-for-all, mute: goes on a single}
  4.7.1:
    Skills cost 2 TV a level: {case: melee-worked-mordred-at-the-limit, edit: {upgrades.skill.cost: 0}}
    Specializations cost 3 TV:
      {case: melee-custom-at-every-cap, edit: {upgrades.specialization.cost: 0}}
  4.7.2:
    Speed costs 1 TV a point: {case: melee-custom-at-every-cap, blank: slower}
    Speed can't be sold below 0: {case: melee-jog-below-zero-and-two-commanders, mute: Jog of}
  4.8.1:
    Perks cost TV, and flaws refund it: {case: melee-one-armed-with-two-rifles, blank: one-armed}
    A perk or a flaw is taken once:
      {case: melee-perk-twice-and-upgrades-out-of-place, edit: {upgrades.lucky.stats.most: null}}
    Acute Senses is priced as a level of AWR: {case: melee-custom-at-every-cap, blank: acute-senses}
    Sleepers are priced only in a surprise attack:
      {case: melee-custom-at-every-cap, edit: {upgrades.light-sleeper.tags: [perk]}}
    One-Armed rules out two-handed weapons:
      {case: melee-one-armed-with-two-rifles, mute: takes two hands}
  4.8.2:
    Two cyberarms, legs and eyes at most:
      case: melee-third-cyberarm-and-an-unskilled-specialization
      edit: {upgrades.cyberarm.stats.most: 3}
    One Duraskin: {case: melee-two-duraskins-and-a-reload-without-its-weapon, mute: Duraskins}
    A Cyberspine also pays for a level of BOD:
      {case: melee-custom-at-every-cap, edit: {upgrades.cyberspine.stats.raises: null}}
  Datacards:
    A card costs its printed TV:
      {case: melee-every-card-with-morale, edit: {units.generic/field-medic.cost: 102}}
    A card may go without its equipment:
      {case: melee-kit-at-every-cap, edit: {units.generic/field-medic.stats.bare_tv: 100}}
    A card adds only kit and its own options:
      {case: melee-second-armor-and-custom-options-on-a-card, mute: may add only}
    Marshalls and Grunts may buy Leadership:
      {case: melee-kit-at-every-cap, edit: {units.generic/badlands-marshall.stats.trains: null}}
    A Grunt may be an Elite Trooper:
      {case: melee-kit-at-every-cap, edit: {upgrades.elite-trooper.fits: [generic/gear-pilot]}}

cases:
  thick-skinned:
    who: generic
    groups: [{primary: {models: [{unit: character, rank: co, upgrades: [thick-skinned]}]}}]
    costs: [33]
  radio-for-all:
    who: generic
    groups: [{primary: {upgrades: [radio], models: [{unit: character, rank: co}]}}]
    costs: [30]
    errors: [upgrade-unavailable]
