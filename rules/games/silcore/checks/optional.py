"""Chapter 2's optional purchases, which need the players' agreement: morale and field works."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.catalogue.game import Option
from rules.document.findings import Faults, Finding
from rules.document.force import Force
from rules.games.silcore.data.catalogue import BOOK
from rules.games.silcore.fielding.group import FieldedGroup
from rules.games.silcore.fielding.prices import Item, Model
from rules.games.silcore.remedies import trimming

# By the kind of upgrade that each opens. A kind is also the id of its ruling.
OPTIONS = {
    "morale": Option(
        "priced-morale",
        "Priced morale",
        help="All players have agreed that a unit may pay for better morale, or save on worse.",
        by_agreement=True,
    ),
    "field-work": Option(
        "field-works",
        "Field works",
        help="All players have agreed that groups may buy wire, mines and prepared positions.",
        by_agreement=True,
    ),
}
_fault = Faults({"morale": f"{BOOK} 2.1.1", "field-work": f"{BOOK} 2.2.15-18"})
_THRESHOLDS = range(1, 6)


def check_optional(force: Force, groups: Sequence[FieldedGroup]) -> Iterator[Finding]:
    for fielded in groups:
        for item in fielded.primary.items:
            if item.stats.kind == "field-work" and not _agreed(force, item):
                yield _not_agreed(item, None, fielded.label)
        for model in fielded.primary.models:
            if model.morale:
                yield from _morale(force, model, f"{model.line.label} in {fielded.label}")


def _agreed(force: Force, item: Item) -> bool:
    return bool(force.options.get(OPTIONS[item.stats.kind].id))


def _not_agreed(item: Item, model: Model | None, owner: str) -> Finding:
    option, ways = OPTIONS[item.stats.kind], partial(trimming.without, item, model)

    message = f"{owner} can't have {item.label} without the {option.name} option."
    excess = item.bought.count * (model.line.count if model else 1)
    return _fault(item.stats.kind, "upgrade-unavailable", message, item.bought.path, ways, excess)


def _morale(force: Force, model: Model, owner: str) -> Iterator[Finding]:
    """A unit has one morale at most, which leaves its Threshold between 1 and 5."""
    offered = []
    for item in (item for item in model.items if item.stats.kind == "morale"):
        # From 5 for a Rookie crew, which is level 1, down to 1 for a Legendary one.
        threshold = _THRESHOLDS.stop - model.level + item.stats.threshold
        if not _agreed(force, item):
            yield _not_agreed(item, model, owner)
        elif item.stats.threshold and threshold not in _THRESHOLDS:
            message = (
                f"{owner} can't have {item.upgrade.name}: its Morale Threshold would be "
                f"{threshold}, and it must be from {_THRESHOLDS[0]} to {_THRESHOLDS[-1]}."
            )
            ways, excess = partial(trimming.without, item, model), model.line.count
            yield _fault("morale", "upgrade-unavailable", message, item.bought.path, ways, excess)
        else:
            offered.append(item)
    if (extra := sum(item.bought.count for item in offered) - 1) > 0:
        message = f"{owner} changes its morale {extra + 1} times; it may do so once."
        ways, at = partial(trimming.down_to, offered, 1), offered[-1].bought.path
        yield _fault("morale", "upgrade-limit", message, at, ways, extra * model.line.count)
