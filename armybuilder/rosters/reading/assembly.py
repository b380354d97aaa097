"""Putting what the lines ask for into groups and squads, a whole line or none of it."""

from decimal import Decimal

from msgspec import Struct, field

from armybuilder.rosters.reading.cursor import LineError
from armybuilder.rosters.reading.headings import Heading
from armybuilder.rosters.reading.prices import typed_cost
from armybuilder.rosters.reading.steps import Entry, Wanted
from armybuilder.rosters.reading.upgrades import as_model, which_model
from armybuilder.rosters.results import Assumed
from rules import limits
from rules.draft import Document, upgrade_entry
from rules.errors import UnreadableError
from rules.game import Ruleset
from rules.points import Points


class _Squad(Struct):
    ua: str | None = None
    headed: bool = False
    # An entry is replaced, never changed, so a copy of the list is enough to take a line back.
    models: list[Document] = []
    upgrades: list[str | Document] = []

    def document(self) -> Document:
        fields = {"ua": self.ua, "upgrades": self.upgrades, "models": self.models}
        return {key: value for key, value in fields.items() if value}


class _Group(Struct):
    heading: Heading | None
    name: str = ""
    notes: str | None = None
    primary: _Squad = field(default_factory=_Squad)
    support: _Squad = field(default_factory=_Squad)

    @property
    def untouched(self) -> bool:
        squads = (self.primary, self.support)
        return not any(squad.headed or squad.models or squad.upgrades for squad in squads)


