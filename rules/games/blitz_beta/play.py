"""What Blitz Beta tracks at the table. Numbers are sections of the Beta Rules."""

from collections.abc import Iterator

from rules.combat.attack import MOST_EXTRA_DICE
from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.report import ModelReport
from rules.games.blitz_common import play as blitz
from rules.play.common import (
    FORCE_READOUTS,
    GROUP_FIGURES,
    INITIATIVE,
    cleared,
    dated,
    expiry,
    group_activation,
    model_activation,
)
from rules.play.formulas import (
    Formula,
    either,
    it,
    least,
    of_carrier,
    of_enemy,
    of_force,
    of_group,
    over_groups,
    over_models,
    pick,
)
from rules.play.vocabulary import (
    Change,
    Choice,
    Counter,
    Effect,
    OddsFill,
    Piece,
    Play,
    Roll,
    Token,
    Tracker,
    Uses,
)

_PERSISTENT, _ORDERS, _EW = "Persistent damage", "Orders", "Electronic warfare"
# The last option of a squad's deployment. The first is on the table, and the rest are reserves.
_OFF_BOARD = 4
# 14.5, 15.5
_LINGERING = ("silence", "full_speed", "incoming", "interference")
_GREL_UNIT = 6
_EXTREME = of_force(it.conditions.equals(4))
# A.2.4. These come back in Cleanup, as any skill point does (15.7).
_INSPIRABLE = of_force(it.duelists) & (~it.part | it.actions)
_PRIMARY_LOSSES = over_models(it.out & ~it.support & ~it.part)


def _penalty(rugged: Formula, fragile: Formula) -> Formula:
    return pick(either(rugged, 0, fragile + 1), "unharmed", "−1D6", "−2D6")


