"""What Silhouette Core tracks at Fleet scale. Numbers are sections of its book."""

from collections.abc import Iterable, Iterator

from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.report import ModelReport, StatLine
from rules.games.compiling import typed_stats
from rules.games.silcore_fleet.cards import System, hull_systems, movement_systems, weapon_systems
from rules.games.silcore_fleet.data import UnitStats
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
from rules.play.formulas import Formula, Value, either, greatest, it, over_groups, over_models
from rules.play.vocabulary import (
    Boxes,
    Change,
    Choice,
    Counter,
    Effect,
    Mark,
    Piece,
    Play,
    Roll,
    Token,
    Tracker,
    Uses,
    weapon_key,
)

_STAND, _SHIP = it.stand, ~it.stand
_HULL, _MOVEMENT, _POSTURE, _ROUND = "Main Hull", "Movement", "Posture", "This round"
_USUAL_ACTIONS, _USUAL_MEMBERS = 2, 5
_FORMATIONS = {
    "Neutral": "No modifiers.",
    "Column": "A quarter more movement, and half DM.",
    "Line": "Double the ROF for massed fire. −1 more against attacks from behind.",
    "Echelon left": "Its fire arcs turn 90° left.",
    "Echelon right": "Its fire arcs turn 90° right.",
    "Circle": "It fires and defends all round, with half DM and half movement.",
}
_STANCES = {
    "Neutral": "No modifiers.",
    "Offensive": "A die more to attack, and one less for defense and initiative.",
    "Defensive": "A die more for defense and initiative, and one less to attack.",
}


def _posture(key: str, meanings: dict[str, str]) -> Choice:
    options, texts = tuple(meanings), tuple(meanings.values())
    return Choice(key, key.title(), section=_POSTURE, shown=_STAND, options=options, meanings=texts)


def _entered(name: str, shown: Value, start: int) -> Counter:
    lacking = ~it[f"printed_{name}"] & shown
    return entered(f"entered_{name}", f"{name.title()} at the start", lacking, start=start, most=30)


def _declared(key: str, label: str) -> Counter:
    """6.1.3: each point takes an action."""
    paying = (Change("spent", it.spent + it.amount - it[f"{key}_paid"]),)
    then = (*paying, Change(f"{key}_paid", it.amount))
    return Counter(key, label, section=_ROUND, enabled=~it.out, most=3, then=then)


def _either_figure(name: str) -> Formula:
    return either(it[f"printed_{name}"], it[f"printed_{name}"], it[f"entered_{name}"])


