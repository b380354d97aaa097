"""What changed between two revisions of a force, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from rules.force import Bought, Force, Group, Line, Squad
from rules.game import Game

Kind = Literal["added", "removed", "changed"]


class Difference(Struct, frozen=True):
    kind: Kind
    # The group or squad; empty for the force as a whole.
    place: str
    text: str


def between(old: Force, new: Force) -> list[Difference]:
    found = list(_settings("", _force_settings(old), _force_settings(new)))
    games = old.ruleset.game, new.ruleset.game
    before = [_contents(games[0], group) for group in old.groups]
    after = [_contents(games[1], group) for group in new.groups]
    if before != after and Counter(before) == Counter(after):
        return [*found, Difference("changed", "", f"{games[1].words.group} order changed")]
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            for pair in zip_longest(old.groups[old_start:old_end], new.groups[new_start:new_end]):
                found += _group(games, *pair)
    return found


def _force_settings(force: Force) -> dict[str, str]:
    game, catalogue = force.ruleset.game, force.ruleset.catalogue
    options = {
        option.name: "yes" if value is True else catalogue.factions[value].name
        for option in game.options
        if (value := force.options.get(option.id))
    }
    return {
        "Name": force.name,
        "Game": game.name,
        "Faction": force.faction.name,
        "Sub-list": force.sublist.name if force.sublist else "",
        "Limit": f"{force.limit} {game.words.points}",
        **options,
        "Notes": force.notes,
        "Catalogue": catalogue.version,
    }


def _settings(place: str, old: dict[str, str], new: dict[str, str]) -> Iterator[Difference]:
    for name in old | new:
        before, after = old.get(name, ""), new.get(name, "")
        if before != after:
            yield Difference("changed", place, f"{name}: {before or 'none'} → {after or 'none'}")


def _contents(game: Game, group: Group) -> tuple[object, ...]:
    squads = ((squad.ua, frozenset(_holdings(game, squad).items())) for squad in group.squads)
    return group.name, group.notes, *squads


def _group(games: tuple[Game, Game], old: Group | None, new: Group | None) -> Iterator[Difference]:
    words = games[1].words
    group = new or old
    assert group is not None
    if old and new:
        before, after = ({"Name": one.name, "Notes": one.notes} for one in (old, new))
        yield from _settings(group.label, before, after)
    else:
        yield Difference("added" if new else "removed", "", group.label)
    for index, role in enumerate((words.primary, words.support)):
        place = f"{group.label}, {role}" if games[1].has_support else group.label
        if old and new:
            uas = ({words.ua: one.squads[index].ua} for one in (old, new))
            yield from _settings(place, *uas)
        had = _holdings(games[0], old.squads[index]) if old else Counter()
        has = _holdings(games[1], new.squads[index]) if new else Counter()
        yield from _counted("removed", place, had - has)
        yield from _counted("added", place, has - had)


def _counted(kind: Kind, place: str, things: Counter[str]) -> Iterator[Difference]:
    for thing, count in things.items():
        yield Difference(kind, place, f"{count} × {thing}" if count > 1 else thing)


def _holdings(game: Game, squad: Squad) -> Counter[str]:
    """Models and upgrades by description, so that splitting or reordering lines is no change."""
    held = Counter(_upgrades(squad.upgrades))
    for line in squad.lines:
        held[_model(game, line)] += line.count
    return held


def _model(game: Game, line: Line) -> str:
    details = [
        f'"{line.name}"' if line.name else "",
        game.rank(line.rank).short if line.rank else "",
        "" if line.cost is None else f"{line.cost} {game.words.points}",
        *_upgrades(line.upgrades),
        f"notes: {line.notes}" if line.notes else "",
    ]
    listed = ", ".join(filter(None, details))
    return f"{line.unit.name} ({listed})" if listed else line.unit.name


def _upgrades(upgrades: Iterable[Bought]) -> list[str]:
    return sorted(
        bought.upgrade.name
        + (f" on {bought.on}" if bought.on else "")
        + (f" ×{bought.count}" if bought.count > 1 else "")
        for bought in upgrades
    )
