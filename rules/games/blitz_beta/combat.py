"""Two cards and a situation as Blitz Beta's dice and damage (rulings C1 to C16)."""

from collections.abc import Iterator, Sequence

from rules.catalogue.names import quoted
from rules.catalogue.records import Unit
from rules.combat.attack import Attack, Combatant, DamageStep, Engagement, Situation
from rules.combat.dice import NEVER, Contest, Extra, Harm, Pool, Tally
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.parts import Bought
from rules.document.report import StatLine, WeaponLine
from rules.games.blitz_beta.data.catalogue import CompiledCatalogue
from rules.games.blitz_common.combat import (
    LEFT_OUT,
    BlitzCombat,
    Fighter,
    PlainDamage,
    Sheet,
    Traits,
    cannot_fire,
    check_range,
    check_usable,
    dice_words,
    ignored_traits,
    indirect_range,
    margin_effect,
    penetration,
    range_bands,
    working_traits,
)
from rules.games.blitz_common.profiles import changed

_BOOK = "Beta Rules"
_COVER = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
_SHOT_DOWN = ("Missile", "Rocket", "Mortar")


class BetaCombat(BlitzCombat):
    situation_keys = Situation.__struct_fields__

    def __init__(self, ruleset: Ruleset, library: CompiledCatalogue) -> None:
        super().__init__(ruleset)
        self._library = library

    def card(self, unit: Unit, upgrades: Sequence[Bought] = ()) -> StatLine:
        """In a force's order: the faction table's first, then the dearest, and a squad's last."""
        kits = self._library.kits

        def precedence(bought: Bought) -> tuple[bool, bool, float, str, str]:
            upgrade = bought.upgrade
            later = kits[upgrade.id].kind != "table"
            return upgrade.level == "squad", later, -float(upgrade.cost or 0), upgrade.id, bought.on

        first: dict[str, Bought] = {}
        for bought in sorted(upgrades, key=precedence):
            first.setdefault(bought.upgrade.id, bought)
        profile = self._library.units[unit.id].profile
        for upgrade, bought in first.items():
            profile = changed(profile, kits[upgrade].changes, bought.on, bought.count)
        return self._library.armoury.stat_line(profile)

    def engage(self, attack: Attack) -> Engagement:
        return _Reading(self, attack).engagement()

    def damage_steps(self, attack: Attack) -> list[DamageStep]:
        steps = _Reading(self, attack).damage_steps()
        return [DamageStep(name, effect, f"{_BOOK} {section}") for name, effect, section in steps]

    def overkill_damage(self, target: Combatant) -> int:
        """A Flyer that is destroyed is overkilled (17.5)."""
        flyer = "Flyer" in target.card.values.get("Type", "")
        return super().overkill_damage(target) - (target.damage if flyer else 0)


class _Damage(PlainDamage, frozen=True, kw_only=True):
    piercing: bool
    anti_tank: Tally
    blast: Extra | None
    # The score at which a miss still sets off the blast.
    skill: int
    # The target's roll against fire or corrosion, before MoS adds to its dice.
    burn: Extra | None
    at_most_one: bool

    @property
    def tally(self) -> Tally:
        return self.anti_tank

    def on_hit(self, margin: int, tallied: int) -> Harm:
        certain, extras = PlainDamage.on_hit(self, 2 * margin if self.piercing else margin, 0)
        if self.blast:
            extras += (self.blast,)
        if self.burn:
            extras += (Extra(self.burn.dice + margin, self.burn.faces, self.burn.once),)
        return certain + (tallied if margin else 0), extras

    def on_miss(self, score: int) -> Harm:
        return 0, (self.blast,) if self.blast and score >= self.skill else ()

    def taken(self, total: int) -> int:
        return min(total, 1) if self.at_most_one else total