_MODEL = Tracker(
    marks=(
        Boxes("losses", "Members", also="row", shown=_STAND, tracks=(("Members", it.members),)),
        Uses("spent", "Actions", also="row", enabled=~it.out, most=it.actions),
        model_activation("Moved"),
        _declared("evasion", "Evasive Maneuvers"),
        _declared("aim", "Careful Aim"),
        *(Counter(f"{key}_paid", "", shown=0, most=3) for key in ("evasion", "aim")),
        Counter("mask", "Mask Signature", section=_ROUND, most=3),
        Counter("overkills", "Systems overkilled", section=_ROUND, shown=_SHIP, most=20),
        Token("jammed", "Comms jammed", section=_ROUND),
        # 6.1.3: one scale, from −3 to +3.
        Choice(
            "ew",
            "EW modifier to hit it",
            shown=_SHIP,
            options=("0", "−3", "−2", "−1", "+1", "+2", "+3"),
        ),
        _posture("stance", _STANCES),
        _posture("formation", _FORMATIONS),
        Choice(
            "altitude", "Altitude", section=_POSTURE, shown=it.air, options=("NOE", "Low", "High")
        ),
        Counter("morale", "Morale penalty", section=_POSTURE, shown=_STAND, most=9),
        Token("aboard", "Aboard a landship", section="Tokens", shown=_STAND),
        Token("wrecked", "Destroyed", section="Tokens"),
        _entered("actions", 1, _USUAL_ACTIONS),
        _entered("members", _STAND, _USUAL_MEMBERS),
    ),
    figures={
        "members": _either_figure("members"),
        "living": greatest(it.members - it.losses, 0),
        # 6.2.1: one more each time the members double.
        "massed": sum(((it.living >= 2**step) for step in range(2, 5)), it.living >= 2),
        "actions": greatest(_either_figure("actions") - it.crew_hits, 0),
        "out": it.wrecked | it.gutted | (_STAND & it.members & ~it.living),
        "done": it.activated | it.out | it.aboard,
    },
    effects=(
        Effect(it.out, "Destroyed", "It takes no further part.", "bad"),
        Effect(_STAND & ~it.out & it.massed, "Massed ROF +{massed}", "Doubled in Line."),
        Effect(it.aboard, "Aboard", "A landship's action deploys it."),
        Effect(it.evasion, "Evading {evasion}", "+{evasion} to defense, −{evasion} to attacks."),
        Effect(it.aim, "Aiming {aim}", "+{aim} against one target, −{aim} to defense."),
        Effect(it.mask, "Masked {mask}", "+{mask} Obscurement against detection."),
        Effect(it.jammed, "Jammed", "No network and no Command Points.", "warn"),
        Effect(it.ew, "EW {ew}", "{ew} to attacks against it."),
        Effect(it.stance, "{stance}"),
        Effect(it.formation, "{formation}"),
        Effect(it.altitude, "{altitude} altitude", "It moves double."),
        Effect(it.morale, "Morale −{morale}", "On every test but defense, until rallied.", "warn"),
    ),
    rolls=(
        Roll(
            it.overkills & ~it.out,
            "Cascading damage from {overkills} overkill(s): 2 dice against 6, +1 for each after "
            "the first and +2 for the Main Drive. Mark margin × 1d6 boxes.",
        ),
    ),
    # 6.1.2
    resets=cleared(
        *("activated", "spent", "mask", "jammed", "overkills"),
        *("evasion", "evasion_paid", "aim", "aim_paid"),
    ),
    readouts={"Actions": "{actions}"},
)

# 6.2.9
_SHIP_EFFECTS = (
    Effect(it.crippled & ~it.out, "Crippled", "It can't move, or has no weapon left.", "bad"),
    Effect(it.crew_hits, "Actions −{crew_hits}", "Crew damage can't be repaired.", "warn"),
    Effect(it.life_support_hits & ~it.life_support_gone, "Tests −1", "Life Support.", "warn"),
    Effect(it.life_support_gone, "Tests −2", "Life Support is destroyed.", "bad"),
    Effect(it.ewar_hits, "EWar −{ewar_hits}", tone="warn"),
    Effect(it.electronics_hits, "Electronics −{electronics_hits}", tone="warn"),
    Effect(it.drive_hits & ~it.drive_gone, "MP −{drive_hits}", tone="warn"),
    Effect(it.drive_gone, "Immobile", "Its defense rolls are 0.", "bad"),
    Effect(it.maneuver_hits, "Man −{maneuver_hits}", tone="warn"),
    Effect(it.maneuver_gone, "Can't turn", tone="warn"),
)

_FORCE = Tracker(
    marks=(
        INITIATIVE,
        Counter(
            "cp",
            "Command Points",
            help="For an action, the Commander's Skill roll less 1. They last a round.",
        ),
        *VICTORY_POINTS,
    ),
    figures={"waiting": over_groups(~it.done), "headless": over_models(it.rank_co & it.out)},
    effects=(Effect(it.headless, "Commander lost", "The Second in Command takes over.", "warn"),),
    rolls=(
        Roll(
            1,
            "Declare Evasive Maneuvers and Careful Aim. The Commander may spend an action to roll "
            "for Command Points, and then rolls for initiative.",
            ("cp", "initiative"),
            "start",
        ),
    ),
    resets=cleared("initiative", "cp"),
    readouts=FORCE_READOUTS,
)


