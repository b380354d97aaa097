"""What Silhouette Core tracks at Melee scale. Numbers are sections of its book."""

from collections.abc import Iterator

from rules.catalogue.records import Upgrade
from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.report import ModelReport
from rules.games.silcore_melee import cards, data
from rules.games.silcore_melee.fielding import Figure
from rules.games.silcore_melee.ruleset import MeleeRuleset
from rules.play.common import (
    FORCE_READOUTS,
    GROUP_FIGURES,
    INITIATIVE,
    VICTORY_POINTS,
    cleared,
    entered,
)
from rules.play.formulas import Value, either, greatest, it, of_force, over_models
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

_ALIVE, _STATE, _KIT = ~it.vehicle, "Condition", "Kit"
# More would not fit on a phone's sheet.
_MOST_BOXES = 60
_SPEEDS = ("Jogging", "Stationary", "Running", "Sprinting", "Prone", "Climbing")
_MODIFIERS = (
    "Attack 0, defense 0.",
    "Attack +2, defense −3.",
    "Attack −1, defense +2.",
    "Attack −2 (−3 at range), defense +3.",
    "Attack −1 (+1 at range), defense −2 (0 at range). Half Jog.",
    "Attack −3, defense −2. No two-handed weapons.",
)


def _wounds(light: Value, heavy: Value) -> tuple[Change, ...]:
    """4.3.6, 4.3.7 and 4.4.3. A Heavy wound is `light` too. Tests are owed until marked as made."""
    taken = either(light, either(heavy, 2, 1), 0)
    return (
        Change("shock", it.shock + taken, when=_ALIVE),
        Change("lost", it.lost + taken * 10, when=it.vehicle),
        Change("knockout", 1, when=_ALIVE & light & ~it.unconscious),
        Change("knockdown", 1, when=_ALIVE & heavy & ~it.unconscious & ~it.stimmed),
    )


