"""The groups and squads that headings open, and which of them the next line goes into."""

from msgspec import Struct, field
from msgspec.structs import replace

from armybuilder.rosters.reading.lines.headings import Heading
from armybuilder.rosters.reading.lines.steps import DUELIST
from armybuilder.rosters.reading.words.cursor import LineError
from armybuilder.rosters.results import Assumed
from rules.document import limits
from rules.document.draft import Document
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset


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
    # As in "Duelist (SK): Jaguar", under a primary squad of another UA.
    duelist_ua: str | None = None

    @property
    def untouched(self) -> bool:
        squads = (self.primary, self.support)
        return not any(squad.headed or squad.models or squad.upgrades for squad in squads)


class Groups:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.groups: list[_Group] = []
        self.role = "primary"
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
        self.latest, self.whole, self.adrift = None, None, False
        if group and self._continues_squad(heading):
            self.squad.ua = heading.ua or self.squad.ua
            return
        if group is None or self._starts_group(heading, group):
            group = self._add_group(heading)
        self.role = heading.role or "primary"
        squad, words = self.squad, self.ruleset.game.words
        if self.role == "support" and squad.headed:
            raise LineError(f"A {words.group.lower()} has one {words.support} at most.")
        squad.headed = bool(heading.role)
        if heading.ua is not None:
            squad.ua = heading.ua
        if heading.name and group.name not in ("", heading.name):
            raise LineError(f"This {words.group.lower()} already has a name.")
        group.name = group.name or heading.name

    def _continues_squad(self, heading: Heading) -> bool:
        """A UA on a line of its own under "Support", or a second "Attached Iguana"."""
        squad = self.squad
        if heading.only_ua:
            return squad.ua is None and (heading.labels_ua or not squad.models)
        again = heading.role == self.role == "support" and heading.ua in (None, squad.ua)
        return again and heading.inline and not (heading.number or heading.names_group)

    def seat_duelists(self) -> None:
        """A duelist listed with a primary squad is its support squad, where that is free."""
        for index, group in enumerate(self.groups):
            models = group.primary.models
            duelists = [
                at
                for at, model in enumerate(models)
                if DUELIST in model.get("upgrades", ()) and not {"rank", "count"} & model.keys()
            ]
            if len(duelists) != 1 or len(models) == 1 or group.support.models:
                continue
            model, path = models.pop(duelists[0]), f"/groups/{index}/support/models/0"
            group.support.models.append(model)
            group.support.ua = group.support.ua or group.duelist_ua
            old = [f"/groups/{index}/primary/models/{at}" for at in range(len(models) + 1)]
            moved = dict(zip(old[duelists[0] :], [path, *old[duelists[0] : -1]], strict=True))
            self.assumed = [replace(a, field=moved.get(a.field, a.field)) for a in self.assumed]
            words = self.ruleset.game.words
            message = (
                f"The duelist of {words.group} {index + 1} is taken to be its {words.support}."
            )
            self.assumed.append(Assumed(path, model["unit"], message))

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
