"""What Silhouette Core tracks at Tactical scale. Numbers are sections of its book."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.document.force import Force
from rules.document.parts import Bought, Line, Squad
from rules.document.report import ModelReport, StatLine
from rules.games.compiling import typed_stats
from rules.games.silcore.data.schema import UpgradeStats
from rules.games.silcore.play_systems import SECTION, TABLES, damaged_card
from rules.play.common import (
    FORCE_READOUTS,
    GROUP_FIGURES,
    INITIATIVE,
    VICTORY_POINTS,
    cleared,
    entered,
    group_activation,
    model_activation,
)
from rules.play.formulas import Formula, Value, either, greatest, it, least, over_groups
from rules.play.vocabulary import (
    Boxes,
    Change,
    Choice,
    Counter,
    Effect,
    Mark,
    Move,
    Piece,
    Play,
    Roll,
    Token,
    Tracker,
    Uses,
    weapon_key,
)

# 1.14
_STAMINA = {"Veteran Crew": 4, "Elite Crew": 4, "Legendary Crew": 5}
_MOST_TROOPERS = 30
_VEHICLE, _SYSTEMS = ~it.troopers, SECTION
_DUEL, _DUELING_TABLE = "Dueling", "Dueling weapons"
_HITTABLE = it.armor & ~it.out


def _system(key: str, label: str, most: int = 5) -> Counter:
    return Counter(key, label, section=_SYSTEMS, shown=_VEHICLE, most=most)


def _hit(key: str, label: str, armor: int) -> Move:
    """1.13.2. The roll for a system is owed until the player says that it is made."""
    changes = (Change("lost", it.lost + armor), Change("owed", it.owed + 1))
    return Move(key, label, also="row", shown=_VEHICLE, enabled=~it.out, then=changes)


_MODEL = Tracker(
    marks=(
        _hit("light", "Light", 1),
        _hit("heavy", "Heavy", 2),
        Uses("spent", "Actions", also="row", enabled=~it.out, most=it.actions + it.extra),
        model_activation("Moved"),
        Move(
            "hit",
            "Hit",
            shown=_VEHICLE,
            enabled=_HITTABLE,
            asks="Damage (MoS × Dam)",
            then=(
                Change("wrecked", 1, when=it.amount >= it.overkill_at),
                Change("owed", it.owed + 1, when=(it.amount >= it.armor) & ~it.out),
                Change(
                    "lost",
                    it.lost + (it.amount >= it.armor) + (it.amount >= it.heavy_at),
                    when=~it.out,
                ),
            ),
        ),
        Counter("lost", "Armor lost", shown=_VEHICLE, most=999),
        Choice("mode", "Movement", shown=it.two_modes, options=("Primary", "Secondary")),
        Choice(
            "speed",
            "Speed",
            options=("Combat", "Stationary", "Hull down", "Top"),
            allowed=(1, 1, 1, _VEHICLE),
        ),
        Counter("extra", "Extra actions", most=9),
        Counter("morale", "Morale penalty", most=9),
        Counter("owed", "System rolls owed", section=_SYSTEMS, shown=_VEHICLE, help=TABLES),
        Token("evading", "Evading", section="Tokens"),
        Token("pinned", "Pinned", section="Tokens", shown=it.troopers),
        Token("wrecked", "Overkill", section="Tokens"),
        Move(
            "stun",
            "Crew stunned",
            section=_SYSTEMS,
            shown=_VEHICLE,
            enabled=~it.out,
            then=(
                Change("stun_owed", it.stun_owed + 1, when=it.spent >= it.actions + it.extra),
                Change("spent", it.spent + 1),
            ),
        ),
        _system("stun_owed", "Actions owed to stun", 20),
        _system("casualties", "Crew lost", 99),
        _system("all_weapons", "Penalty to all weapons", 6),
        _system("maneuver", "Maneuver lost", 20),
        _system("sensors", "Sensors penalty"),
        _system("comms", "Comms penalty"),
        _system("perks", "Aux perks penalty"),
        Token("blind", "Fire control destroyed", section=_SYSTEMS, shown=_VEHICLE),
        Token("stopped", "No movement", section=_SYSTEMS, shown=_VEHICLE),
        Token("ruptured", "Ammo and fuel ruptured", section=_SYSTEMS, shown=_VEHICLE),
        # 5.1.5, 5.2, 5.5
        Token("luck", "Duelist's Luck used", section=_DUEL, shown=it.duelist),
        Counter("probes", "Probe bonus", section=_DUEL, shown=it.duelist, most=3),
        Counter("hits", "Hits taken", section=_DUEL, shown=it.duelist),
        Choice(
            "scoring_mode",
            "Scoring Sensors",
            section=_DUEL,
            shown=it.scoring,
            options=("Virtual", "Shut-down", "Scoring"),
            meanings=(
                "Mark damage as usual.",
                "Mark damage, but ignore its penalties until a system is destroyed.",
                "Mark no damage. A hit concedes 1 point for structure or auxiliary, 2 for fire "
                "control or movement, and 3 for crew.",
            ),
        ),
        Counter("conceded", "Points conceded", section=_DUEL, shown=it.scoring),
        Token("ensnared", "Ensnared", section="Tokens", shown=_VEHICLE),
        # The scan lost these from many datacards.
        entered("entered_armor", "Base Armor", _VEHICLE & ~it.printed_armor, most=999, leap=5),
        entered("entered_crew", "Crew", _VEHICLE & ~it.printed_crew, start=1),
    ),
    figures={
        "base_armor": _VEHICLE * (it.printed_armor + it.entered_armor),
        "armor": greatest(it.base_armor - it.lost, 0),
        "heavy_at": it.armor * 2,
        "overkill_at": it.armor * 3,
        "crew": greatest(
            either(it.printed_crew, it.printed_crew, it.entered_crew) - it.casualties, 0
        ),
        # 1.8: one more each time the crew doubles.
        "crew_actions": sum(((it.crew >= 2**step) for step in range(1, 6)), it.crew >= 1),
        "actions": either(
            it.printed_actions,
            either(it.casualties, least(it.printed_actions, it.crew_actions), it.printed_actions),
            it.crew_actions,
        ),
        "out": it.wrecked | (it.base_armor & ~it.armor) | (it.troopers & ~it.living),
        "done": it.activated | it.out,
        "immobile": it.stopped | (it.stalled & ~it.ruptured),
    },
    effects=(
        Effect(it.out, "Destroyed", "It takes no further part.", "bad"),
        Effect(it.base_armor, "{armor}/{heavy_at}/{overkill_at}"),
        Effect(_VEHICLE & ~it.base_armor, "Armor unknown", "Enter its Base Armor below."),
        Effect(it.troopers, "{living} of {troopers} troopers"),
        Effect(
            it.owed,
            "Roll for a system ×{owed}",
            "1d6: 1 fire control, 2 structure, 3 crew, 4 movement, 5 auxiliary, 6 twice.",
            "warn",
        ),
        Effect(_VEHICLE & ~it.crew, "No crew", "It has no actions.", "bad"),
        Effect(it.stun_owed, "Stunned {stun_owed}", "It pays from next round's actions.", "warn"),
        Effect(it.ruptured, "Ruptured", "It can't move or fire.", "bad"),
        Effect(it.immobile, "Immobile", "It can't move, and its defence rolls are 0.", "warn"),
        Effect(it.blind, "No fire control", "−5 to attacks.", "warn"),
        Effect(it.all_weapons, "Weapons −{all_weapons}", "To each one's Acc.", "warn"),
        Effect(it.maneuver, "Man lost {maneuver}", tone="warn"),
        Effect(it.sensors, "Sensors −{sensors}", tone="warn"),
        Effect(it.comms & (it.comms < 5), "Comms −{comms}", tone="warn"),
        Effect(it.comms >= 5, "No comms", "It can't use Command Points or spot.", "warn"),
        Effect(it.perks, "Aux −{perks}", tone="warn"),
        Effect(it.morale, "Morale −{morale}", "On every test but defence, until rallied.", "warn"),
        Effect(it.extra, "Rushed −{extra}", "On each of this round's actions."),
        Effect(it.pinned, "Pinned", "It can't move until it passes a morale test.", "warn"),
        Effect(it.ensnared, "Ensnared", "It can't move or fight until it breaks free.", "warn"),
        Effect(it.probes, "Probe +{probes}", "On its next close combat attack on that opponent."),
        Effect(it.hits, "Hits {hits}", "Most duels end at 5."),
        Effect(it.conceded, "Conceded {conceded}"),
        Effect(it.evading, "Evading"),
        Effect(it.speed, "{speed}"),
    ),
    rolls=(Roll(it.owed, "Roll for {owed} damaged system(s).", ("owed",)),),
    # 1.7, 1.13.1
    resets=(
        *cleared("activated", "evading", "extra", "luck"),
        Change("spent", least(it.stun_owed, it.actions)),
        Change("stun_owed", it.stun_owed - it.spent),
    ),
)

_FORCE = Tracker(
    marks=(
        INITIATIVE,
        Counter(
            "cp",
            "Command Points",
            also="setup",
            help="Roll the Commander's Leadership once, after deploying. They never come back.",
        ),
        *VICTORY_POINTS,
    ),
    figures={"waiting": over_groups(~it.done)},
    rolls=(
        Roll(1, "Artillery, air and orbital strikes land."),
        Roll(
            1,
            "Declare extra actions and evasion. Then Commanders roll Leadership for initiative.",
            ("initiative",),
            "start",
        ),
    ),
    resets=cleared("initiative"),
    readouts=FORCE_READOUTS,
)


def _pieces(force: Force, squad: Squad, line: Line, row: ModelReport) -> Iterator[Piece]:
    card = row.stats
    troopers = min(card.damage.get("Troopers", 0), _MOST_TROOPERS)
    facts = {
        "troopers": troopers,
        "printed_armor": card.damage.get("Armor", 0),
        "printed_crew": _number(card.values.get("Crew", "")),
        "printed_actions": _number(card.values.get("Actions", "")),
        "two_modes": not troopers and "," in card.values.get("Move", ","),
        "duelist": any(_is_for_dueling(force, bought) for bought in line.upgrades),
        "scoring": "Scoring Sensors" in card.traits,
    }
    if troopers:
        yield Piece(card, facts, _troopers(card, troopers))
    else:
        yield Piece(card, facts, _vehicle(card))


def _vehicle(card: StatLine) -> Tracker:
    systems, weapons = damaged_card(card), _weapons(card)
    readouts = {"Armor": "{armor}/{heavy_at}/{overkill_at}", "Actions": "{actions}"}
    return replace(
        systems,
        marks=systems.marks + weapons.marks,
        readouts=systems.readouts | readouts | {"Crew": "{crew}"},
        off=weapons.off,
    )


def _is_for_dueling(force: Force, bought: Bought) -> bool:
    weapon = force.ruleset.catalogue.weapons.get(bought.on)
    if weapon and weapon.stats.get("table") == _DUELING_TABLE:
        return True
    return typed_stats(bought.upgrade, UpgradeStats).is_dueling_perk


def _troopers(card: StatLine, count: int) -> Tracker:
    stamina = max(_number(card.values.get("Stamina", "")), *map(_trained_stamina, card.traits), 1)
    boxes = stamina + _number(card.values.get("Armor", ""))
    keys = [f"trooper{number}" for number in range(1, count + 1)]
    marks = (
        Boxes(key, f"Trooper {number}", section="Troopers", tracks=(("Damage", boxes),))
        for number, key in enumerate(keys, 1)
    )
    living = sum((it[key] < boxes for key in keys[1:]), it[keys[0]] < boxes)
    return Tracker(
        marks=tuple(marks), figures={"living": living}, readouts={"Stamina": str(stamina)}
    )


def _trained_stamina(trait: str) -> int:
    return _STAMINA.get(trait, 0)


def _weapons(card: StatLine) -> Tracker:
    """ROF attacks (1.12.1) or rounds (2.0), as the players agree, and each weapon's penalty."""
    marks: list[Mark] = []
    off: dict[str, Value] = {}
    for at, weapon in enumerate(card.weapons):
        name, section = weapon.code, weapon_key(at)
        dead: Formula = it.ruptured | (it[f"penalty{at}"] + it.all_weapons >= 5)
        if bursts := _number(weapon.stats.get("RoF", "")):
            marks.append(Uses(f"bursts{at}", f"{name} ROF attacks", section=section, most=bursts))
        if rounds := _number(weapon.stats.get("Ammo", "")):
            key, leap = f"ammo{at}", 10 if rounds > 10 else 0
            marks.append(
                Counter(key, f"{name} ammo", section=section, most=rounds, start=rounds, leap=leap)
            )
            dead |= ~it[key]
        marks.append(Counter(f"penalty{at}", f"{name} penalty", section=_SYSTEMS, most=6))
        off[section] = dead
    return Tracker(marks=tuple(marks), off=off)


def _number(cell: str) -> int:
    """0 for a figure that the card lacks."""
    found = re.match(r"\+?([0-9]{1,6})", cell)
    return int(found[1]) if found else 0


PLAY = Play(
    force=_FORCE,
    group=Tracker(
        marks=(group_activation(),), figures={**GROUP_FIGURES}, resets=cleared("activated")
    ),
    model=_MODEL,
    pieces=_pieces,
    new_round="Every group is ready, and evasion ends. Actions come back, less any owed to stun. "
    "Command Points don't.",
)