def _pieces(force: Force, squad: Squad, line: Line, row: ModelReport) -> Iterator[Piece]:
    stats = typed_stats(line.unit, UnitStats)
    facts = {
        "stand": stats.is_stand,
        "air": stats.kind == "air",
        "printed_actions": stats.actions or 0,
        "printed_members": stats.members or 0,
    }
    whole = "bays" not in line.unit.mended
    own = _stand(stats, row.stats) if stats.is_stand else _landship(stats, whole)
    yield Piece(row.stats, facts, own)


def _stand(stats: UnitStats, card: StatLine) -> Tracker:
    """6.2.10: its ammunition."""
    marks: list[Mark] = []
    off: dict[str, Value] = {}
    for at, (mount, weapon) in enumerate(zip(stats.weapons, card.weapons, strict=True)):
        if mount.ammo:
            key, section = f"fired{at}", weapon_key(at)
            marks.append(Uses(key, f"{weapon.name} ammo", section=section, most=mount.ammo))
            off[section] = it[key] >= mount.ammo
    return Tracker(marks=tuple(marks), off=off)


def _landship(stats: UnitStats, bays_known: bool) -> Tracker:
    """6.2.7. Each system has the figures `_hits`, past its sinks, and `_gone`."""
    hull, movement = list(hull_systems(stats)), list(movement_systems(stats))
    weapons = list(weapon_systems(stats))
    marks = [
        *_component(_HULL, System("hull_sinks", "Hull sinks", stats.hull_sinks), hull),
        *_component(_MOVEMENT, System("sinks", "Movement sinks", stats.movement_sinks), movement),
        *(_boxes(system, weapon_key(at)) for at, system in enumerate(weapons)),
    ]
    figures: dict[str, Value] = {}
    for system in (*hull, *movement, *weapons):
        hits = figures[f"{system.key}_hits"] = greatest(it[system.key] - system.sinks, 0)
        figures[f"{system.key}_gone"] = hits >= system.boxes if system.boxes else 0
    figures["gutted"] = _all_gone(hull) if bays_known else 0
    figures["crippled"] = it.drive_gone | _all_gone(weapons)
    halved = (
        Effect(
            (it[f"{system.key}_hits"] >= 2) & ~it[f"{system.key}_gone"],
            f"{system.name} halved",
            "Half DM and ROF, rounded down.",
            "warn",
        )
        for system in weapons
    )
    off: dict[str, Value] = {weapon_key(at): it[f"{w.key}_gone"] for at, w in enumerate(weapons)}
    return Tracker(marks=tuple(marks), figures=figures, effects=(*_SHIP_EFFECTS, *halved), off=off)


def _component(section: str, sinks: System, systems: Iterable[System]) -> Iterator[Mark]:
    if sinks.boxes:
        yield _boxes(sinks, section)
    yield from (_boxes(system, section) for system in systems)


def _boxes(system: System, section: str) -> Mark:
    if system.boxes is None:
        return Counter(system.key, f"{system.name} boxes marked", section=section, most=30)
    tracks = ((f"{system.name} sinks", system.sinks), (system.name, system.boxes))
    return Boxes(system.key, system.name, section=section, tracks=tracks[not system.sinks :])


def _all_gone(systems: list[System]) -> Value:
    gone = [it[f"{system.key}_gone"] for system in systems]
    return sum(gone[1:], gone[0]) >= len(gone) if gone else 0


PLAY = Play(
    force=_FORCE,
    group=Tracker(
        marks=(group_activation(),), figures={**GROUP_FIGURES}, resets=cleared("activated")
    ),
    model=_MODEL,
    pieces=_pieces,
    new_round="Every group is ready, and actions come back. Evasion, aim, masking, jamming and "
    "Command Points end. EW modifiers stay.",
)
