"""Which upgrades a group offers, and how many of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from rules.catalogue.records import GENERIC
from rules.checking.labels import listed
from rules.checking.wording import counted
from rules.document.findings import Faults, Finding
from rules.games.silcore.checks.infantry import check_design
from rules.games.silcore.data.catalogue import ALL_OR_NONE, BOOK
from rules.games.silcore.data.schema import Need
from rules.games.silcore.fielding.group import FieldedGroup
from rules.games.silcore.fielding.prices import ARMAMENT, QUALIFIED, Item, Model
from rules.games.silcore.remedies import trimming
from rules.games.silcore.remedies.trimming import Holding

AIRDROPPABLE = "Airdroppable"
UPLINK = "Satellite Uplink"
DUELING_PERKS = f"{BOOK} 5.2"

_ONE_A_MODEL = {"crew": "one crew quality", "swap": "one weapon swap"}
_design_fault = Faults({"offers": f"{BOOK} 3.1"})
_dueling_fault = Faults(dict.fromkeys(("dueling-perks", "acrobatics"), DUELING_PERKS))


def check_upgrades(muster: FieldedGroup) -> Iterator[Finding]:
    """An upgrade that isn't offered is reported as that, and left out of every count."""
    offers = _Offers(muster)
    holdings: list[Holding] = []
    for model in muster.primary.models:
        if model.items:
            refusals, offered = offers.sort(model.items, model)
            yield from refusals
            yield from _once_each(muster, offered, model)
            yield from _acrobatics(muster, offered, model)
            if model.design:
                yield from check_design(_owner(muster, model), offered, model)
            holdings.append((model, offered))
    refusals, offered = offers.sort(muster.primary.items, None)
    yield from refusals
    yield from _once_each(muster, offered, None)
    if muster.type:
        yield from _quotas(muster, holdings)
        yield from _swaps(muster, holdings, muster.type.swaps)
    yield from _strikes(muster, [item for item in offered if item.stats.kind == "strike"])
    yield from _transports(muster, [item for item in offered if item.stats.kind == "transport"])


