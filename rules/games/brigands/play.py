"""What Brigands tracks at the table. Numbers are sections of its book."""

from collections.abc import Iterator

from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.report import ModelReport
from rules.games.blitz_common import play as blitz
from rules.games.brigands.data.catalogue import DUELIST
from rules.play.common import (
    FORCE_READOUTS,
    GROUP_FIGURES,
    INITIATIVE,
    cleared,
    group_activation,
    model_activation,
)
from rules.play.formulas import (
    Formula,
    either,
    it,
    of_carrier,
    of_enemy,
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

_SAVED_ACTIONS = it.actions + it.autopilot

_MODEL = Tracker(
    marks=(
        blitz.DAMAGE,
        blitz.ACTIONS,
        # 2.1
        model_activation("Used", Change("posture")),
        blitz.POSTURE,
        Uses(
            "cp",
            "CP",
            also="force",
            shown=it.rank_co | it.rank_cgl | it.rank_xo | it.rank_2ic,
            enabled=it.commands,
            most=it.cp_limit,
        ),
        Uses("skill", "Skill point", shown=it.vet, enabled=~it.out, most=1),
        Counter("standby", "Standby", shown=it.actions, most=_SAVED_ACTIONS),
        Counter("overwatch", "Overwatch", shown=it.actions, most=_SAVED_ACTIONS),
        Counter("ecm", "ECM Defense"),
        Token("haywire", "Haywire", section="Tokens"),
        Token("corrosion", "Corrosion", section="Tokens", shown=~it.infantry),
        Token("airborne", "Airborne", section="Tokens", shown=it.vtol, enabled=~it.crippled),
        Token("smoke", "In smoke", section="Tokens"),
        Token("coordinated", "Coordinated Attack", section="Tokens"),
        Token("keep", "Keep Overwatch", section="Tokens", shown=it.actions, enabled=it.overwatch),
    ),
    figures={
        **blitz.MODEL_FIGURES,
        # 5.7b
        "crippled": it.no_hull | it.haywire,
        "penalty": it.no_hull + it.haywire,
        "slowed": pick(it.infantry, "No top speed, and half sensor range. ", ""),
        "grounded": pick(it.vtol, "", " It can't be Airborne."),
        # 7.1, 7.4c
        "cp_limit": it.commands * ((it.rank_co | it.rank_xo) + 1),
        "aloft": (it.airborne & ~it.crippled) | of_group(it.falling),
        "done": it.activated | it.out | of_group(it.falling) | of_carrier(it.activated),
        "stance": either(
            it.overwatch | it.fortification,
            1,
            either(it.crippled & ~it.infantry, it.posture.equals(1), it.posture),
        ),
        "keeps": it.keep & it.overwatch,
    },
    effects=(
        blitz.DESTROYED,
        Effect(
            it.crippled,
            "Crippled",
            "−{penalty}D6 to all rolls. {slowed}Aux is off.{grounded}",
            "warn",
        ),
        Effect(it.haywire, "Haywire", tone="warn"),
        Effect(it.corrosion, "Corrosion", "A marginal hit in every Setup.", "warn"),
        Effect(it.takes_over, "In command", "It has taken over, with {cp_limit} CP."),
        Effect(it.standby, "Standby {standby}"),
        Effect(it.overwatch, "Overwatch {overwatch}"),
        *blitz.POSTURE_EFFECTS,
        Effect(it.aloft, "Airborne", '12" up, and +1D6 to defend.'),
        Effect(it.ecm, "ECM Defense {ecm}"),
        Effect(it.smoke, "In smoke", "Light cover until Setup."),
        Effect(it.coordinated, "Coordinated Attack", "Ranged attacks on it get a re-roll."),
    ),
    # 1.8, 6.2
    rolls=(
        Roll(it.corrosion, "Corrosion: roll 1D6, and take 1 damage on a 4+.", ("damage",)),
        Roll(it.overwatch, "It may keep Overwatch in place of its actions.", ("keep",)),
    ),
    resets=(
        Change("spent", it.keeps * it.actions),
        Change("overwatch", it.keeps * _SAVED_ACTIONS),
        Change("airborne", when=it.crippled),
        *cleared("keep", "activated", "posture", "cp", "skill", "standby", "ecm", "haywire"),
        *cleared("smoke", "coordinated"),
    ),
)


def _all_have(fact: Formula, among: Formula) -> Formula:
    return ~over_models(among & ~it.part & ~fact)


def _flanks(squad: Formula) -> Formula:
    return _all_have(it.ua_RC, squad) | _all_have(it.stealth, squad)


# 7.5
_ORDERS = {
    "evade": ("Evade", 'Within 6" of the leader, re-roll every defence. It lasts the round.'),
    "charge": ("Charge", 'Within 6" of the leader, melee at top speed has no penalty.'),
    "tight": ("Tight Maneuvers", "One more turn in each move."),
    "emergency": ("Emergency Measures", "Ignore being crippled, or a Haywire token."),
    "reposition": ("Reposition", "Models at combat speed may go on Overwatch."),
}
_GROUP = Tracker(
    marks=(
        group_activation(Change("posture", on="models")),
        *(Token(key, name, section="Orders") for key, (name, _) in _ORDERS.items()),
        # 11.4b
        Choice(
            "deployment",
            "Deployment",
            also="setup",
            options=("Standard", "Airdrop", "Airdrop, landing late", "Amphibious", "Flank"),
            allowed=(
                1,
                _all_have(it.airdrop, ~it.part),
                _all_have(it.airdrop, ~it.part),
                _all_have(it.amphibious, ~it.part),
                _flanks(it.support) & _flanks(~it.support),
            ),
            meanings=("", "Roll 1D6 + the leader's Init: under 3, it lands late.", "", "", ""),
        ),
    ),
    figures={
        **GROUP_FIGURES,
        "leader_lost": blitz.LEADER_LOST,
        "falling": it.deployment.equals(2),
    },
    effects=(
        Effect(it.falling, "Airborne", "It lands in the next Setup."),
        *(
            Effect(it[key] if key == "evade" else it[key] & ~it.activated, name, text)
            for key, (name, text) in _ORDERS.items()
        ),
    ),
    resets=(*cleared("activated", *_ORDERS), Change("deployment", 1, when=it.falling)),
)

# 11.3: what each needs in the force, and what it asks.
_OBJECTIVES = {
    "Assassinate": ("SK SF SI", "Destroy the enemy Force Commander."),
    "Scan": ("RC SF", "Make detailed scans of three enemy models from different units."),
    "Break the Line": ("GP SK LT RC VL", "End with half of a group's actions in the enemy's zone."),
    "Hold": ("GP FS ST HT IN SI", "End the game in control of both of your markers."),
    "Capture": ("GP SK LT IN SI SF", "Take two of the three markers that the enemy places."),
    "Wipe Them Out": ("FS ST HT", "Halve the actions of the enemy's dearest group."),
    "Demolitions": ("EG FS HT SF", "Destroy the marker that the enemy places: AR 8, 8 Hull."),
    "Lead By Example": ("", "Your duelist destroys its own TV in enemy models."),
}
_SLOTS = (1, 2, 3)


def _objective(slot: int) -> Choice:
    def allowed(index: int, uas: str) -> Formula:
        needs = [it[f"ua_{ua}"] for ua in uas.split()] or [it.duelist]
        free = over_models(sum(needs[1:], needs[0])) > 0
        for other in sorted({*_SLOTS} - {slot}):
            free &= ~it[f"objective{other}"].equals(index)
        return free

    rows = _OBJECTIVES.values()
    return Choice(
        f"objective{slot}",
        f"Objective {slot}",
        section="Set-up",
        also="setup",
        shown=it.limit >= 100 if slot == 3 else 1,
        options=("", *_OBJECTIVES),
        allowed=(1, *(allowed(index, uas) for index, (uas, _) in enumerate(rows, 1))),
        meanings=("", *(text for _, text in rows)),
    )


_FORCE = Tracker(
    marks=(
        INITIATIVE,
        *(
            Token(
                f"met{n}",
                f"{{objective{n}}} achieved",
                section="Victory",
                shown=_objective(n).shown,
            )
            for n in _SLOTS
        ),
        Token("casualties", "Casualties won", section="Victory"),
        Counter("enemy_vp", "Opponent's objectives", section="Victory"),
        Choice("length", "Rounds", section="Set-up", also="setup", options=("", "5", "6")),
        Choice(
            "zones",
            "Zones",
            section="Set-up",
            also="setup",
            options=("", "Narrow", "Wide", "Corner"),
            meanings=(
                "",
                "A third of the table, from each short edge.",
                "A third of the table, from each long edge.",
                "Opposite corner ninths, each with the two ninths beside it.",
            ),
            die=(1, 1, 2, 2, 3, 3),
        ),
        *map(_objective, _SLOTS),
    ),
    figures={
        **blitz.FORCE_FIGURES,
        "rounds": either(it.length, it.length + 4, 0),
        "vp": it.met1 + it.met2 + it.met3 + it.casualties,
        "waiting": over_groups(~it.done),
        "standing": over_models(blitz.STANDING),
        "enemy_standing": of_enemy(it.standing),
    },
    effects=(
        Effect(
            1, "Casualties", "{standing} TV of yours counts. It is an objective, and breaks ties."
        ),
        Effect(it.has_enemy, "Theirs", "{enemy_standing} TV, as you have marked them."),
    ),
    rolls=(
        Roll(
            1,
            "Initiative: 1D6, +4 for a Force Commander or +2 for a group leader, + Init, −1 if "
            "crippled. Then take turns to put up ECM Defense.",
            ("initiative",),
            "start",
        ),
    ),
    resets=cleared("initiative"),
    readouts=FORCE_READOUTS,
)


def _pieces(force: Force, squad: Squad, line: Line, row: ModelReport) -> Iterator[Piece]:
    duelist = any(DUELIST in bought.upgrade.tags for bought in line.upgrades)
    return blitz.pieces_of(row.stats, row.actions // row.count, {"duelist": duelist})


# Emergency Measures lifts lost Hull or Haywire, but not both (7.5e).
_ATTACK_PENALTY = it.penalty - (it.crippled & of_group(it.emergency & ~it.activated))

PLAY = Play(
    force=_FORCE,
    group=_GROUP,
    model=_MODEL,
    pieces=_pieces,
    new_round="Actions, CP and skill points come back. Orders, smoke and every token but Corrosion "
    "go, unless a model keeps Overwatch.",
    odds=OddsFill(
        attacker={
            "damage": it.damage,
            "attacker_posture": blitz.POSTURE_FOR_ODDS,
            "attacker_crippled": pick(_ATTACK_PENALTY > 0, False, True),
            "attack_extra": -(_ATTACK_PENALTY > 1),
        },
        target={
            "damage": it.damage,
            "target_posture": blitz.POSTURE_FOR_ODDS,
            "airborne": pick(it.aloft, False, True),
            "cover": pick(it.smoke, "none", "light"),
            "attack_reroll": pick(it.coordinated, False, True),
            "target_crippled": pick(it.penalty > 0, False, True),
            "defence_extra": -(it.penalty > 1),
        },
    ),
)
