"""Two cards and a situation as Brigands' dice and damage."""

from collections.abc import Iterator, Sequence

from rules.catalogue.records import Unit
from rules.combat.attack import Attack, DamageStep, Engagement, Situation
from rules.combat.dice import NEVER, Contest, DamageRule, Extra, Harm, Pool
from rules.document.force import Ruleset
from rules.document.parts import Bought, Line, Squad
from rules.document.report import StatLine
from rules.games.blitz_common.combat import (
    LEFT_OUT,
    MARGINAL_HIT,
    BlitzCombat,
    Fighter,
    Sheet,
    cannot_fire,
    check_range,
    check_usable,
    dice_words,
    ignored_traits,
    margin_effect,
    penetration,
    range_bands,
    working_traits,
)
from rules.games.brigands.data.catalogue import CompiledCatalogue
from rules.games.brigands.fielding.model import UncheckedModel

_BOOK = "Brigands"
_COVER = {"none": 0, "light": 1, "medium": 2, "heavy": 2}
_LEFT_OUT = LEFT_OUT | {"Acrobatic", "Flak", "Flank", "Fragile", "Rugged"}


class BrigandsCombat(BlitzCombat):
    situation_keys = tuple(
        key for key in Situation.__struct_fields__ if key not in ("elevated", "hull_down", "ammo")
    )

    def __init__(self, ruleset: Ruleset, library: CompiledCatalogue) -> None:
        super().__init__(ruleset)
        self._library = library

    def card(self, unit: Unit, upgrades: Sequence[Bought] = ()) -> StatLine:
        line = Line("", unit, upgrades=tuple(upgrades))
        model = UncheckedModel(line, Squad("", "primary"), None, self._library)
        return self._library.card(model.final_profile())

    def engage(self, attack: Attack) -> Engagement:
        return _Reading(self, attack).engagement()

    def damage_steps(self, attack: Attack) -> list[DamageStep]:
        steps = _Reading(self, attack).damage_steps()
        return [DamageStep(name, effect, f"{_BOOK} {section}") for name, effect, section in steps]

    def can_fly(self, card: StatLine) -> bool:
        """An airdrop that lands late is Airborne too (11.4b)."""
        return super().can_fly(card) or "Airdrop" in working_traits(card.traits)


class _Damage(DamageRule, frozen=True, kw_only=True):
    # PEN less AR.
    edge: int
    piercing: int
    # The marginal hits that any hit adds.
    special: tuple[Extra, ...]
    corrosion: bool
    field_armor: bool
    at_most_one: bool
    doubled: bool

    def on_hit(self, margin: int, tallied: int) -> Harm:
        ordinary, pierced, extras = margin + self.edge, min(margin, self.piercing), self.special
        if ordinary == pierced == 0:
            extras += (MARGINAL_HIT,)
        if self.corrosion:
            extras += (Extra(margin, MARGINAL_HIT.faces),)
        return max(ordinary, pierced), extras

    def taken(self, total: int) -> int:
        if self.field_armor and total > 1:
            total -= 1
        if self.at_most_one:
            total = min(total, 1)
        return 2 * total if self.doubled else total