class _Offers:
    def __init__(self, fielded: FieldedGroup) -> None:
        self.fielded = fielded
        self.tables = fielded.tables
        self.models = fielded.primary.models

    @cached_property
    def grounded(self) -> list[Model]:
        return [model for model in self.models if not model.has_perk(AIRDROPPABLE)]

    @cached_property
    def lacking(self) -> dict[Need, str]:
        """What the group as a whole can't offer, and why."""
        squad = self.fielded.primary
        lacking: dict[Need, str] = {}
        if not squad.count("command"):
            lacking["command-gear"] = "the group has no Command Gear to call it in"
        if not squad.count("infantry"):
            lacking["infantry"] = "the group has no Infantry"
        if not any(model.has_perk(UPLINK) for model in self.models):
            lacking["uplink"] = f"no unit in the group has a {UPLINK}"
        if self.grounded:
            lacking["all-airdroppable"] = f"{self.grounded[0].line.label} isn't {AIRDROPPABLE}"
        return lacking

    @cached_property
    def could_declare_airdroppable(self) -> bool:
        return all(model.is_typed_gear for model in self.grounded)

    def sort(self, items: Sequence[Item], model: Model | None) -> tuple[list[Finding], list[Item]]:
        """A finding for each item that isn't offered, and the items that are."""
        refusals, offered = [], []
        carried = {item.bought.on for item in items if item.stats.kind == "weapon"}
        for item in items:
            reason = item.void or self._not_listed(item, model)
            if model and not reason:
                reason = self._wont_fit(item, model, carried)
            unmet = [] if reason else self._unmet(item)
            if reason or unmet:
                soon = unmet == ["all-airdroppable"] and self.could_declare_airdroppable
                refusals.append(self._refusal(item, model, reason or self.lacking[unmet[0]], soon))
            else:
                offered.append(item)
        return refusals, offered

    def _not_listed(self, item: Item, model: Model | None) -> str:
        upgrade, fielded, catalogue = item.upgrade, self.fielded, self.tables.catalogue
        if upgrade.faction not in ("", GENERIC, fielded.faction):
            return f"only {catalogue.factions[upgrade.faction].name} has it"
        if fielded.ua and not self.tables.offered_in(upgrade, fielded.ua):
            return f"{fielded.a_group} doesn't offer it"
        if model and upgrade.fits and model.line.unit.id not in upgrade.fits:
            names = listed((catalogue.units[unit].name for unit in upgrade.fits), "or")
            return f"it is only for the stock {names}"
        if model and "typed-gear" in self._needs(item) and not model.is_typed_gear:
            return "only a Gear that you name and price yourself declares its perks"
        if model and "own-gear" in self._needs(item) and not model.is_own_gear:
            return "it is for a custom chassis, or a Gear that you name and price yourself"
        return ""

    def _wont_fit(self, item: Item, model: Model, carried: set[str]) -> str:
        if item.stats.kind == "acrobatics" and (model.stats.maneuver_rating or 0) < 0:
            return f"it needs a Maneuver of 0 or more, and this has {model.stats.maneuver}"
        if item.stats.kind not in ARMAMENT:
            return ""
        code = item.bought.on
        weapon = self.tables.weapons[code]
        if self.tables.catalogue.weapons[code].retired:
            return f"the {code} has been retired from this version of the catalogue"
        if item.stats.kind == "weapon":
            if weapon.min_size > (model.stats.size or 0):
                return f"it needs Size {weapon.min_size}, and this is Size {model.stats.size}"
        elif weapon.ammo_tv is None:
            return f"the {code} takes no ammunition"
        elif code not in carried:
            return f"it has no {code} to load"
        return ""

    def _needs(self, item: Item) -> tuple[Need, ...]:
        return () if self.fielded.ua in item.stats.needs_waived_in else item.stats.needs

    def _unmet(self, item: Item) -> list[Need]:
        return [need for need in self._needs(item) if need in self.lacking]

    def _refusal(self, item: Item, model: Model | None, reason: str, unfinished: bool) -> Finding:
        fielded, kind = self.fielded, item.stats.kind
        what = f"{item.label} crew" if kind == "crew" else item.label
        if kind == "weapon" and item.bought.on:
            what = f"the {self.tables.catalogue.weapons[item.bought.on].name} ({item.bought.on})"
        message = f"{_owner(fielded, model)} can't have {what}: {reason}."
        fault = _design_fault if kind in ARMAMENT else fielded.fault
        ruling, at = "crew" if kind == "crew" else "offers", item.bought.path
        if kind == "perk-tv" or item.stats.is_dueling_perk:
            fault, ruling = _dueling_fault, "dueling-perks"
        ways = partial(trimming.without, item, model)
        excess = item.bought.count * (model.line.count if model else 1)
        return fault(ruling, "upgrade-unavailable", message, at, ways, excess, unfinished)


def _owner(fielded: FieldedGroup, model: Model | None) -> str:
    return f"{model.line.label} in {fielded.label}" if model else fielded.label


def _total(items: Sequence[Item]) -> int:
    return sum(item.bought.count for item in items)


def _once_each(fielded: FieldedGroup, items: list[Item], model: Model | None) -> Iterator[Finding]:
    """A model has one crew and one swap, and nothing that isn't counted is bought twice."""
    rivals: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.stats.kind in _ONE_A_MODEL:
            rivals[_ONE_A_MODEL[item.stats.kind]].append(item)
        elif item.stats.kind == "equipment":
            rivals[f"{item.upgrade.name} once"].append(item)
    for allowance, same in rivals.items():
        if (extra := _total(same) - 1) > 0:
            same.sort(key=lambda item: -(item.stats.level or 0))
            held = listed(dict.fromkeys(item.label for item in same))
            if len({item.upgrade.id for item in same}) == 1:
                held = f"{extra + 1} × {same[0].upgrade.name}"
            message = f"{_owner(fielded, model)} has {held}; it may have {allowance}."
            ways, at = partial(trimming.down_to, same, 1), same[-1].bought.path
            excess = extra * (model.line.count if model else 1)
            dueling = same[0].stats.is_dueling_perk
            fault, ruling = (
                (_dueling_fault, "dueling-perks") if dueling else (fielded.fault, "counts")
            )
            yield fault(ruling, "upgrade-limit", message, at, ways, excess)