_MODEL = Tracker(
    marks=(
        Boxes("shock", "System Shock", shown=_ALIVE, tracks=(("Shock", it.boxes),)),
        Move("light", "Light", also="row", enabled=~it.out, then=_wounds(1, 0)),
        Move("heavy", "Heavy", also="row", enabled=~it.out, then=_wounds(1, 1)),
        Uses("spent", "Actions", also="row", enabled=it.acts, most=it.extra + 1),
        Token("activated", "Done", also="row", enabled=it.acts),
        Move(
            "hit",
            "Hit",
            enabled=~it.out & it.heavy_at,
            asks="Damage (MoS × DM)",
            then=(
                Change("killed", 1, when=it.amount >= it.overkill_at),
                # A vehicle's thresholds move with its Armor, so the hit is graded first.
                Change("grade", (it.amount >= it.light_at) + (it.amount >= it.heavy_at)),
                *_wounds(it.grade >= 1, it.grade >= 2),
            ),
        ),
        Counter("grade", "", shown=0),
        Counter("lost", "Armor lost", shown=it.vehicle, most=9999, leap=10),
        Choice(
            "speed",
            "Speed",
            shown=_ALIVE,
            options=_SPEEDS,
            allowed=(1, 1, ~it.jog_only, ~it.jog_only, 1, 1),
            meanings=_MODIFIERS,
        ),
        Counter("extra", "Extra actions", most=9),
        Token("knockout", "Knockout test owed", section=_STATE, shown=_ALIVE),
        Token("knockdown", "Knockdown test owed", section=_STATE, shown=_ALIVE),
        Token(
            "unconscious",
            "Unconscious",
            section=_STATE,
            shown=_ALIVE,
            then=cleared("knockout", "knockdown", "fading"),
        ),
        Token("down", "Knocked down", section=_STATE, shown=_ALIVE, then=cleared("knockdown")),
        Token("killed", "Killed or removed", section=_STATE),
        Token("fading", "", shown=0),
        Token("stimmed", "Stimkit taken", section=_KIT, shown=it.stimulant),
        entered(
            "entered_boxes",
            "System Shock boxes",
            _ALIVE & ~it.own_boxes,
            start=it.usual_boxes,
            most=60,
        ),
        entered(
            "entered_heavy",
            "Heavy threshold, unarmored",
            it.lacks_heavy,
            start=25,
            most=999,
            leap=5,
        ),
        entered("entered_armor", "Armor (Tactical × 10)", it.vehicle, most=9999, leap=10),
    ),
    figures={
        "boxes": either(it.own_boxes, it.own_boxes, greatest(it.entered_boxes, 1)),
        "plating": greatest(it.entered_armor - it.lost, 0),
        "bare": either(it.lacks_heavy, it.entered_heavy, it.own_heavy),
        "light_at": either(it.vehicle, it.plating, (it.bare + 1) // 2 + it.armor),
        "heavy_at": either(it.vehicle, it.plating * 2, it.bare + it.armor),
        "overkill_at": either(it.vehicle, it.plating * 3, it.bare * 2 + it.armor),
        "dying": _ALIVE & (it.shock >= it.boxes),
        "out": it.killed | (it.vehicle & it.entered_armor & ~it.plating),
        "acts": ~it.out & ~it.unconscious,
        "done": it.activated | ~it.acts,
        "penalty": ~it.stimmed * it.shock,
        "shaken": ~it.fearless * of_force(it.morale),
        "jog_now": greatest(it.jog - it.penalty, 0),
        "run_now": greatest(it.jog * 2 - it.penalty, 0),
        "sprint_now": greatest(it.jog * 3 - it.penalty, 0),
        "knockout_at": it.shock + 1,
        "treat_at": it.shock + 2,
    },
    effects=(
        Effect(it.out, "Out", "It takes no further part.", "bad"),
        Effect(
            it.dying,
            "Dying",
            "It dies as the round ends, unless treated: Medicine against {treat_at}.",
            "bad",
        ),
        Effect(
            it.unconscious & ~it.fading,
            "Unconscious",
            "Revive it by the end of next round: a Medipack, or Medicine against {treat_at}.",
            "bad",
        ),
        Effect(
            it.unconscious & it.fading,
            "Unconscious, last round",
            "Revive it this round: a Medipack, or Medicine against {treat_at}.",
            "bad",
        ),
        Effect(it.knockout, "Test SPI {knockout_at}", "On a failure, it is unconscious.", "warn"),
        Effect(it.knockdown, "Test BOD {treat_at}", "On a failure, it is knocked down.", "warn"),
        Effect(it.penalty, "Shock −{shock}", "On all its actions, and on its Move.", "warn"),
        Effect(
            it.down, "Knocked down", "No attacks, and −3 to defense. It comes up prone.", "warn"
        ),
        Effect(it.shaken, "Morale −{shaken}", "On all its tests, until rallied.", "warn"),
        Effect(
            it.stimmed,
            "Stimmed",
            "Each action takes BOD against 5: a failure is a Light wound, and a fumble a Heavy.",
        ),
        Effect(it.extra, "Rushed −{extra}", "On each of this round's actions."),
        Effect(it.heavy_at, "{light_at}/{heavy_at}/{overkill_at}"),
        Effect(it.vehicle & ~it.entered_armor, "Armor unknown", "Enter its Armor below."),
        Effect(it.speed, "{speed}"),
    ),
    rolls=(
        Roll(
            it.dying & ~it.out,
            "It dies now, unless it has been treated.",
            ("shock",),
        ),
        Roll(
            it.unconscious & it.fading & ~it.out,
            "It is removed now, unless it has been revived.",
            ("unconscious",),
        ),
        Roll(
            it.twitchy & it.acts,
            "Twitchy: unless in close combat, it loses its action on a 1.",
            ("spent",),
            "start",
        ),
    ),
    resets=(
        *cleared("activated", "spent", "extra", "knockout", "knockdown"),
        Change("killed", 1, when=it.dying | (it.unconscious & it.fading)),
        Change("fading", it.unconscious),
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
        Counter(
            "morale",
            "Morale penalty",
            shown=it.uses_morale,
            most=9,
            help="Once a quarter are down, each loss takes a Leadership test against 4.",
        ),
        *VICTORY_POINTS,
    ),
    figures={
        "waiting": over_models(~it.done),
        "losses": over_models(~it.acts),
        "uses_morale": over_models(it.morale_rules) > 0,
    },
    effects=(
        Effect(
            it.uses_morale & (it.losses * 4 >= over_models(1)),
            "Morale: {losses} down",
            "Test Leadership against 4 at each loss. On a failure, retreat or take −1.",
            "warn",
        ),
    ),
    rolls=(Roll(1, "The Commanders roll Combat Sense for initiative.", ("initiative",), "start"),),
    resets=cleared("initiative"),
    readouts=FORCE_READOUTS,
)


def _pieces(force: Force, squad: Squad, line: Line, row: ModelReport) -> Iterator[Piece]:
    assert isinstance(force.ruleset, MeleeRuleset)
    figure = force.ruleset.figure(force, line)
    stats, vehicle = cards.derive(figure), data.VEHICLE in line.unit.tags
    facts = {
        "vehicle": vehicle,
        "own_boxes": min(stats.shock or 0, _MOST_BOXES),
        "usual_boxes": max(1, 5 + (stats.spi or 0)),
        "own_heavy": stats.thresholds[1] - stats.armor if stats.thresholds else 0,
        "lacks_heavy": not (stats.thresholds or vehicle),
        "armor": stats.armor,
        "jog": stats.jog or 0,
        "fearless": figure.fearless,
        "morale_rules": bool(force.options.get(data.MORALE)),
        "stimulant": figure.has(data.STIMULANT),
        "twitchy": figure.has(data.TWITCHY),
        "jog_only": figure.has(data.JOG_ONLY),
    }
    marks, effects, off = _weapons(figure), list[Effect](), dict[str, Value]()
    for at, (upgrade, _, count, own) in enumerate(figure.holdings()):
        key = f"kit{at}"
        if own.fuel:
            fuel = own.fuel * count
            marks.append(Counter(key, f"{upgrade.name} fuel", section=_KIT, most=fuel, start=fuel))
        elif data.ONE_USE in upgrade.tags:
            marks.append(Uses(key, upgrade.name, section=_KIT, most=count))
        elif data.ONCE_A_GAME in upgrade.tags:
            marks.append(Uses(key, upgrade.name, section="Once a game", most=1))
            off[upgrade.name] = it[key]
        elif data.PREGAME in upgrade.tags:
            label = f"{upgrade.name} −1"
            marks.append(Token(key, label, section=_STATE, also="setup", help=upgrade.summary))
            effects.append(Effect(it[key], label, "On all its rolls, for the whole game.", "warn"))
    readouts = {"DT": "{light_at}/{heavy_at}/{overkill_at}"}
    if stats.jog is not None:
        readouts["Move"] = "{jog_now}/{run_now}/{sprint_now}"
    off |= _spent_weapons(figure)
    tracker = Tracker(marks=tuple(marks), effects=tuple(effects), readouts=readouts, off=off)
    yield Piece(row.stats, facts, tracker)


def _carried(figure: Figure) -> Iterator[tuple[int, Upgrade, int]]:
    """Each weapon that can run out, with its place on the card and its shots when full."""
    tables = figure.tables
    for at, (upgrade, count) in enumerate(cards.carried(figure), len(figure.card.attacks)):
        ammo = 1 if tables.kinds[upgrade.id] == "grenade" else tables.effects[upgrade.id].ammo
        if isinstance(ammo, int):
            yield at, upgrade, ammo * count


def _weapons(figure: Figure) -> list[Mark]:
    marks: list[Mark] = []
    for at, upgrade, shots in _carried(figure):
        key, section, name = f"ammo{at}", weapon_key(at), upgrade.name
        label = f"{name}s" if figure.tables.kinds[upgrade.id] == "grenade" else f"{name} ammo"
        leap = 10 if shots > 10 else 0
        marks.append(Counter(key, label, section=section, most=shots, start=shots, leap=leap))
        if spare := cards.reloads(figure, upgrade):
            load, left = shots // figure.held[upgrade.id, ""], it[f"reloads{at}"]
            refill = Change(key, it[key] + load), Change(f"reloads{at}", left - 1)
            marks += [
                Counter(
                    f"reloads{at}", f"{name} reloads", section=section, most=spare, start=spare
                ),
                Move(
                    f"reload{at}",
                    f"Reload {name}",
                    section=section,
                    enabled=left & (it[key] < shots),
                    then=(*refill, Change("spent", it.spent + 1)),
                ),
            ]
    return marks


def _spent_weapons(figure: Figure) -> dict[str, Value]:
    return {weapon_key(at): ~it[f"ammo{at}"] for at, *_ in _carried(figure)}


PLAY = Play(
    force=_FORCE,
    group=Tracker(figures={**GROUP_FIGURES}),
    model=_MODEL,
    pieces=_pieces,
    new_round="Every figure is ready, with its action back. The dying die, and so do those who "
    "have been unconscious since last round. Command Points don't come back.",
)
