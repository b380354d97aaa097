"""Making a fix's label say whom it touches and what it takes away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rules.document.force import Force
from rules.document.parts import Bought, Group, Line

# Lines, each with how many of its models are meant.
_Picks = Sequence[tuple[Line, int]]

_MOST_NAMED = 20


def listed(names: Iterable[str], last: str = "and", most: int = _MOST_NAMED) -> str:
    """Such as "A, B and C", or "A, B and 5 more"."""
    words = list(names)
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def whom(picks: _Picks) -> str:
    """Such as "the Hunter", or "2 × Hunter and 1 × Jaguar"."""
    if len(picks) == 1:
        return picks[0][0].some(picks[0][1])
    totals: Counter[str] = Counter()
    for line, count in picks:
        totals[line.label] += count
    return listed(f"{count} × {label}" for label, count in totals.items())


def all_of(lines: Iterable[Line]) -> str:
    """Their models in brackets, to follow the name of a squad or group; "" if there are none."""
    names = whom([(line, line.count) for line in lines])
    return f" ({names})" if names else ""


def upgrade_names(force: Force, upgrades: Iterable[Bought]) -> str:
    """Each with what it is on, as in "Ace Gunner (LAC)", unless that is another upgrade."""
    known = force.ruleset.catalogue.upgrades
    plain = {
        b.upgrade.name + (f" ({on})" if on and b.on not in known else ""): b.upgrade.name
        for b in upgrades
        for on in [force.ruleset.name_on(b.upgrade, b.on)]
    }
    # Naming every upgrade matters more than saying what each is on.
    return listed(plain if len(plain) <= _MOST_NAMED else dict.fromkeys(plain.values()))


def in_turn(labels: Sequence[str]) -> str:
    """Several labels as one."""
    later = [label[:1].lower() + label[1:] for label in labels[1 : _MOST_NAMED + 1]]
    unsaid = len(labels) - 1 - len(later)
    return "; ".join([labels[0], *later, *([f"and {unsaid} more"] if unsaid else [])])


def completed(label: str, before: Force, after: Force, path: str = "") -> str:
    """The label, with any model that the edit changed and any upgrade that it removed, if the
    rule that proposed it left them out. `path` is the error's, whose group goes without saying.
    """
    old, new = _changed(before, after), _changed(after, before)
    if unnamed := _touched(old, new, label):
        label += f" {'from' if label.startswith('Remove ') else 'on'} {whom(unnamed)}"
    if len(old) == 1 and len(before.groups) > 1:
        group = old[0]
        if not (group.label in label or f"{path}/".startswith(f"{group.path}/")):
            label += f", in {group.label}"
    if lost := _upgrades_lost(old, new, label):
        label += f"{'; this loses' if ';' in label else ', losing'} {upgrade_names(before, lost)}"
    return label


def _changed(force: Force, other: Force) -> list[Group]:
    same = {id(group.document) for group in other.groups}
    return [group for group in force.groups if id(group.document) not in same]


def _touched(old: list[Group], new: list[Group], label: str) -> _Picks:
    """The models that are no longer as they were, of those that the label doesn't name."""
    left: dict[object, int] = {}
    for group in new:
        for line in group.lines:
            key = _likeness(line)
            left[key] = left.get(key, 0) + line.count
    picks = []
    for group in old:
        for line in group.lines:
            key = _likeness(line)
            same = left.get(key, 0)
            if line.count > same and line.label not in label:
                picks.append((line, line.count - same))
            left[key] = same - line.count if same > line.count else 0
    return picks


def _likeness(line: Line) -> object:
    upgrades = [(b.upgrade.id, b.on, b.count) for b in line.upgrades] if line.upgrades else ()
    return line.unit.id, line.name, line.rank, *upgrades


def _upgrades_lost(old: list[Group], new: list[Group], label: str) -> list[Bought]:
    """Those that there are fewer of, and that the label doesn't name. One that only moved to
    another weapon is not lost.
    """
    held = [pair for pair in _upgrades(old) if pair[0].upgrade.name not in label]
    fewer: dict[object, int] = defaultdict(int)
    for sign, entries in ((1, held), (-1, _upgrades(new) if held else ())):
        for bought, models in entries:
            fewer[bought.upgrade.id] += sign * bought.count * models
            fewer[bought.upgrade.id, bought.on] += sign * bought.count * models
    return [b for b, _ in held if fewer[b.upgrade.id] > 0 and fewer[b.upgrade.id, b.on] > 0]


def _upgrades(groups: list[Group]) -> Iterator[tuple[Bought, int]]:
    """Each entry, and how many times over its line holds it."""
    for group in groups:
        for squad in group.squads:
            for bought in squad.upgrades:
                yield bought, 1
            for line in squad.lines:
                for bought in line.upgrades:
                    yield bought, line.count