class _Reading:
    def __init__(self, combat: BetaCombat, attack: Attack) -> None:
        self.combat, self.weapon, self.situation = combat, attack.weapon, attack.situation
        situation = attack.situation
        self.attacker = Fighter(attack.attacker, "attacker")
        self.target = Fighter(attack.target, "target")
        self.traits = _loaded(attack.weapon, situation.ammo)
        self.mode = combat.mode(attack.weapon)
        self.melee = self.mode == "Melee"
        self.airborne = situation.airborne or "Flyer" in self.target.type
        self.flank = situation.flank and self.target.kind != "Infantry"
        self.indirect = situation.indirect or situation.guided
        check_usable(self.weapon, self.attacker, self.melee, self.airborne)
        if situation.guided and "Guided" not in self.traits:
            raise cannot_fire(self.weapon, "guided")
        lobs = self.mode == "Indirect Fire" or "IF" in self.traits
        if situation.indirect and not (lobs or situation.guided):
            raise cannot_fire(self.weapon, "indirect")

    def engagement(self) -> Engagement:
        attack, defence = self._attack(), self._defence()
        skill = self._attack_skill(attack)
        piloting = _held(self.target.skill("PILOT") + defence.steps)
        contest = Contest(
            Pool(max(0, attack.dice), skill, 0, attack.rerolls),
            Pool(max(0, defence.dice), piloting, 0, defence.rerolls),
        )
        printed = self.attacker.card.traits, self.target.card.traits, self.weapon.traits
        return Engagement(
            contest,
            self._damage(skill),
            tuple(attack.modifiers),
            tuple(defence.modifiers),
            self.target.thresholds,
            ignored_traits(LEFT_OUT, *printed),
        )

    def damage_steps(self) -> Iterator[tuple[str, str, str]]:
        rule = self._damage(self._attack_skill(self._attack()))
        yield "A hit", margin_effect(self.weapon, self.target), "9.1"
        if rule.piercing:
            yield "AP", "The margin counts twice.", "A.3"
        if rule.anti_tank and rule.skill < NEVER:
            face = "6, as PEN is below AR" if rule.anti_tank == "sixes" else f"{rule.skill}+"
            yield "AT", f"At a margin of 1 or more, +1 for each attack die that is {face}.", "A.3"
        if blast := rule.blast:
            miss = f", or a miss that scores {rule.skill} or more" if rule.skill < NEVER else ""
            roll = f"{dice_words(blast.dice)}: +1 for each {NEVER - blast.faces}+"
            yield "Blast", f"On a hit{miss}, {roll}.", "10.2a"
        if burn := rule.burn:
            dice = f"the margin + {dice_words(burn.dice)}"
            cost = "+1 if any is" if burn.once else "+1 for each"
            effect = f"On a hit, the target rolls {dice}: {cost} below {burn.faces + 1}."
            yield "Corrosion" if burn.once else "Fire", effect, "9.6"
        if rule.at_most_one:
            yield "Infantry", "Without AI, the whole attack does 1 at most.", "2.14"

    def _attack(self) -> Sheet:
        sheet, situation, traits = Sheet(_BOOK), self.situation, self.traits
        own, target = self.attacker.traits, self.target
        posture = self.attacker.posture(situation.attacker_posture, traits)
        sheet.posture(posture, 1, "3.2a")
        sheet.add("Stable" in own and posture == "combat" and not self.melee, "Stable", "A.3")
        aimed = posture == "braced" and not self.indirect
        sheet.add("Precise" in traits and aimed, "Precise", "A.3")
        self._range(sheet)
        if self.flank:
            dice = target.traits.rating("Flank") if "Flank" in target.traits else 1
            sheet.note("Flank", "8.2d", dice)
        sheet.add(situation.elevated and not (self.indirect or self.melee), "Elevated", "8.2d")
        sheet.add(traits.rating("Burst"), "Burst", "A.3")
        sheet.add(2 * ("Frag" in traits and target.kind == "Infantry"), "Frag", "A.3")
        sheet.add(2 * ("Flak" in traits and self.airborne), "Flak", "A.3")
        if "Link" in traits:
            sheet.step(True, "Link", "A.3")
        if "ANN" in own:
            sheet.step(True, "ANN", "A.3")
        if self.melee:
            sheet.add(own.rating("Brawler"), "Brawler", "11.2")
            sheet.add(traits.rating("Brawler"), "The weapon's Brawler", "11.2")
        _crippled(sheet, self.attacker, piloting=self.melee, attacking=True)
        sheet.add(situation.attack_extra, "Extra dice", "2.2b")
        _reroll(sheet, situation.attack_reroll, self.melee and posture != "braced", own)
        return sheet

    def _range(self, sheet: Sheet) -> None:
        printed = self.weapon.stats.get("Range", "")
        bands = range_bands((self.indirect and indirect_range(self.traits)) or printed)
        inches, inside = self.situation.range, True
        if bands and inches is not None and not (self.melee or "Proximity" in self.traits):
            check_range(self.weapon, inches, bands[2])
            inside = bands[0] <= inches <= bands[1]
        if self.situation.guided:
            sheet.note("Guided: no range or indirect penalty", "14.2")
            return
        if self.mode == "Beam":
            sheet.step(inside, f"Beam {'at' if inside else 'outside'} optimal range", "8.5")
        elif not inside and self.mode == "Missile":
            sheet.add(-2, "Missile outside optimal range", "8.5")
        elif not inside:
            sheet.add(-1, "Outside optimal range", "8.2b")
        if self.indirect or self.mode == "Indirect Fire":
            sheet.add(-1, "Indirect fire", "8.5d")

    def _attack_skill(self, sheet: Sheet) -> int:
        if self.airborne and "AA" not in self.traits:
            sheet.note("Airborne target, without AA: skill is 6+", "17.3")
        elif self.target.kind == "Fortification" and "AS" not in self.traits:
            sheet.note("Fortification, without AS: skill is 6+", "18.3")
        else:
            return _held(self.attacker.skill("PILOT" if self.melee else "GUN") + sheet.steps)
        return 6

    def _defence(self) -> Sheet:
        sheet, situation, own = Sheet(_BOOK), self.situation, self.target.traits
        spray = "Spray" in self.traits
        exposed = self.airborne or spray or (self.melee and not situation.range)
        cover = 0 if exposed else _COVER[situation.cover]
        shield = "Shield" in own and not (self.flank or spray)
        dug_in = situation.hull_down and bool(cover or shield)
        posture = self.target.posture(situation.target_posture)
        if situation.hull_down and not dug_in:
            posture = "braced"
        sheet.posture(posture, -1, "3.2a")
        sheet.add(cover, f"{situation.cover.title()} cover", "7.3")
        sheet.add("Stealth" in own and cover > 0, "Stealth", "7.6")
        sheet.add("Agile" in own and not cover, "Agile", "A.3")
        sheet.add(own.rating("Shield") if shield else 0, "Shield", "A.3")
        if dug_in:
            sheet.step(True, "Hull down", "18.2")
        elif "AMS" in own and any(word in self.weapon.name for word in _SHOT_DOWN):
            sheet.step(True, "AMS", "A.3")
        if self.melee:
            self._parry(sheet)
        _crippled(sheet, self.target, piloting=True, attacking=False)
        sheet.add(situation.defence_extra, "Extra dice", "2.2b")
        _reroll(sheet, situation.defence_reroll, posture != "braced", own)
        return sheet

    def _parry(self, sheet: Sheet) -> None:
        held = [w for w in self.target.working_weapons() if self.combat.mode(w) == "Melee"]
        if not held:
            sheet.add(-1, "No melee weapon", "11.2")
        elif not self.flank or any({"T", "FT"}.intersection(weapon.traits) for weapon in held):
            sheet.add(self.target.traits.rating("Brawler"), "Brawler", "11.2")

    def _damage(self, skill: int) -> _Damage:
        target, traits = self.target, self.traits
        pen, burn_dice, special = penetration(self.weapon)
        infantry, outmatched = target.kind == "Infantry", pen < target.armor
        anti_tank: Tally = ""
        if "AT" in traits and not infantry:
            anti_tank = "sixes" if outmatched else "meeting"
        blast = burn = None
        if "Blast" in traits:
            hardened = "Resist:Blast" in target.traits or target.kind == "Fortification"
            dice = max(0, traits.rating("Blast")) + ("Vuln:Blast" in target.traits)
            blast = Extra(dice, 1 if hardened or outmatched else 3)
        piloting = target.skill("PILOT")
        if special == "F":
            piloting = 6 if "Vuln:Fire" in target.traits else piloting
            burn = Extra(burn_dice, _held(piloting - 2 * ("Resist:Fire" in target.traits)) - 1)
        elif special == "C":
            burn = Extra(burn_dice, piloting - 1, once=True)
        return _Damage(
            pen - target.armor,
            piercing="AP" in traits and target.kind in ("Gear", "Strider", "Vehicle"),
            anti_tank=anti_tank,
            blast=blast,
            skill=skill,
            burn=burn,
            at_most_one=infantry and "AI" not in traits,
        )


