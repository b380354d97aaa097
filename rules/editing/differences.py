"""What changed between two revisions of a force, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from rules.document.force import Force, Ruleset
from rules.document.parts import Bought, Group, Line, Squad

Kind = Literal["added", "removed", "changed"]


class Difference(Struct, frozen=True):
    kind: Kind
    # The group or squad; empty for the force as a whole.
    place: str
    text: str


def between(old: Force, new: Force) -> list[Difference]:
    found = list(_settings("", _force_settings(old), _force_settings(new)))
    if old.ruleset.catalogue.version != new.ruleset.catalogue.version:
        found.append(Difference("changed", "", "Catalogue changed"))
    rulesets = old.ruleset, new.ruleset
    before = [_contents(rulesets[0], group) for group in old.groups]
    after = [_contents(rulesets[1], group) for group in new.groups]
    if before != after and Counter(before) == Counter(after):
        return [*found, Difference("changed", "", f"{new.ruleset.game.words.group} order changed")]
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            for pair in zip_longest(old.groups[old_start:old_end], new.groups[new_start:new_end]):
                found += _group(rulesets, *pair)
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
    }


def _settings(place: str, old: dict[str, str], new: dict[str, str]) -> Iterator[Difference]:
    for name in old | new:
        before, after = old.get(name, ""), new.get(name, "")
        if before != after:
            yield Difference("changed", place, f"{name}: {before or 'none'} → {after or 'none'}")


def _contents(ruleset: Ruleset, group: Group) -> tuple[object, ...]:
    squads = ((squad.ua, frozenset(_holdings(ruleset, squad).items())) for squad in group.squads)
    return group.name, group.notes, *squads


def _group(
    rulesets: tuple[Ruleset, Ruleset], old: Group | None, new: Group | None
) -> Iterator[Difference]:
    game = rulesets[1].game
    words = game.words
    group = new or old
    assert group is not None
    if old and new:
        before, after = ({"Name": one.name, "Notes": one.notes} for one in (old, new))
        yield from _settings(group.label, before, after)
    else:
        yield Difference("added" if new else "removed", "", group.label)
    for index, role in enumerate((words.primary, words.support)):
        place = f"{group.label}, {role}" if game.has_support else group.label
        if old and new:
            uas = ({words.ua: one.squads[index].ua} for one in (old, new))
            yield from _settings(place, *uas)
        had = _holdings(rulesets[0], old.squads[index]) if old else Counter()
        has = _holdings(rulesets[1], new.squads[index]) if new else Counter()
        yield from _counted("removed", place, had - has)
        yield from _counted("added", place, has - had)


def _counted(kind: Kind, place: str, things: Counter[str]) -> Iterator[Difference]:
    for thing, count in things.items():
        yield Difference(kind, place, f"{count} × {thing}" if count > 1 else thing)


def _holdings(ruleset: Ruleset, squad: Squad) -> Counter[str]:
    """Models and upgrades by description, so that splitting or reordering lines is no change."""
    held = Counter(_upgrades(ruleset, squad.upgrades))
    for line in squad.lines:
        held[_model(ruleset, line)] += line.count
    return held


def _model(ruleset: Ruleset, line: Line) -> str:
    game = ruleset.game
    details = [
        f'"{line.name}"' if line.name else "",
        game.rank(line.rank).short if line.rank else "",
        "" if line.cost is None else f"{line.cost} {game.words.points}",
        *_upgrades(ruleset, line.upgrades),
        f"notes: {line.notes}" if line.notes else "",
    ]
    listed = ", ".join(filter(None, details))
    return f"{line.unit.name} ({listed})" if listed else line.unit.name


def _upgrades(ruleset: Ruleset, upgrades: Iterable[Bought]) -> list[str]:
    return sorted(
        bought.upgrade.name
        + (f" on {_name_on(ruleset, bought)}" if bought.on else "")
        + (f" ×{bought.count}" if bought.count > 1 else "")
        for bought in upgrades
    )


def _name_on(ruleset: Ruleset, bought: Bought) -> str:
    host = ruleset.catalogue.upgrades.get(bought.on)
    return host.name if host else ruleset.name_on(bought.upgrade, bought.on)
