"""The odds by trying every roll. It shares nothing with the engine, and knows rules by name."""

from collections import Counter
from functools import cache
from itertools import product

FACES = range(1, 7)


@cache
def rolls(dice):
    """Each roll, sorted, with its chance."""
    every = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=max(0, dice)))
    return [(roll, ways / every.total()) for roll, ways in every.items()]


@cache
def score(roll, skill, bonus=0):
    return roll[-1] + sum(die >= skill for die in roll[:-1]) + bonus if roll else 1


def rerolled(table, side, dice, losing):
    """The table of both sides' rolls, once this side has rolled again wherever it is losing."""
    after, other_stands = Counter(), Counter()
    for pair, chance in table.items():
        if losing(*pair):
            other_stands[pair[1 - side]] += chance
        else:
            after[pair] += chance
    for other, chance in other_stands.items():
        for roll, share in rolls(dice):
            after[(other, roll) if side else (roll, other)] += chance * share
    return after


def first_rolls(attack, defence):
    return {(a, d): p * q for a, p in rolls(attack) for d, q in rolls(defence)}


@cache
def successes(dice, least):
    """The chance of each number of dice at `least` or more, a die at a time."""
    if not dice:
        return {0: 1.0}
    found = Counter()
    for (count, chance), face in product(successes(dice - 1, least).items(), FACES):
        found[count + (face >= least)] += chance / 6
    return found


def summed(outcomes, taken):
    """`outcomes` has the chance of each certain damage with its further (dice, least, cap)s."""
    damage = Counter()
    for (certain, further), chance in outcomes.items():
        for counts in product(*(successes(dice, least).items() for dice, least, _ in further)):
            total, share = certain, chance
            for (count, odds), (_, _, cap) in zip(counts, further, strict=True):
                total, share = total + min(count, cap), share * odds
            damage[taken(total)] += share
    return [damage[amount] for amount in range(max(damage) + 1)]


def beta(on):
    """PEN 6 at AR 6, with both skills 4+, but for the rules that are `on`."""
    attack = 2 + ("burst" in on) - 2 * ("no attack dice" in on)
    defence = 2 - ("target braced" in on) - 2 * ("no defence dice" in on)
    gun = (7 if "GUN NA" in on else 4) - ("link" in on)
    gun = 6 if "airborne" in on else gun
    pilot = 7 if "PILOT NA" in on else 4
    edge = -2 * ("thick armor" in on) + 2 * ("thin armor" in on)
    infantry = "infantry" in on

    def margin(a, d):
        return score(a, gun) - score(d, pilot)

    table = first_rolls(attack, defence)
    if "attack re-roll" in on:
        table = rerolled(table, 0, attack, lambda a, d: margin(a, d) < 0)
    if "defence re-roll" in on or ("acrobatic" in on and "target braced" not in on):
        table = rerolled(table, 1, defence, lambda a, d: margin(a, d) >= 0)
    hit, outcomes = 0, Counter()
    for (a, d), chance in table.items():
        mos, certain, further = margin(a, d), 0, []
        if "blast" in on and (mos >= 0 or score(a, gun) >= gun):
            further.append((2 + ("vulnerable" in on), 6 if edge < 0 else 4, 99))
        if mos >= 0:
            hit += chance
            total = mos * (2 if "AP" in on and not infantry else 1) + edge
            certain = max(0, total)
            further += [(1, 4, 1)] * (total == 0)
            if "AT" in on and mos and not infantry:
                certain += sum(die >= gun and (edge >= 0 or die == 6) for die in a)
            # Failing on less than n is as likely as rolling 8 - n or more.
            if "fire" in on:
                further.append((mos + 1, 8 - (6 if "vulnerable" in on else pilot), 99))
            elif "corrosion" in on:
                further.append((mos + 1, 8 - pilot, 1))
        outcomes[certain, tuple(further)] += chance
    capped = infantry and "AI" not in on
    return hit, summed(outcomes, lambda total: min(total, 1) if capped else total)


def brigands(on):
    gun, pilot = 0 if "GUN NA" in on else 3, 0 if "PILOT NA" in on else 3
    attack = 2 + ("burst" in on) + (gun > pilot) - 2 * ("no attack dice" in on)
    attack = max(attack, 1) if "AE" in on else attack
    defence = 2 + (pilot > gun) - 2 * ("no defence dice" in on) - ("fortification" in on)
    edge = -2 * ("thick armor" in on) + 2 * ("thin armor" in on)

    def margin(a, d):
        return score(a, 4, "precise" in on) - score(d, 4, "target ANN" in on)

    def hits(a, d):
        return margin(a, d) >= ("agile" in on)

    rerolls = int("attack re-roll" in on), ("defence re-roll" in on) + ("AMS" in on)
    waiting = {rerolls: first_rolls(attack, defence)}
    final = Counter()
    while waiting:
        mine, theirs = left = max(waiting, key=sum)
        table = waiting.pop(left)
        for side, has in enumerate(left):
            losing = {pair: chance for pair, chance in table.items() if hits(*pair) == side}
            if has:
                again = rerolled(losing, side, (attack, defence)[side], lambda a, d: True)
                waiting.setdefault((mine - 1 + side, theirs - side), Counter()).update(again)
            else:
                final.update(losing)
    hit, outcomes = 0, Counter()
    for (a, d), chance in final.items():
        mos, certain, further = margin(a, d), 0, []
        if hits(a, d):
            hit += chance
            pierced = min(mos, 2) if "AP" in on else 0
            certain = max(mos + edge, pierced)
            further += [(1, 4, 1)] * (mos + edge == 0 and not pierced)
            weak, proof = "vulnerable" in on, "resistant" in on
            further += [(2, 4 if weak == proof else 0 if weak else 6, 99)] * ("fire" in on)
            further += [(1, 0 if weak else 4, 1)] * ("haywire" in on)
            further += [(mos, 4, 99)] * ("corrosion" in on)
        outcomes[certain, tuple(further)] += chance

    def taken(total):
        total = max(1, total - 1) if total and "field armor" in on else total
        if "fortification" in on:
            return total * (2 if "AS" in on else 1)
        return min(total, 1) if "infantry" in on and "AI" not in on else total

    return hit, summed(outcomes, taken)