_MODEL = Tracker(
    marks=(
        blitz.DAMAGE,
        blitz.ACTIONS,
        # 3.2a
        model_activation("Used", *cleared("posture", "charge"), *expiry(_LINGERING)),
        blitz.POSTURE,
        Uses("cp", "{cp_name}", also="force", shown=it.cp_given, most=it.cp_limit * ~it.out),
        Uses(
            "skill",
            "Skill points",
            shown=it.vet | _INSPIRABLE,
            enabled=~it.out,
            most=it.vet * it.actions + it.inspired,
        ),
        Counter(
            "inspired",
            "Given by a duelist",
            shown=_INSPIRABLE,
            enabled=~it.out,
            help="Any one model gains a skill point each time your duelist damages an enemy.",
        ),
        Counter("standby", "Standby", shown=it.actions, most=it.actions + it.autopilot),
        Token("hull_down", "Hull down", section="Tokens"),
        Token("hiding", "Hiding", section="Tokens"),
        Token("stuck", "Immobilized", section="Tokens"),
        Token("airborne", "Airborne", section="Tokens", shown=it.vtol),
        Token("smoke", "In smoke", section="Tokens"),
        Token(
            "overheated", "Crippled by weather", section="Tokens", shown=it.overheated | _EXTREME
        ),
        Counter("fire", "Fire", section=_PERSISTENT),
        Counter("corrosion", "Corrosion", section=_PERSISTENT),
        Counter("haywire", "Haywire", section=_PERSISTENT),
        Token("charge", "Charge", section=_ORDERS),
        *dated(
            Token("silence", "Radio Silence", section=_ORDERS),
            Token("full_speed", "Full Speed Ahead", section=_ORDERS),
            Counter("incoming", "Incoming Fire", section=_ORDERS),
        ),
        Counter("coordinated", "Coordinated Fire", section=_ORDERS),
        Token("boost", "Sensor Boost", section=_EW),
        Counter("jammed", "Sensor Jamming", section=_EW),
        *dated(Counter("interference", "Sensor Interference", section=_EW)),
    ),
    figures={
        **blitz.MODEL_FIGURES,
        "crippled": it.no_hull | it.overheated,
        "shorted": it.haywire & (it.haywire + it.damage > it.boxes),
        "deployment": either(it.support, of_group(it.support_at), of_group(it.primary_at)),
        "in_reserve": it.deployment & (it.deployment < _OFF_BOARD),
        "off_board": it.deployment.equals(_OFF_BOARD),
        "done": it.activated | it.out | it.deployment | of_carrier(it.activated),
        "held": it.standby | it.stuck | it.shorted | it.fortification,
        "stance": either(
            it.held,
            1,
            either(
                it.crippled & ~it.infantry,
                it.posture.equals(1),
                either(it.full_speed, 2, it.posture),
            ),
        ),
        "cp_limit": it.cp_given + (it.grel_leader & (of_group(_PRIMARY_LOSSES) < _GREL_UNIT // 2)),
        # 15.0: a deputy's point is for itself alone until it takes over.
        "cp_name": pick(it.commands | it.out, "CP, for itself", "CP"),
        "gun": _penalty(it.rugged_weapons, it.fragile_weapons),
        "pilot": _penalty(it.rugged_movement, it.fragile_movement),
        "ew": _penalty(it.rugged_ew, it.fragile_ew),
        "slowed": pick(it.infantry, "No top speed. ", ""),
        "blinded": pick(
            either(it.infantry | it.rugged_sensors, 0, it.fragile_sensors + 1),
            "",
            "Half detection. ",
            "No detection. ",
        ),
    },
    effects=(
        blitz.DESTROYED,
        Effect(
            it.crippled,
            "Crippled",
            "GUN {gun}, PILOT {pilot}, EW {ew}, other tests −1D6. {slowed}{blinded}Aux is off.",
            "warn",
        ),
        Effect(
            it.shorted,
            "Immobilized",
            "Haywire and damage exceed its DC: PILOT 6+, and actions only for damage control.",
            "bad",
        ),
        Effect(it.stuck & ~it.shorted, "Immobilized", "It can't move.", "warn"),
        Effect(it.fire, "Fire {fire}", tone="warn"),
        Effect(it.corrosion, "Corrosion {corrosion}", tone="warn"),
        Effect(it.haywire, "Haywire {haywire}", tone="warn"),
        Effect(it.jammed, "Jammed {jammed}", "−{jammed}D6 to its actions.", "warn"),
        Effect(it.takes_over, "In command", "It has taken over, and may spend its CP on others."),
        Effect(it.inspired, "Skill +{inspired}", "From the duelist's example."),
        Effect(it.in_reserve, "In reserve"),
        Effect(it.off_board, "Off-board", "Its actions are Standby tokens."),
        Effect(it.standby, "Standby {standby}"),
        *blitz.POSTURE_EFFECTS,
        Effect(it.hull_down, "Hull down", "PILOT is a step better in cover; without it, braced."),
        Effect(it.hiding, "Hiding", "It has Stealth."),
        Effect(it.airborne, "Airborne"),
        Effect(it.smoke, "In smoke", "Light cover until Cleanup."),
        Effect(it.silence, "Radio Silence", "Until its unit next activates, or it attacks."),
        Effect(it.charge, "Charge", "+1D6 to PILOT tests."),
        Effect(it.full_speed, "Full Speed", "Until the start of its next activation."),
        Effect(it.incoming, "Incoming Fire {incoming}", "Until its unit next activates."),
        Effect(it.coordinated, "Coordinated Fire {coordinated}"),
        Effect(it.boost, "Sensor Boost"),
        Effect(it.interference, "Interference {interference}", "Until it next activates."),
    ),
    # 9.6
    rolls=(
        Roll(
            it.fire,
            "Fire: roll {fire}D6 on PILOT. Each success lowers it by 1; each failure is 1 damage.",
            ("fire", "damage"),
        ),
        Roll(
            it.corrosion,
            "Corrosion: roll {corrosion}D6 on PILOT. Any success lowers it by 1, and any failure "
            "is 1 damage in all.",
            ("corrosion", "damage"),
        ),
        Roll(
            it.haywire,
            "Haywire: roll {haywire}D6 on EW. Each success lowers it by 1.",
            ("haywire",),
        ),
        Roll(it.overheated, "Weather: one success on a PILOT roll ends it.", ("overheated",)),
    ),
    resets=(
        *cleared("spent", "activated", "posture", "cp", "skill", "smoke", "charge", "coordinated"),
        Change("standby", it.off_board * it.actions),
        # 2.14
        *(Change(key, when=it.infantry) for key in ("fire", "corrosion", "haywire")),
    ),
)


def _deployment(key: str, label: str, members: Formula) -> Choice:
    """16.1, 16.2c"""
    members &= ~it.part

    def all_have(fact: Formula) -> Formula:
        return ~over_models(members & ~fact)

    return Choice(
        key,
        label,
        also="setup",
        shown=over_models(members),
        options=(
            "On the table",
            "Stealth reserve",
            "Airdrop reserve",
            "Recon reserve",
            "Off-board",
        ),
        allowed=(1, all_have(it.stealth), all_have(it.airdrop), all_have(it.ua_RC), 1),
        then=(Change("standby", it.off_board * it.actions, when=members, on="models"),),
    )


def _arrival(key: str) -> Roll:
    text = "Reserves may deploy. In round 1, an airdrop needs a success on a CMD roll."
    return Roll(it[key] & (it[key] < _OFF_BOARD), text, (key,))


_GROUP = Tracker(
    marks=(
        group_activation(
            Change("posture", on="models"),
            Change("charge", on="models"),
            *expiry(_LINGERING, "models"),
        ),
        _deployment("primary_at", "Primary Unit", ~it.support),
        _deployment("support_at", "Support Unit", it.support),
    ),
    figures={**GROUP_FIGURES, "leader_lost": blitz.LEADER_LOST},
    rolls=(_arrival("primary_at"), _arrival("support_at")),
    resets=cleared("activated"),
)

# 16.0
_ZONES = {
    "": "",
    "Narrow": "A third of the table, from each short edge.",
    "Wide": "A third of the table, from each long edge.",
    "Diagonal": "Opposite corner ninths, each with one ninth beside it.",
    "Divided": "Two opposite corner ninths each.",
}
_CONDITIONS = {
    "": "",
    "Fog": 'Beyond 18", everything is in full light cover. Satellites see nothing.',
    "EM storm": "Comms that nobody jams are jammed on 2D6 at 5+.",
    "White sand": "One die of each action test is sand: on a 1, take Corrosion 1.",
    "Extreme heat or cold": "Each model rolls PILOT now, and starts crippled with no success.",
    "Normal": "Each piece of area terrain is dangerous on a roll of 6.",
}
_OBJECTIVES = {
    "": "",
    "Assassinate": "Destroy the enemy CO.",
    "Recon": "Make detailed scans of two enemy models from different units.",
    "Protect": "Keep alive a commander, drawn at random in the first Cleanup.",
    "Hold": "End the game in control of the one of your two markers that you secretly chose.",
    "Capture": "Control the enemy marker that you secretly chose for two Cleanups running.",
    "Wipe Them Out": "Halve the actions of an enemy group, drawn at random in the first Cleanup.",
}
_SLOTS = (1, 2, 3)


def _rolled(
    key: str, label: str, table: dict[str, str], die: tuple[int, ...], secret: bool = False
) -> Choice:
    return Choice(
        key,
        label,
        section="Set-up",
        also="setup",
        secret=secret,
        options=tuple(table),
        meanings=tuple(table.values()),
        die=die,
    )


def _first_cleanup_of(objective: str) -> Formula:
    first, second, third = (
        it[f"objective{n}"].equals([*_OBJECTIVES].index(objective)) for n in _SLOTS
    )
    return it.round.equals(1) & (first | second | third)


_FORCE = Tracker(
    marks=(
        INITIATIVE,
        *(Token(f"met{n}", f"{{objective{n}}} achieved", section="Victory") for n in _SLOTS),
        Token("casualties", "Casualties won", section="Victory"),
        Counter("other_vp", "Other VP", section="Victory"),
        Counter("enemy_vp", "Opponent's VP", section="Victory"),
        _rolled("zones", "Zones", _ZONES, (1, 1, 2, 2, 3, 4)),
        _rolled("length", "Rounds", dict.fromkeys(("", "5", "6", "7"), ""), (1, 2, 2, 2, 2, 3)),
        _rolled("conditions", "Conditions", _CONDITIONS, (1, 2, 3, 4, 5, 5)),
        # Objectives that are picked, not rolled, are secret too.
        *(
            _rolled(f"objective{n}", f"Objective {n}", _OBJECTIVES, (1, 2, 3, 4, 5, 6), secret=True)
            for n in _SLOTS
        ),
        Choice(
            "primary",
            "Primary objective",
            section="Set-up",
            also="setup",
            secret=True,
            help="It counts double.",
            options=("", *(f"{{objective{n}}}" for n in _SLOTS)),
        ),
    ),
    figures={
        **blitz.FORCE_FIGURES,
        "rounds": either(it.length, it.length + 4, 0),
        "vp": sum(
            (it[f"met{n}"] * (it.primary.equals(n) + 1) for n in _SLOTS),
            it.casualties + it.other_vp,
        ),
        "waiting": over_groups(~it.done),
        "enemy_standing": of_enemy(it.standing),
        "duelists": over_models(it.duelist),
        "standing": over_models(blitz.STANDING * ~it.in_reserve),
    },
    effects=(
        Effect(1, "Casualties", "{standing} TV of yours counts. It is 1 VP, and breaks ties."),
        Effect(it.has_enemy, "Theirs", "{enemy_standing} TV, as you have marked them."),
    ),
    rolls=(
        Roll(_first_cleanup_of("Protect"), "Protect: draw one of your commanders at random."),
        Roll(_first_cleanup_of("Wipe Them Out"), "Wipe Them Out: draw an enemy group at random."),
        Roll(1, "Check the objectives.", (*(f"met{n}" for n in _SLOTS), "enemy_vp")),
        Roll(
            1, "Initiative: each side's top commander makes a CMD check.", ("initiative",), "start"
        ),
    ),
    resets=cleared("initiative"),
    readouts=FORCE_READOUTS,
)


def _pieces(force: Force, squad: Squad, line: Line, row: ModelReport) -> Iterator[Piece]:
    points = int(force.ruleset.command(force, line).figures.get("CP", 0))
    sublist = force.sublist.id if force.sublist else ""
    if sublist == "sra" and line.rank in ("co", "cgl"):
        # Specialized training
        points += len({_type(force, other) for other in force.group_at(squad.path).lines}) == 1
    # Built to be the best
    grel = sublist == "grel" and all("GREL" in other.unit.name for other in squad.lines)
    six = sum(other.count for other in squad.lines) == _GREL_UNIT
    own = {"cp_given": points, "grel_leader": grel and six and line.rank not in ("", "co")}
    own["duelist"] = blitz.has_trait(row.stats, "Duelist")
    return blitz.pieces_of(row.stats, row.actions // row.count, own)


def _type(force: Force, line: Line) -> str:
    return force.ruleset.stat_line(line.unit).values["Type"].partition(" ")[0]


PLAY = Play(
    force=_FORCE,
    group=_GROUP,
    model=_MODEL,
    pieces=_pieces,
    new_round="Actions, CP and skill points come back, and every model is ready. Standby and smoke "
    "go, and Infantry lose their persistent damage tokens.",
    odds=OddsFill(
        attacker={
            "damage": it.damage,
            "attacker_posture": blitz.POSTURE_FOR_ODDS,
            "attack_extra": -least(it.jammed + (it.overheated & ~it.no_hull), MOST_EXTRA_DICE),
        },
        target={
            "damage": it.damage,
            "target_posture": blitz.POSTURE_FOR_ODDS,
            "hull_down": pick(it.hull_down, False, True),
            "airborne": pick(it.airborne, False, True),
            "cover": pick(it.smoke, "none", "light"),
            "attack_reroll": pick(it.coordinated > 0, False, True),
            "defence_extra": it.charge - (it.overheated & ~it.no_hull),
        },
    ),
)