class _Reading:
    def __init__(self, combat: BrigandsCombat, attack: Attack) -> None:
        self.combat, self.weapon, self.situation = combat, attack.weapon, attack.situation
        situation = attack.situation
        self.attacker = Fighter(attack.attacker, "attacker")
        self.target = Fighter(attack.target, "target")
        self.traits = working_traits(attack.weapon.traits)
        self.categories = combat.mode(attack.weapon).split(", ")
        self.melee = "Melee" in self.categories
        self.airborne = situation.airborne or "Flyer" in self.target.type
        self.flank = situation.flank and self.target.kind != "Infantry"
        self.indirect = situation.indirect or situation.guided or self.categories == ["Indirect"]
        check_usable(self.weapon, self.attacker, self.melee, self.airborne)
        if situation.guided and "Guided" not in self.traits:
            raise cannot_fire(self.weapon, "guided")
        if situation.indirect and "Indirect" not in self.categories:
            raise cannot_fire(self.weapon, "indirect")

    def engagement(self) -> Engagement:
        attack, defence = Sheet(_BOOK), Sheet(_BOOK)
        # A card prints what a die would need, so the lower figure is the higher skill.
        own = self.attacker.skill("PILOT" if self.melee else "GUN")
        other = self.target.skill("PILOT")
        attack.add(own < other, "Skill advantage", "1.2g")
        defence.add(other < own, "Skill advantage", "1.2g")
        self._attack(attack)
        self._defence(defence)
        unavoidable = "Blast" in self.traits or "Spray" in self.traits
        dodges = "Agile" in self.target.traits and not unavoidable
        if dodges:
            defence.note("Agile: a margin of 0 misses", "A1.1")
        printed = self.attacker.card.traits, self.target.card.traits, self.weapon.traits
        return Engagement(
            Contest(_pool(attack), _pool(defence), hits_on=int(dodges), answers=True),
            self._damage(),
            tuple(attack.modifiers),
            tuple(defence.modifiers),
            self.target.thresholds,
            ignored_traits(_LEFT_OUT, *printed),
        )

    def damage_steps(self) -> Iterator[tuple[str, str, str]]:
        rule = self._damage()
        yield "A hit", margin_effect(self.weapon, self.target), "5.6"
        if rule.piercing:
            yield "AP", f"The margin, up to {rule.piercing}, if that is more.", "5.7a"
        for name, hits in self._special_hits().items():
            rolled = f"{dice_words(hits.dice)}: +1 for each {NEVER - hits.faces}+"
            effect = f"+{hits.dice}, as the target is vulnerable" if hits.faces == 6 else rolled
            yield name, f"On a hit, {effect}.", "5.7b"
        if rule.corrosion:
            yield "Corrosion", "A marginal hit for each point of margin.", "5.7b"
        if rule.field_armor:
            yield "Field Armor", "1 less in all, but never below 1.", "A1.1"
        if rule.at_most_one:
            yield "Infantry", "Without AI, the whole attack does 1 at most.", "9.1"
        if rule.doubled:
            yield "AS", "The total is doubled on a Fortification.", "A1.2"

    def _attack(self, sheet: Sheet) -> None:
        situation, traits, own = self.situation, self.traits, self.attacker.traits
        posture = self.attacker.posture(situation.attacker_posture, traits)
        sheet.posture(posture, 1, "1.2f")
        sheet.add("Stable" in own and posture != "braced", "Stable", "A1.1")
        self._range(sheet)
        if self.flank:
            sheet.add(2 if self.target.kind == "Vehicle" else 1, "From behind", "5.5")
        sheet.add(traits.rating("Burst"), "Burst", "A1.2")
        sheet.add(traits.rating("Frag") if self.target.kind == "Infantry" else 0, "Frag", "A1.2")
        sheet.add(2 * ("AA" in traits and self.airborne), "AA", "A1.2")
        if "Precise" in traits:
            sheet.score("Precise", "A1.2")
        self._either_side(sheet, self.attacker, situation.attack_extra, situation.attack_reroll)
        if sheet.dice < 1 and any(name in traits for name in ("AE", "Blast", "Proximity")):
            sheet.add(1 - sheet.dice, "An area attack rolls at least one die", "5.4a")

    def _range(self, sheet: Sheet) -> None:
        bands = range_bands(self.weapon.stats.get("Range", ""))
        inches, inside = self.situation.range, True
        if bands and inches is not None and not (self.melee or "Proximity" in self.traits):
            check_range(self.weapon, inches, bands[2])
            inside = (bands[0] < inches or not bands[0]) and inches <= bands[1]
        if self.situation.guided:
            sheet.add(1, "Guided, with no range penalty", "8.5b")
        elif self.indirect:
            label = "Indirect fire" if inside else "Indirect fire outside optimal range"
            sheet.add(-1 if inside else -2, label, "5.5a")
        elif "Advanced" in self.categories:
            if inside:
                sheet.score("Advanced at optimal range", "5.1b")
        elif not inside and "Missile" in self.categories:
            sheet.add(-2, "Missile outside optimal range", "5.5a")
        elif not inside:
            sheet.add(-1, "Outside optimal range", "5.5a")

    def _defence(self, sheet: Sheet) -> None:
        situation, own = self.situation, self.target.traits
        sheet.posture(self.target.posture(situation.target_posture), -1, "1.2f")
        sheet.add(self.airborne, "Airborne", "9.7")
        if not (self.indirect or "Spray" in self.traits):
            cover = 0 if self.melee else _COVER[situation.cover]
            sheet.add(cover, f"{situation.cover.title()} cover", "4.4")
            sheet.add(0 if self.flank else own.rating("Shield"), "Shield", "A1.1")
        if self.melee and all(
            self.combat.mode(w) != "Melee" for w in self.target.working_weapons()
        ):
            sheet.add(-1, "No melee weapon", "5.5c")
        self._either_side(sheet, self.target, situation.defence_extra, situation.defence_reroll)
        if "AMS" in own and (self.indirect or "Missile" in self.categories):
            sheet.reroll("AMS: a re-roll", "A1.1")

    def _either_side(self, sheet: Sheet, model: Fighter, extra: int, reroll: bool) -> None:
        sheet.add(model.traits.rating("Brawler") if self.melee else 0, "Brawler", "5.5c")
        sheet.add(-model.crippled, "Crippled", "5.6c")
        sheet.add(extra, "Extra dice", "1.2e")
        if "ANN" in model.traits:
            sheet.score("ANN", "A1.1")
        if reroll:
            sheet.reroll("A re-roll", "1.2i")

    def _special_hits(self) -> dict[str, Extra]:
        target, traits = self.target, self.traits
        special = {}
        if "Fire" in traits:
            weak, proof = "Vuln:F" in target.traits, "Resist:F" in target.traits
            faces = MARGINAL_HIT.faces if weak == proof else 6 if weak else 1
            special["Fire"] = Extra(max(0, traits.rating("Fire")), faces)
        if "Haywire" in traits:
            special["Haywire"] = Extra(1, 6) if "Vuln:H" in target.traits else MARGINAL_HIT
        return special

    def _damage(self) -> _Damage:
        target, traits = self.target, self.traits
        return _Damage(
            edge=penetration(self.weapon)[0] - target.armor,
            piercing=max(0, traits.rating("AP")),
            special=tuple(self._special_hits().values()),
            corrosion="Corrosion" in traits,
            field_armor="Field Armor" in target.traits,
            at_most_one=target.kind == "Infantry" and "AI" not in traits,
            doubled=target.kind == "Fortification" and "AS" in traits,
        )


def _pool(sheet: Sheet) -> Pool:
    rolls = sheet.dice > 0
    return Pool(sheet.dice if rolls else 0, 4, sheet.bonus if rolls else 0, sheet.rerolls)