def _held(skill: int) -> int:
    return max(2, min(skill, NEVER))


def _loaded(weapon: WeaponLine, ammo: str) -> Traits:
    """The weapon's traits with those of one load."""
    traits = working_traits(weapon.traits)
    loads = [trait for trait in traits.every if trait.name == "Ammo"]
    for load in loads:
        if ammo.upper() in ("", load.rating.upper(), load.rating.partition(":")[0].upper()):
            return working_traits((*weapon.traits, load.rating, *load.qualifiers))
    if ammo:
        names = [load.rating.partition(":")[0] for load in loads]
        has = f"It has {', '.join(names)}." if names else "It has no loads."
        message = f"The {weapon.code} has no load {quoted(ammo)}. {has}"
        raise UnreadableError.at("/situation/ammo", message, names)
    return traits


def _crippled(sheet: Sheet, model: Fighter, *, piloting: bool, attacking: bool) -> None:
    if not model.crippled:
        return
    rugged = "Rugged:Movement" if piloting else "Rugged:Weapons"
    if rugged in model.traits:
        sheet.note(f"Crippled, but {rugged}", "A.3")
    elif piloting and "Fragile:Movement" in model.traits:
        sheet.add(-2, "Crippled, with Fragile:Movement", "A.3")
    elif attacking and "Fragile:Weapons" in model.traits:
        sheet.add(-2, "Crippled, with Fragile:Weapons", "A.3")
    else:
        sheet.add(-1, "Crippled", "9.2")


def _reroll(sheet: Sheet, asked: bool, nimble: bool, traits: Traits) -> None:
    if nimble and "Acrobatic" in traits:
        sheet.reroll("Acrobatic: a re-roll", "A.3")
    elif asked:
        sheet.reroll("A re-roll", "2.6")