class Assembly:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.groups: list[_Group] = []
        self.role = "primary"
        self.models = 0
        self.assumed: list[Assumed] = []
        # Indexes in the current squad: the line last named, and the one that parts are taken from.
        self.latest: int | None = None
        self.whole: int | None = None
        # Set after an unread line, so that its upgrades and notes don't go on the model before it.
        self.adrift = False

    @property
    def squad(self) -> _Squad:
        if not self.groups:
            self._add_group(None)
        return self.groups[-1].primary if self.role == "primary" else self.groups[-1].support

    @property
    def squad_path(self) -> str:
        return f"/groups/{max(len(self.groups) - 1, 0)}/{self.role}"

    def next_path(self, upgrade: bool) -> str:
        """Where the next model would go, or the next upgrade on a line of its own."""
        if upgrade and self.latest is not None:
            held = self.squad.models[self.latest].get("upgrades", ())
            return f"{self.squad_path}/models/{self.latest}/upgrades/{len(held)}"
        return f"{self.squad_path}/models/{len(self.squad.models) if self.groups else 0}"

    def documents(self) -> list[Document]:
        documents = []
        for group in self.groups:
            fields = {"name": group.name, "notes": group.notes}
            document: Document = {key: value for key, value in fields.items() if value}
            document["primary"] = group.primary.document()
            if support := group.support.document():
                document["support"] = support
            documents.append(document)
        return documents

    def squads_without_ua(self) -> list[str]:
        return [
            f"/groups/{index}/{role}"
            for index, group in enumerate(self.groups)
            for role, squad in (("primary", group.primary), ("support", group.support))
            if squad.ua is None and squad.models
        ]

    def head(self, heading: Heading) -> None:
        group = self.groups[-1] if self.groups else None
        if group is None or self._starts_group(heading, group):
            group = self._add_group(heading)
        self.role = heading.role or "primary"
        self.latest, self.whole, self.adrift = None, None, False
        squad, words = self.squad, self.ruleset.game.words
        if self.role == "support" and squad.headed:
            raise LineError(f"A {words.group.lower()} has one {words.support} at most.")
        squad.headed = bool(heading.role)
        if heading.ua is not None:
            squad.ua = heading.ua
        if heading.name and group.name not in ("", heading.name):
            raise LineError(f"This {words.group.lower()} already has a name.")
        group.name = group.name or heading.name

    def _starts_group(self, heading: Heading, group: _Group) -> bool:
        if heading.names_group:
            number = group.heading.number if group.heading else ""
            same = heading.role and heading.number == number
            return not (same and (heading.role == "support" or group.untouched))
        if heading.role == "support":
            return False
        if heading.role:
            return not group.untouched
        return bool(heading.name) or not group.untouched or group.primary.ua is not None

    def _add_group(self, heading: Heading | None) -> _Group:
        if len(self.groups) == limits.GROUPS:
            message = f"The roster has more than {limits.GROUPS} groups, the most allowed."
            raise UnreadableError.at("/groups", message)
        self.groups.append(_Group(heading))
        return self.groups[-1]

    def add(self, entries: list[Entry], line: int, for_squad: bool = False) -> None:
        had_groups = bool(self.groups)
        squad = self.squad
        before = (squad.ua, squad.models[:], squad.upgrades[:], self.latest, self.whole)
        models, assumed = self.models, len(self.assumed)
        try:
            for entry in entries:
                if for_squad:
                    self._upgrade_squad(entry)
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
            self._change(notes=joined_notes(self.squad.models[self.latest].get("notes"), text))

    def _check_not_adrift(self) -> None:
        if self.adrift:
            raise LineError("This belongs to the line above, which was not understood.")

    def _upgrade_squad(self, entry: Entry) -> None:
        if not entry.amends or entry.count or entry.rank or entry.name:
            raise LineError("Only upgrades can follow this label.")
        self.squad.upgrades += [upgrade_entry(w.upgrade.id, w.on, w.count) for w in entry.upgrades]

    def _add(self, entry: Entry, line: int) -> None:
        entry = self._model_in_disguise(entry) or entry
        on_model = []
        for wanted in entry.upgrades:
            if wanted.upgrade.level == "squad" and (entry.amends or not wanted.tied):
                self.squad.upgrades.append(
                    upgrade_entry(wanted.upgrade.id, wanted.on, wanted.count)
                )
            else:
                on_model.append(wanted)
        if not entry.amends:
            self._add_models(entry)
        elif on_model or entry.rank or entry.name or entry.count:
            self._find_models(entry)
        elif any(figure.kind != "price" for figure in entry.figures) and not entry.upgrades:
            raise LineError("A number stands alone on this line.")
        else:
            return
        self._describe(entry)
        for wanted in on_model:
            self._upgrade_models(wanted, entry)
        path = f"{self.squad_path}/models/{self.latest}"
        for assumption in entry.assumptions:
            assert self.latest is not None
            unit = self.squad.models[self.latest]["unit"]
            self.assumed.append(Assumed(path, unit, f"Line {line}: {assumption}."))

    def _model_in_disguise(self, entry: Entry) -> Entry | None:
        """A bare "Headhunter" is an upgrade of a lone Hunter above it, and else a model itself."""
        first = entry.upgrades[0] if entry.amends and entry.upgrades else None
        if first is None or first.tied or not first.upgrade.fits or entry.count or self.adrift:
            return None
        catalogue = self.ruleset.catalogue
        above = self.squad.models[self.latest] if self.latest is not None else {}
        fits = above.get("unit") in first.upgrade.fits
        if fits and not entry.rank and first.upgrade.id not in above.get("upgrades", ()):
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

    def _change(self, **fields: object) -> None:
        assert self.latest is not None
        self.squad.models[self.latest] = self.squad.models[self.latest] | fields

    def _describe(self, entry: Entry) -> None:
        assert self.latest is not None
        for key, value in (("name", entry.name), ("rank", entry.rank)):
            if value:
                if self.squad.models[self.latest].get(key, value) != value:
                    raise LineError(f"The model above already has a {key}.")
                self._change(**{key: value})
        if entry.ua:
            if self.squad.ua not in (None, entry.ua):
                raise LineError(
                    f"This squad is {self.squad.ua}; {entry.ua} needs a heading of its own."
                )
            self.squad.ua = entry.ua

    def _upgrade_models(self, wanted: Wanted, entry: Entry) -> None:
        assert self.latest is not None
        count, name = wanted.count, wanted.upgrade.name
        models = self.squad.models[self.latest].get("count", 1)
        if wanted.counted_first and models > 1:
            if count <= models and (wanted.shared or wanted.upgrade.fits):
                self.whole = self.latest
                self._take_part(count)
                entry.assumptions.append(
                    f"{count} of the {models} models are given one {name} each"
                )
                count = 1
            else:
                entry.assumptions.append(f"each of the {models} models is given {count} × {name}")
        elif models > 1 and entry.amends and not entry.count:
            entry.assumptions.append(f"each of the {models} models above is given {name}")
        held = self.squad.models[self.latest].get("upgrades", [])
        if len(held) == limits.COUNT:
            raise UnreadableError.at("/groups", f"A model has more than {limits.COUNT:,} upgrades.")
        self._change(upgrades=[*held, upgrade_entry(wanted.upgrade.id, wanted.on, count)])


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