def _acrobatics(fielded: FieldedGroup, items: list[Item], model: Model) -> Iterator[Finding]:
    """The rating is at most Maneuver + 1, where the Maneuver is known."""
    ratings = [item for item in items if item.stats.kind == "acrobatics"]
    maneuver = model.stats.maneuver_rating if ratings else None
    if maneuver is not None and (extra := _total(ratings) - maneuver - 1) > 0:
        message = (
            f"{_owner(fielded, model)} has {ratings[0].upgrade.name} {_total(ratings)}; "
            f"a Maneuver of {model.stats.maneuver} allows {maneuver + 1}."
        )
        ways, at = partial(trimming.down_to, ratings, maneuver + 1), ratings[-1].bought.path
        excess = extra * model.line.count
        yield _dueling_fault("acrobatics", "upgrade-limit", message, at, ways, excess)


def _models(holdings: list[Holding]) -> int:
    return sum(model.line.count for model, _ in holdings)


def _quotas(fielded: FieldedGroup, holdings: list[Holding]) -> Iterator[Finding]:
    """An upgrade goes on no more units than the group's type allows, or on all or none."""
    holders: dict[str, dict[Model, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for model, items in holdings:
        for item in items:
            holders[item.upgrade.id][model].append(item)
    for upgrade_id, by_model in holders.items():
        limit = fielded.tables.limits[upgrade_id].get(fielded.ua)
        held = list(by_model.items())
        if limit == ALL_OR_NONE:
            yield from _all_or_none(fielded, held)
        elif limit:
            item = held[0][1][0]
            crew = item.stats.kind == "crew"
            what = f"{item.upgrade.name} crew" if crew else item.upgrade.name
            yield from _at_most(fielded, held, int(limit[2:]), what, "crew" if crew else "counts")


def _swaps(fielded: FieldedGroup, holdings: list[Holding], most: int) -> Iterator[Finding]:
    held = [
        (model, swaps)
        for model, items in holdings
        if (swaps := [item for item in items if item.stats.kind == "swap"])
    ]
    return _at_most(fielded, held, most, "a weapon swap", "counts")


def _at_most(
    fielded: FieldedGroup, held: list[Holding], most: int, what: str, ruling: str
) -> Iterator[Finding]:
    if (count := _models(held)) > most:
        units = counted(count, "unit")
        message = f"{fielded.label} has {units} with {what}; {fielded.a_group} may have {most}."
        ways, at = partial(trimming.from_some, held, count - most, what), held[-1][1][0].bought.path
        yield fielded.fault(ruling, "upgrade-limit", message, at, ways, count - most)


def _all_or_none(fielded: FieldedGroup, held: list[Holding]) -> Iterator[Finding]:
    count, size, item = _models(held), fielded.primary.size, held[0][1][0]
    if count == size:
        return
    holders = {model for model, _ in held}
    others = [model for model in fielded.primary.models if model not in holders]
    # A unit with another crew can't simply be given this one too.
    blocked = sum(m.line.count for m in others if m.crew and item.stats.kind == "crew")
    message = (
        f"{fielded.label} has {item.upgrade.name} on {count} of its {size} units; "
        "it goes on all of them or on none."
    )
    ways, excess = partial(trimming.all_or_none, held, others), blocked * count or size - count
    at = item.bought.path
    yield fielded.fault("crew", "upgrade-limit", message, at, ways, excess, not blocked)


def _strikes(fielded: FieldedGroup, strikes: list[Item]) -> Iterator[Finding]:
    """A group has no more strikes than its best crew's level."""
    if strikes:
        level = max((model.level for model in fielded.primary.models), default=QUALIFIED)
        reason = f"its best crew is level {level}, which allows {level}"
        yield from _no_more_than(fielded, strikes, level, "strike", reason)


def _transports(fielded: FieldedGroup, transports: list[Item]) -> Iterator[Finding]:
    if transports:
        infantry = fielded.primary.count("infantry")
        reason = f"it may have one for each Infantry squad, so {infantry}"
        yield from _no_more_than(fielded, transports, infantry, "transport", reason)


def _no_more_than(
    fielded: FieldedGroup, items: list[Item], most: int, noun: str, reason: str
) -> Iterator[Finding]:
    if (count := _total(items)) > most:
        message = f"{fielded.label} has {counted(count, noun)}; {reason}."
        ways, at = partial(trimming.down_to, items, most), items[-1].bought.path
        yield fielded.fault("counts", "upgrade-limit", message, at, ways, count - most)
