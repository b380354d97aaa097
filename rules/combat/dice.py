"""The distribution of an opposed roll, and of the damage that follows from it.

The best die of a pool is its score, and each of the rest that reaches the skill adds 1. Rolls are
counted, never sampled. Chances are only added and multiplied, so one is 0 only if impossible.
"""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import comb
from typing import Literal

from msgspec import Struct

# A skill that no die meets.
NEVER = 7
# Which of the attack's dice a damage rule counts, the highest included.
Tally = Literal["", "meeting", "sixes"]
_Scores = dict[int, float]
# The chance of each attack score with each defence score.
_Table = dict[tuple[int, int], float]


class Pool(Struct, frozen=True):
    dice: int
    skill: int = 4
    bonus: int = 0
    rerolls: int = 0


class Contest(Struct, frozen=True):
    """The side that is losing re-rolls all its dice, while it has a re-roll left."""

    attack: Pool
    defence: Pool
    # The least margin that hits.
    hits_on: int = 0
    # Whether the attacker may still re-roll once the defender has.
    answers: bool = False


class Extra(Struct, frozen=True):
    """Further dice, each of which does 1 damage on so many of its six faces."""

    dice: int
    faces: int
    # Whether together they do 1 at most.
    once: bool = False


# Certain damage, and the dice that add to it.
Harm = tuple[int, tuple[Extra, ...]]


class DamageRule(Struct, frozen=True):
    @property
    def tally(self) -> Tally:
        return ""

    @abstractmethod
    def on_hit(self, margin: int, tallied: int) -> Harm:
        """`tallied` is the number of attack dice of the kind that `tally` names."""

    def on_miss(self, score: int) -> Harm:
        return 0, ()

    def taken(self, total: int) -> int:
        """What the target takes of the attack's whole damage."""
        return total


class Distribution(Struct, frozen=True):
    hit: float
    # The chance of each amount of damage, from 0 to the highest possible.
    damage: tuple[float, ...]

    @property
    def mean(self) -> float:
        return sum([amount * chance for amount, chance in enumerate(self.damage)])


@lru_cache(maxsize=256)
def scores(pool: Pool) -> dict[int, float]:
    """The chance of each score."""
    return {score: sum(tallies.values()) for score, tallies in _rolls(pool, "").items()}


@lru_cache(maxsize=1024)
def resolve(contest: Contest, rule: DamageRule) -> Distribution:
    hits, misses = _outcomes(contest, rule.tally)
    harms: defaultdict[Harm, float] = defaultdict(float)
    for outcome, chance in hits.items():
        harms[rule.on_hit(*outcome)] += chance
    for score, chance in misses.items():
        harms[rule.on_miss(score)] += chance
    totals: defaultdict[int, float] = defaultdict(float)
    for (certain, extras), chance in harms.items():
        for more, share in _added(extras).items():
            totals[certain + more] += chance * share
    damage: defaultdict[int, float] = defaultdict(float)
    for total, chance in totals.items():
        damage[rule.taken(total)] += chance
    return Distribution(sum(hits.values()), tuple([damage[n] for n in range(max(damage) + 1)]))


@lru_cache(maxsize=2048)
def mean_damage(contest: Contest, rule: DamageRule) -> float:
    """The mean of `resolve`, without the work of its distribution."""
    hits, misses = _outcomes(contest, rule.tally)
    harms = [(rule.on_hit(*outcome), chance) for outcome, chance in hits.items()]
    harms += [(rule.on_miss(score), chance) for score, chance in misses.items()]
    mean = 0.0
    for (certain, extras), chance in harms:
        if extras:
            for more, share in _added(extras).items():
                mean += chance * share * rule.taken(certain + more)
        elif certain:
            mean += chance * rule.taken(certain)
    return mean


@lru_cache(maxsize=256)
def _outcomes(contest: Contest, tally: Tally) -> tuple[dict[tuple[int, int], float], _Scores]:
    """The chance of a hit with each margin and tally, and of a miss with each score."""
    rolls, attack = _rolls(contest.attack, tally), scores(contest.attack)
    hits: defaultdict[tuple[int, int], float] = defaultdict(float)
    misses: _Scores = defaultdict(float)
    for (score, against), chance in _final_scores(contest, attack).items():
        if score - against < contest.hits_on:
            misses[score] += chance
            continue
        # Re-rolls depend on the scores alone, so they leave the tallies within a score as they are.
        for tallied, share in rolls[score].items():
            hits[score - against, tallied] += chance * share / attack[score]
    return hits, misses


def _final_scores(contest: Contest, attack: _Scores) -> _Table:
    defence = scores(contest.defence)
    if not (contest.attack.rerolls or contest.defence.rerolls):
        return {(a, d): p * q for a, p in attack.items() for d, q in defence.items()}
    final: _Table = defaultdict(float)

    def settle(attacks: _Scores, defences: _Scores, attack_left: int, defence_left: int) -> None:
        # The scores that stand while the other side rolls again.
        kept_attack: _Scores = defaultdict(float)
        kept_defence: _Scores = defaultdict(float)
        for score, chance in attacks.items():
            for against, other in defences.items():
                hit = score - against >= contest.hits_on
                if hit and defence_left:
                    kept_attack[score] += chance * other
                elif not hit and attack_left:
                    kept_defence[against] += chance * other
                else:
                    final[score, against] += chance * other
        if kept_defence:
            settle(attack, kept_defence, attack_left - 1, defence_left)
        if kept_attack:
            settle(kept_attack, defence, attack_left if contest.answers else 0, defence_left - 1)

    settle(attack, defence, contest.attack.rerolls, contest.defence.rerolls)
    return final


@lru_cache(maxsize=256)
def _rolls(pool: Pool, tally: Tally) -> dict[int, dict[int, float]]:
    """The chance of each score with each tally."""
    if pool.dice <= 0:
        return {1: {0: 1.0}}
    found: dict[int, dict[int, float]] = {}
    for score, tallied, ways in _ways(pool.dice, pool.skill, tally):
        if ways:
            tallies = found.setdefault(score + pool.bonus, {})
            tallies[tallied] = tallies.get(tallied, 0) + ways / 6**pool.dice
    return found


def _ways(dice: int, skill: int, tally: Tally) -> Iterator[tuple[int, int, int]]:
    """A score, a tally, and how many of the 6**dice rolls give them."""
    for highest in range(1, skill):
        yield highest, 0, highest**dice - (highest - 1) ** dice
    for highest in range(skill, 7):
        lower = highest - skill
        for meeting in range(1, dice + 1):
            score = highest + meeting - 1
            placings = comb(dice, meeting) * (skill - 1) ** (dice - meeting)
            if tally == "sixes" and highest == 6:
                for sixes in range(1, meeting + 1):
                    yield score, sixes, placings * comb(meeting, sixes) * lower ** (meeting - sixes)
            else:
                ways = placings * ((lower + 1) ** meeting - lower**meeting)
                yield score, meeting if tally == "meeting" else 0, ways


@lru_cache(maxsize=512)
def _added(extras: tuple[Extra, ...]) -> dict[int, float]:
    """The chance of each amount that these dice do together."""
    if not extras:
        return {0: 1.0}
    last, before = extras[-1], _added(extras[:-1])
    totals: dict[int, float] = defaultdict(float)
    for count in range(last.dice + 1):
        ways = comb(last.dice, count) * last.faces**count * (6 - last.faces) ** (last.dice - count)
        amount, share = min(count, 1) if last.once else count, ways / 6**last.dice
        for total, chance in before.items() if ways else ():
            totals[total + amount] += chance * share
    return totals
