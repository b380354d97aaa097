"""Which upgrades a group offers, and how many of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from rules.findings import Finding
from rules.records import GENERIC
from rules.silcore import trimming
from rules.silcore.muster import Muster, counted, listed
from rules.silcore.pricing import ARMAMENT, QUALIFIED, Item, Model
from rules.silcore.stats import Need
from rules.silcore.tables import ALL_OR_NONE, BOOK
from rules.silcore.trimming import Holding

AIRDROPPABLE = "Airdroppable"
UPLINK = "Satellite Uplink"

_ONE_A_MODEL = {"crew": "one crew quality", "swap": "one weapon swap"}


def check_upgrades(muster: Muster) -> Iterator[Finding]:
    """An upgrade that isn't offered is reported as that, and left out of every count."""
    offers = _Offers(muster)
    holdings: list[Holding] = []
    for model in muster.primary.models:
        if model.items:
            refusals, offered = offers.sort(model.items, model)
            yield from refusals
            yield from _once_each(muster, offered, model)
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
    def __init__(self, muster: Muster) -> None:
        self.muster = muster
        self.tables = muster.tables
        self.models = muster.primary.models

    @cached_property
    def grounded(self) -> list[Model]:
        return [model for model in self.models if not model.has_perk(AIRDROPPABLE)]

    @cached_property
    def lacking(self) -> dict[Need, str]:
        """What the group as a whole can't offer, and why."""
        squad = self.muster.primary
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
        upgrade, muster, catalogue = item.upgrade, self.muster, self.tables.catalogue
        if upgrade.faction not in ("", GENERIC, muster.faction):
            return f"only {catalogue.factions[upgrade.faction].name} has it"
        if muster.ua and not self.tables.offered_in(upgrade, muster.ua):
            return f"{muster.a_group} doesn't offer it"
        if model and upgrade.fits and model.line.unit.id not in upgrade.fits:
            names = listed((catalogue.units[unit].name for unit in upgrade.fits), "or")
            return f"it is only for the stock {names}"
        if model and "typed-gear" in self._needs(item) and not model.is_typed_gear:
            return "only a Gear that you name and price yourself declares its perks"
        return ""

    def _wont_fit(self, item: Item, model: Model, carried: set[str]) -> str:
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
        return () if self.muster.ua in item.stats.needs_waived_in else item.stats.needs

    def _unmet(self, item: Item) -> list[Need]:
        return [need for need in self._needs(item) if need in self.lacking]

    def _refusal(self, item: Item, model: Model | None, reason: str, unfinished: bool) -> Finding:
        muster, kind = self.muster, item.stats.kind
        what = f"{item.label} crew" if kind == "crew" else item.label
        return Finding(
            "upgrade-unavailable",
            f"{_owner(muster, model)} can't have {what}: {reason}.",
            item.bought.path,
            f"{BOOK} 3.1" if kind in ARMAMENT else muster.source,
            "crew" if kind == "crew" else "offers",
            unfinished=unfinished,
            excess=item.bought.count * (model.line.count if model else 1),
            remedies=partial(trimming.without, item, model),
        )


def _owner(muster: Muster, model: Model | None) -> str:
    return f"{model.line.label} in {muster.group.label}" if model else muster.group.label


def _total(items: Sequence[Item]) -> int:
    return sum(item.bought.count for item in items)


def _once_each(muster: Muster, items: list[Item], model: Model | None) -> Iterator[Finding]:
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
            if len({item.label for item in same}) == 1 and len(same) > 1:
                held = f"{extra + 1} × {same[0].upgrade.name}"
            yield Finding(
                "upgrade-limit",
                f"{_owner(muster, model)} has {held}; it may have {allowance}.",
                same[-1].bought.path,
                muster.source,
                "counts",
                excess=extra * (model.line.count if model else 1),
                remedies=partial(trimming.down_to, same, 1),
            )


def _models(holdings: list[Holding]) -> int:
    return sum(model.line.count for model, _ in holdings)


def _quotas(muster: Muster, holdings: list[Holding]) -> Iterator[Finding]:
    holders: dict[str, dict[Model, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for model, items in holdings:
        for item in items:
            holders[item.upgrade.id][model].append(item)
    for upgrade_id, by_model in holders.items():
        limit = muster.tables.limits[upgrade_id].get(muster.ua)
        held = list(by_model.items())
        if limit == ALL_OR_NONE:
            yield from _all_or_none(muster, held)
        elif limit:
            item = held[0][1][0]
            crew = item.stats.kind == "crew"
            what = f"{item.upgrade.name} crew" if crew else item.upgrade.name
            yield from _at_most(muster, held, int(limit[2:]), what, "crew" if crew else "counts")


def _swaps(muster: Muster, holdings: list[Holding], most: int) -> Iterator[Finding]:
    held = [
        (model, swaps)
        for model, items in holdings
        if (swaps := [item for item in items if item.stats.kind == "swap"])
    ]
    return _at_most(muster, held, most, "a weapon swap", "counts")


def _at_most(
    muster: Muster, held: list[Holding], most: int, what: str, ruling: str
) -> Iterator[Finding]:
    if (count := _models(held)) > most:
        yield Finding(
            "upgrade-limit",
            f"{muster.group.label} has {counted(count, 'unit')} with {what}; "
            f"{muster.a_group} may have {most}.",
            held[-1][1][0].bought.path,
            muster.source,
            ruling,
            excess=count - most,
            remedies=partial(trimming.from_some, held, count - most, what),
        )


def _all_or_none(muster: Muster, held: list[Holding]) -> Iterator[Finding]:
    count, size, item = _models(held), muster.primary.size, held[0][1][0]
    if count == size:
        return
    holders = {model for model, _ in held}
    others = [model for model in muster.primary.models if model not in holders]
    # A unit with another crew can't simply be given this one too.
    blocked = sum(m.line.count for m in others if m.crew and item.stats.kind == "crew")
    yield Finding(
        "upgrade-limit",
        f"{muster.group.label} has {item.upgrade.name} on {count} of its {size} units; "
        "it goes on all of them or on none.",
        item.bought.path,
        muster.source,
        "crew",
        unfinished=not blocked,
        excess=blocked * count or size - count,
        remedies=partial(trimming.all_or_none, held, others),
    )


def _strikes(muster: Muster, strikes: list[Item]) -> Iterator[Finding]:
    if strikes:
        level = max((model.level for model in muster.primary.models), default=QUALIFIED)
        reason = f"its best crew is level {level}, which allows {level}"
        yield from _no_more_than(muster, strikes, level, "strike", reason)


def _transports(muster: Muster, transports: list[Item]) -> Iterator[Finding]:
    if transports:
        infantry = muster.primary.count("infantry")
        reason = f"it may have one for each Infantry squad, so {infantry}"
        yield from _no_more_than(muster, transports, infantry, "transport", reason)


def _no_more_than(
    muster: Muster, items: list[Item], most: int, noun: str, reason: str
) -> Iterator[Finding]:
    if (count := _total(items)) > most:
        yield Finding(
            "upgrade-limit",
            f"{muster.group.label} has {counted(count, noun)}; {reason}.",
            items[-1].bought.path,
            muster.source,
            "counts",
            excess=count - most,
            remedies=partial(trimming.down_to, items, most),
        )
