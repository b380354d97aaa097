"""Each miniature's number, which is the same on paper and in play, with secrets or without."""

from collections import Counter

from rules.checking.secrecy import SECRET_TAG
from rules.document.force import Force
from rules.document.parts import Line, Squad


def numbers_of(force: Force) -> dict[Line, range]:
    """Models of one unit and one name, or none, are numbered through the force.

    The range is empty for a model that has no like.
    """
    counts: Counter[tuple[str, str]] = Counter()
    found = []
    for squad in force.squads():
        for line in in_order(force, squad):
            like = line.unit.id, line.name.strip()
            found.append((line, like, range(counts[like] + 1, counts[like] + line.count + 1)))
            counts[like] += line.count
    return {line: own if counts[like] > 1 else range(0) for line, like, own in found}


def in_order(force: Force, squad: Squad) -> list[Line]:
    """A public version merges the lines that differ only by a secret, so these come together."""
    if not force.ruleset.game.secrecy_notice:
        return list(squad.lines)
    merged: dict[object, list[Line]] = {}
    for line in squad.lines:
        merged.setdefault(_public_face(line), []).append(line)
    return [line for alike in merged.values() for line in alike]


def _public_face(line: Line) -> object:
    shown = (b for b in line.upgrades if SECRET_TAG not in b.upgrade.tags)
    upgrades = sorted((b.upgrade.id, b.on, b.count) for b in shown)
    return line.unit.id, line.name, line.notes, line.rank, line.cost, tuple(upgrades)
