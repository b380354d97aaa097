"""Putting what the lines ask for into the current squad, a whole line or none of it."""

from decimal import Decimal

from armybuilder.rosters.reading.force.groups import Groups
from armybuilder.rosters.reading.lines.prices import typed_cost
from armybuilder.rosters.reading.lines.steps import Entry, Wanted, how_many
from armybuilder.rosters.reading.lines.upgrades import as_model, which_model
from armybuilder.rosters.reading.words.cursor import LineError
from armybuilder.rosters.results import Assumed
from rules.catalogue.points import Points
from rules.catalogue.records import Unit
from rules.document import limits
from rules.document.draft import Document, upgrade_entry
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset

# Bounds the work of sharing out drones: a line of them for every group costs a fraction of this.
_MOST_LINES_SEARCHED = 10 * limits.MODELS


class Assembly(Groups):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        self.models = 0
        self._lines_searched = 0

    def add(self, entries: list[Entry], line: int, for_squad: bool = False) -> None:
        had_groups = bool(self.groups)
        squad = self.squad
        before = (squad.ua, squad.models[:], squad.upgrades[:], self.latest, self.whole)
        models, assumed = self.models, len(self.assumed)
        try:
            for entry in entries:
                if for_squad:
                    self._upgrade_squad(entry, line)
                else:
                    self._add(entry, line)
        except LineError:
            squad.ua, squad.models, squad.upgrades, self.latest, self.whole = before
            self.models, self.assumed = models, self.assumed[:assumed]
            if not had_groups:
                self.groups.clear()
            raise
        if self.models > limits.MODELS:
            message = f"The roster has more than {limits.MODELS:,} models, the most allowed."
            raise UnreadableError.at("/groups", message)

    def note(self, text: str) -> None:
        """Add a line to the notes of the latest model, or else of the latest group."""
        self._check_not_adrift()
        if self.latest is None:
            self.groups[-1].notes = joined_notes(self.groups[-1].notes, text)
        else:
            self._change(notes=joined_notes(self._above.get("notes"), text))

    def _check_not_adrift(self) -> None:
        if self.adrift:
            raise LineError("This belongs to the line above, which was not understood.")

    def _upgrade_squad(self, entry: Entry, line: int) -> None:
        if not entry.amends or entry.count or entry.rank or entry.name:
            raise LineError("Only upgrades can follow this label.")
        for wanted in entry.upgrades:
            if wanted.counted_first and _is_drone(wanted):
                self._share_out(wanted, line)
            elif wanted.plural and wanted.count == 1 and _is_drone(wanted):
                raise how_many(wanted.span[0], wanted.upgrade.id, (2, 1))
            else:
                self.squad.upgrades.append(_bought(wanted, wanted.count))

    def _add(self, entry: Entry, line: int) -> None:
        entry = self._model_in_disguise(entry) or entry
        on_model, shared = [], []
        for wanted in entry.upgrades:
            if wanted.upgrade.level == "squad" and (entry.amends or not wanted.tied):
                self.squad.upgrades.append(_bought(wanted, wanted.count))
            elif self._is_for_squad(wanted, entry):
                shared.append(wanted)
            else:
                on_model.append(wanted)
        if not entry.amends or on_model or entry.rank or entry.name or entry.count:
            (self._find_models if entry.amends else self._add_models)(entry)
            self._describe(entry)
            for wanted in on_model:
                self._upgrade_models(wanted, entry)
            for assumption in entry.assumptions:
                self.assume(line, assumption)
        elif any(figure.kind == "each" for figure in entry.figures) and not entry.upgrades:
            raise LineError("A number stands alone on this line.")
        for wanted in shared:
            self._check_not_adrift()
            self._share_out(wanted, line)

    def assume(self, line: int, assumption: str) -> None:
        """Record a guess about the latest model, or else about its squad."""
        path, value = self.squad_path, None
        if self.latest is not None:
            path, value = f"{path}/models/{self.latest}", self._above["unit"]
        self.assumed.append(Assumed(path, value, f"Line {line}: {assumption}."))

    def _is_for_squad(self, wanted: Wanted, entry: Entry) -> bool:
        """Drones that are listed as models are, or that outnumber the models that they follow."""
        if not _is_drone(wanted) or (entry.amends and (entry.count or entry.rank)):
            return False
        above = self._above if entry.amends else {}
        uncounted = wanted.count == above.get("count", 1) == 1 and not wanted.counted_first
        if wanted.plural and uncounted and not entry.count:
            raise how_many(wanted.span[0], wanted.upgrade.id, (2, 1))
        if entry.amends and not wanted.tied:
            again = wanted.upgrade.id in above.get("upgrades", ())
            return wanted.counted_first or wanted.count > 1 or again
        alone = (entry.count or above.get("count", 1)) == 1
        loose = wanted.shared or not wanted.tied or (entry.level and wanted.count > 1)
        return alone and loose and wanted.counted_first and not wanted.listed

    def _share_out(self, wanted: Wanted, line: int) -> None:
        """One to a model, from the last upwards. Those that have none yet go first."""
        models, left, name = self.squad.models, wanted.count, wanted.upgrade.name
        if not models:
            raise LineError("There is no model above for this to go on.")
        self._lines_searched += len(models)
        if self._lines_searched > _MOST_LINES_SEARCHED:
            raise UnreadableError.at("/groups", "The roster has too many drones to share out.")
        each, left = divmod(left, sum(model.get("count", 1) for model in models))
        upwards = list(reversed(range(len(models))))
        upwards.sort(key=lambda at: wanted.upgrade.id in models[at].get("upgrades", ()))
        for at in upwards:
            self.whole = self.latest = at
            held = models[at].get("count", 1)
            if more := min(left, held):
                self._take_part(more)
                self._buy(wanted, each + 1)
            if each and more < held:
                self.latest = at
                self._buy(wanted, each)
            left -= more
            if not (left or each):
                break
        if len(models) > 1 or models[0].get("count"):
            self.assume(
                line, f"{wanted.count} × {name} is shared out, one to a model from the last up"
            )

    def _model_in_disguise(self, entry: Entry) -> Entry | None:
        """A bare "Headhunter" is an upgrade of a lone Hunter above it, and else a model itself."""
        first = entry.upgrades[0] if entry.amends and entry.upgrades else None
        if first is None or first.tied or not first.upgrade.fits or entry.count or self.adrift:
            return None
        catalogue = self.ruleset.catalogue
        above = self._above
        fits = above.get("unit") in first.upgrade.fits
        stock = catalogue.units[above["unit"]].cost if fits else None
        priced = stock and any(figure.amount > stock for figure in entry.figures)
        distinct = entry.rank or entry.name or priced or first.listed
        if fits and not distinct and first.upgrade.id not in above.get("upgrades", ()):
            if above.get("count", 1) == 1:
                entry.assumptions.append(
                    f"{first.upgrade.name} is taken to upgrade the model above"
                )
                return None
            reason = f"Is {first.upgrade.name} another model, or an upgrade of those above?"
            raise which_model(first, catalogue, reason)
        model = as_model(first, catalogue)
        model.upgrades += entry.upgrades[1:]
        model.rank, model.name, model.ua = entry.rank, entry.name, entry.ua
        return model

    def _add_models(self, entry: Entry) -> None:
        assert entry.unit is not None
        count, cost = entry.count or 1, typed_cost(entry)
        model: Document = {"unit": entry.unit.id}
        if count > 1:
            model["count"] = count
        if cost is not None:
            model["cost"] = _plain(cost)
        self.squad.models.append(model)
        self.models += count
        self.latest = self.whole = len(self.squad.models) - 1
        self.adrift = False

    def _find_models(self, entry: Entry) -> None:
        self._check_not_adrift()
        models = self.squad.models
        if entry.unit:
            lines = [at for at, model in enumerate(models) if model["unit"] == entry.unit.id]
            self.whole = self.whole if self.whole in lines else max(lines, default=None)
        if self.whole is None:
            raise LineError("There is no model above for this to go on.")
        if entry.count:
            self._take_part(entry.count)

    def _take_part(self, count: int) -> None:
        assert self.whole is not None
        models = self.squad.models
        left = models[self.whole].get("count", 1) - count
        if left < 0:
            raise LineError(f"There are fewer than {count} such models above.")
        self.latest = self.whole
        if left:
            plain = {key: value for key, value in models[self.whole].items() if key != "count"}
            models[self.whole] = plain | ({"count": left} if left > 1 else {})
            models.append(plain | ({"count": count} if count > 1 else {}))
            self.latest = len(models) - 1

    @property
    def latest_unit(self) -> Unit | None:
        return self.ruleset.catalogue.units.get(self._above.get("unit", ""))

    @property
    def _above(self) -> Document:
        """The latest model; empty if there is none."""
        return {} if self.latest is None else self.squad.models[self.latest]

    def _change(self, **fields: object) -> None:
        assert self.latest is not None
        self.squad.models[self.latest] = self._above | fields

    def _describe(self, entry: Entry) -> None:
        for key, value in (("name", entry.name), ("rank", entry.rank)):
            if value:
                if self._above.get(key, value) != value:
                    raise LineError(f"The model above already has a {key}.")
                self._change(**{key: value})
        if entry.ua and entry.is_duelist and self.role == "primary":
            self.groups[-1].duelist_ua = entry.ua
        elif entry.ua:
            if self.squad.ua not in (None, entry.ua):
                raise LineError(
                    f"This squad is {self.squad.ua}; {entry.ua} needs a heading of its own."
                )
            self.squad.ua = entry.ua

    def _upgrade_models(self, wanted: Wanted, entry: Entry) -> None:
        count, name = wanted.count, wanted.upgrade.name
        models = self._above.get("count", 1)
        if wanted.counted_first and models > 1:
            drones = _is_drone(wanted) and (count == models or not wanted.tied)
            if count <= models and (
                wanted.shared or wanted.listed or wanted.upgrade.fits or drones
            ):
                self.whole = self.latest
                self._take_part(count)
                entry.assumptions.append(
                    f"{count} of the {models} models are given one {name} each"
                )
                count = 1
            else:
                entry.assumptions.append(f"each of the {models} models is given {count} × {name}")
        elif models > 1 and (not entry.count if entry.amends else not wanted.tied):
            entry.assumptions.append(f"each of the {models} models is given {name}")
        self._buy(wanted, count)

    def _buy(self, wanted: Wanted, count: int) -> None:
        held = self._above.get("upgrades", [])
        if len(held) == limits.COUNT:
            raise UnreadableError.at("/groups", f"A model has more than {limits.COUNT:,} upgrades.")
        self._change(upgrades=[*held, _bought(wanted, count)])


def _bought(wanted: Wanted, count: int) -> str | Document:
    return upgrade_entry(wanted.upgrade.id, wanted.on, count)


def _is_drone(wanted: Wanted) -> bool:
    return "drone" in wanted.upgrade.tags


def joined_notes(notes: str | None, line: str) -> str:
    joined = line if notes is None else f"{notes}\n{line}"
    if len(joined) > limits.NOTES:
        raise LineError(f"Notes have at most {limits.NOTES:,} characters.")
    return joined


def _plain(cost: Points) -> int | float | str:
    """A price that any JSON encoder can write, and that reads back exactly."""
    if isinstance(cost, int):
        return cost
    return float(cost) if Decimal(str(float(cost))) == cost else f"{cost:f}"
