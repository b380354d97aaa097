"""What a suggestion would add to a force, squad by squad."""

from collections import Counter

from msgspec import Struct

from rules.document.force import Force
from rules.document.parts import Line, Squad


class Addition(Struct, frozen=True):
    title: str
    new: bool
    lines: list[str]


def additions(before: Force, after: Force) -> list[Addition]:
    game, found = after.ruleset.game, []
    for group in after.groups:
        earlier = before.groups[group.index].squads if group.index < len(before.groups) else None
        for position, squad in enumerate(group.squads):
            old = earlier[position] if earlier else Squad("", squad.role)
            if lines := _changes(after, old, squad):
                ua = after.ruleset.catalogue.uas.get(squad.ua)
                role = getattr(game.words, squad.role) if game.has_support else ""
                parts = (
                    group.label if game.has_groups else game.words.primary,
                    role,
                    ua.name if ua else "",
                )
                found.append(Addition(" · ".join(filter(None, parts)), not old.lines, lines))
    return found


def _changes(force: Force, old: Squad, new: Squad) -> list[str]:
    had, has = _tally(force, old), _tally(force, new)
    # Models that no longer appear as they were have been given a rank or an upgrade.
    altered: Counter[str] = Counter()
    for (name, _), count in (had - has).items():
        altered[name] += count
    lines = []
    for (name, extras), count in (has - had).items():
        own = min(count, altered[name]) if extras else 0
        altered[name] -= own
        lines += [f"Your {name}{f' ×{own}' if own > 1 else ''}, now {extras}"] * bool(own)
        lines += [f"{count - own} × {name}{f' ({extras})' if extras else ''}"] * (count > own)
    return lines + [bought.upgrade.name for bought in new.upgrades[len(old.upgrades) :]]


def _tally(force: Force, squad: Squad) -> Counter[tuple[str, str]]:
    tally: Counter[tuple[str, str]] = Counter()
    for line in squad.lines:
        tally[line.label, _extras(force, line)] += line.count
    return tally


def _extras(force: Force, line: Line) -> str:
    rank = [force.ruleset.game.rank(line.rank).short] if line.rank else []
    return ", ".join([*rank, *(bought.upgrade.name for bought in line.upgrades)])
