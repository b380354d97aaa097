"""What Brutality tracks at the table. Numbers are sections of its book."""

import math
from collections.abc import Iterator

from rules.checking.secrecy import SECRET_TAG
from rules.document.force import Force
from rules.document.parts import Line, Squad
from rules.document.report import ModelReport, StatLine
from rules.play.common import FORCE_READOUTS, GROUP_FIGURES, INITIATIVE, cleared
from rules.play.formulas import Value, either, it, least, of_enemy, over_models, pick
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

_ONCE_A_GAME = ("Relocate", "Reactive Armor", "Backup Ready")
_FACTS = {
    "Analgesia": "analgesia",
    "Final Stand": "final_stand",
    "Motion Visor": "motion_visor",
    "Command Module": "command_module",
    "Overheal Canister": "canister",
    "Ejection Seat": "ejects",
    "Machine": "sentry",
}
_AUTOGUNS, _SENTRY_REACTIONS = 2, 4
_BURN = "Burn Pile"

_MODEL = Tracker(
    marks=(
        Boxes("damage", "Damage", also="row", tracks=(("HP", it.hp + it.overheal), ("Wounded", 1))),
        Uses("spent", "AP", also="row", shown=~it.sentry, enabled=it.acts, most=2),
        # 3.1
        Token(
            "activated",
            "Done",
            also="row",
            shown=~it.sentry,
            enabled=it.acts,
            help="Its unspent AP become Reaction Tokens.",
            then=(Change("reactions", it.amount * (it.motion_visor + 2 - it.spent)),),
        ),
        Counter("reactions", "Reaction Tokens"),
        Counter("overheal", "Overheal", shown=it.canister, most=(it.hp + 1) // 2),
        Counter("suppression", "Suppression"),
        Token(
            "deployed",
            "Deployed",
            section="Tokens",
            shown=it.part,
        ),
        Token("aim", "Aim", section="Tokens"),
        Token("hunker", "Hunker Down", section="Tokens"),
        Token("knockdown", "Knockdown", section="Tokens"),
        Token("flashed", "Flashed", section="Tokens"),
        Counter("burn_dice", "Burn PEN dice", section=_BURN),
        Counter("burn_bonus", "Burn PEN bonus", section=_BURN),
        Counter("burn_damage", "Burn DAM", section=_BURN),
        Token("succumbed", "", shown=0),
    ),
    # 3.3.3
    figures={
        "left": it.hp - it.damage + it.overheal,
        "wounded": it.left.equals(0) & ~it.analgesia,
        "out": (it.left < 0) & (~it.analgesia | it.succumbed),
        "fielded": ~it.out & (~it.part | it.deployed),
        "acts": it.fielded & (~it.wounded | it.final_stand),
        "done": it.activated | it.sentry | ~it.acts,
        "dod": either(it.wounded, least(it.printed_dod, -4), it.printed_dod) - it.flashed * 4,
        "sign": pick(it.dod > 0, "", "+"),
        "burning": it.burn_dice | it.burn_bonus | it.burn_damage,
        "last_act": pick(it.final_stand, "No actions", "It may only attack, at −2"),
    },
    effects=(
        Effect(it.out, "Dead", "It is removed from play.", "bad"),
        Effect(it.wounded, "Wounded", "{last_act}. No ZOC, and DOD {dod}, until healed.", "warn"),
        Effect(it.ejects & it.left.equals(0), "Ejects", "Deploy its pilot in its place.", "warn"),
        Effect(it.analgesia & (it.left < 0), "Dying", "It dies as the round ends.", "bad"),
        Effect(~it.fielded, "Not deployed"),
        Effect(it.burning, "Burning", "{burn_dice}d6+{burn_bonus} PEN, {burn_damage} DAM.", "warn"),
        Effect(it.suppression, "Suppressed {suppression}", "−{suppression} PRO and MOV.", "warn"),
        Effect(it.knockdown, "Knockdown", "1 AP less in its next activation.", "warn"),
        Effect(it.flashed, "Flashed", "−4 PRO and DOD this round.", "warn"),
        Effect(it.reactions, "Reactions {reactions}", "Each is one attack, at −2."),
        Effect(it.aim, "Aim", "+2 on its next attack roll this round."),
        Effect(it.hunker, "Hunkered", "Its cover is worth 2 more."),
    ),
    # 5.2.14
    rolls=(
        Roll(
            it.burning,
            "Burn Pile: a hit of {burn_dice}d6+{burn_bonus} PEN for {burn_damage} DAM. Each 1 "
            "takes 1d6 or +4 off the pile, and each 6 adds 1d6.",
            ("damage", "burn_dice", "burn_bonus"),
        ),
    ),
    resets=(
        *cleared("spent", "activated", "aim", "hunker", "flashed"),
        Change("reactions", (it.sentry & it.deployed) * _SENTRY_REACTIONS),
        Change("suppression", it.suppression - it.suppression // 2),
        Change("succumbed", it.left < 0),
        Change("overheal", it.overheal - 1, when=it.left > it.hp),
    ),
    readouts={"DOD": "{sign}{dod}", "HP": "{left}"},
)

# 4.4, 4.5.2, 4.5.7
_OBJECTIVES = {
    "Retrieval": "5 VP to the Attacker for bringing the flag home.",
    "Sector Sweep": "The Attacker's kills count double.",
    "Territory": "The Attacker scores by filling the meters of three Capture Points.",
    "Assassination": "One defending unit is worth 2, 3 or 4 times its VP, by who chose it.",
    "Escort": "9 VP to the Attacker for taking the marker into the Defender's zone.",
    "Breakthrough": "An attacking unit that gets into the Defender's zone scores twice its bounty.",
    "Extraction": "Both sides attack, no kill counts double, and a Supply Marker is 1 VP.",
    "Demolition": "9 VP to the Attacker if its bomb goes off.",
}
_DEFENDER = it.role.equals(2)
_SWEEP, _EXTRACTION = (
    it.objective.equals([*_OBJECTIVES].index(name) + 1) for name in ("Sector Sweep", "Extraction")
)
_BOUNTIES = over_models(it.out * it.bounty)

_FORCE = Tracker(
    marks=(
        INITIATIVE,
        # 3.2: four, and the first round's.
        Counter("cp", "Command Points", start=over_models(it.command_module) + 5),
        Move(
            "kill",
            "Score a kill",
            section="Victory",
            asks="Its CV",
            enabled=~it.has_enemy,
            help="With the opponent's list, marking a unit dead scores it.",
            then=(Change("bounties", it.bounties + (it.amount + 9) // 10),),
        ),
        Counter("bounties", "", shown=0, most=9999),
        Counter("other_vp", "Objective VP", section="Victory", most=999),
        Counter("enemy_other_vp", "Opponent's objective VP", section="Victory", most=999),
        Choice(
            "role", "You are", section="Set-up", also="setup", options=("", "Attacker", "Defender")
        ),
        Choice(
            "objective",
            "Objective",
            section="Set-up",
            also="setup",
            options=("", *_OBJECTIVES),
            meanings=("", *_OBJECTIVES.values()),
        ),
    ),
    figures={
        "vp": it.other_vp
        + (it.bounties + of_enemy(_BOUNTIES)) * (either(_DEFENDER, ~_EXTRACTION, _SWEEP) + 1),
        "enemy_vp": it.enemy_other_vp
        + _BOUNTIES * (either(it.role.equals(1), ~_EXTRACTION, _SWEEP) + 1),
        "waiting": over_models(~it.done),
    },
    rolls=(
        Roll(_EXTRACTION, "Place 1d6 Supply Markers in random Sectors."),
        Roll(1, "Initiative: 1d6 for each player; highest goes first.", ("initiative",), "start"),
    ),
    resets=(
        Change("initiative"),
        Change("cp", it.cp + 1 + over_models(it.command_module & it.fielded)),
    ),
    readouts=FORCE_READOUTS,
)


def _pieces(force: Force, squad: Squad, line: Line, row: ModelReport) -> Iterator[Piece]:
    # The opponent scores from the public price, so both sides count alike.
    secrets = [bought for bought in line.upgrades if SECRET_TAG in bought.upgrade.tags]
    price = row.each - sum((bought.upgrade.cost or 0) * bought.count for bought in secrets)
    decoys = [
        Uses(f"secret{at}", bought.upgrade.name, section="Once a game", secret=True, most=1)
        for at, bought in enumerate(secrets)
    ]
    yield Piece(row.stats, _facts(row.stats, math.ceil(price / 10)), _kit(row.stats, decoys))
    for name, part in row.stats.components.items():
        sentry = "Machine" in part.traits
        names = [f"{name} {number + 1}" for number in range(_AUTOGUNS)] if sentry else [name]
        for called in names:
            yield Piece(part, _facts(part, int(not sentry)), _kit(part, []), called)


def _facts(card: StatLine, bounty: int) -> dict[str, int]:
    return {
        "hp": card.damage.get("HP", 0),
        "printed_dod": int(card.values.get("DOD", 0)),
        "bounty": bounty,
        **{fact: trait in card.traits for trait, fact in _FACTS.items()},
    }


def _kit(card: StatLine, secrets: list[Uses]) -> Tracker:
    """Reloads and once-a-game uses. An Ammochain eases each weapon's limit by a step (5.4)."""
    marks: list[Mark] = []
    effects = []
    off: dict[str, Value] = {}
    chain = "Ammochain" in card.traits
    for at, weapon in enumerate(card.weapons):
        key, single = f"fired{at}", "Single-Shot" in weapon.traits
        if single and not chain:
            marks.append(Uses(key, f"{weapon.name} shots", section=weapon_key(at), most=1))
        elif single or ("One-Shot" in weapon.traits and not chain):
            marks.append(Token(key, f"{weapon.name} needs reloading", section=weapon_key(at)))
            effects.append(Effect(it[key], f"Reload {weapon.name}", "It takes 1 AP."))
        else:
            continue
        off[weapon_key(at)] = it[key]
    for at, trait in enumerate(_ONCE_A_GAME):
        if trait in card.traits:
            marks.append(Uses(f"once{at}", trait, section="Once a game", most=1))
            off[trait] = it[f"once{at}"]
    return Tracker(marks=(*marks, *secrets), effects=tuple(effects), off=off)


PLAY = Play(
    force=_FORCE,
    group=Tracker(figures={**GROUP_FIGURES}),
    model=_MODEL,
    pieces=_pieces,
    new_round="You gain 1 CP. AP come back; Reaction Tokens, Aim and Hunker Down go, and so does "
    "half of any Suppression.",
)
