"""The one reader: a force document in, a Force out, or every reason that it can't be read."""

from collections.abc import Callable, Collection
from operator import methodcaller
from typing import Any, TypeVar

from msgspec.structs import replace

from rules import registry
from rules.catalogue import names
from rules.catalogue.game import Game
from rules.catalogue.records import Faction, Record, Sublist
from rules.document import keys, limits, pacing, unchecked, values
from rules.document.decoding import check_depth
from rules.document.draft import Document
from rules.document.errors import Problem, UnreadableError
from rules.document.findings import Finding, Remedy
from rules.document.force import Force, Ruleset
from rules.document.parts import Bought, Group, Line, Role, Squad

T = TypeVar("T")
# By a line's path and the id of the object that it was read from.
_KnownLines = dict[tuple[str, int], Line]

# Each unknown id costs a search for the nearest ones, so a refusal stops listing here.
MOST_PROBLEMS = 20


def identify(document: object) -> tuple[Game, str]:
    """A document's game and its catalogue pin ("" for none), which choose the Ruleset."""
    if not isinstance(document, dict):
        raise values.wrong("", "a force document (an object)", document)
    if not values.absent(version := document.get("format")):
        version = values.whole(version, "/format", limits.LIMIT)
        if version > limits.FORMAT:
            raise UnreadableError.at(
                "/format", f"This program reads format {limits.FORMAT}; format {version} is newer."
            )
    name = values.text(document.get("game"), "/game")
    if not name:
        known = tuple(registry.games())
        raise UnreadableError.at("/game", f"The game is missing: {', '.join(known)}.", known)
    game = registry.find(name)
    if game is None:
        raise values.unknown("game", name, "/game", tuple(registry.games()))
    return game, values.text(document.get("catalogue"), "/catalogue").strip()


def read(document: Document, ruleset: Ruleset, like: Force | None = None) -> Force:
    """Raises UnreadableError. `like` is the force that this is an edit of: groups and lines that
    are the very objects it was read from are reused, and the edit may not grow past the limit on
    upgrades.
    """
    force = _Reader(ruleset).force(document, like if like and like.ruleset is ruleset else None)
    if like and _upgrades_listed(force) > limits.UPGRADES:
        check_upgrade_limit(force, lambda: like)
    return force


def check_upgrade_limit(force: Force, before: Callable[[], Force] | None = None) -> None:
    """Raises UnreadableError. This is apart from `read` because a force that was stored before the
    limit must open. It may be saved too, if it lists no more than the force that `before` gives.
    """
    listed = _upgrades_listed(force)
    if listed > limits.UPGRADES and not (before and listed <= _upgrades_listed(before())):
        message = f"The force lists {listed:,} upgrades; the most allowed is {limits.UPGRADES:,}."
        raise UnreadableError.at("/groups", message)


def _upgrades_listed(force: Force) -> int:
    return sum([group.upgrades_listed for group in force.groups])


class _Reader:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.game = ruleset.game
        self.catalogue = ruleset.catalogue
        self.faction = ""
        self.models = 0
        self.upgrades_listed = 0
        self.problems: list[Problem] = []
        self.findings: list[Finding] = []
        self.searched: dict[tuple[str, int], bool] = {}
        self.searched_before: dict[tuple[str, int], bool] = {}

    def attempt(self, step: Callable[..., T], *arguments: Any) -> T | None:
        """Run one step, noting its refusal so that the rest of the document is still read."""
        try:
            return step(*arguments)
        except UnreadableError as error:
            self.note(error)
            return None

    def note(self, error: UnreadableError) -> None:
        pacing.step()
        if len(self.problems) < MOST_PROBLEMS:
            self.problems += error.problems
        if len(self.problems) >= MOST_PROBLEMS:
            raise UnreadableError(self.problems) from None

    def known_keys(self, raw: Document, known: Collection[str], path: str) -> None:
        options = [option.id for option in self.game.options]
        self.findings += keys.judge_unknown(raw, known, path, options, self.holds_models)

    def holds_models(self, key: str, value: object) -> bool:
        found = self.searched_before.get((key, id(value)))
        if found is None:
            found = unchecked.holds_models(key, value, self.catalogue, self.faction)
        self.searched[key, id(value)] = found
        return found

    def force(self, raw: Document, like: Force | None) -> Force:
        if like and raw.get("faction") == like.document["faction"]:
            self.searched_before = like.searched
        # Before the faction is read, so that a misspelt key is named as the cause.
        if not keys.FORCE.issuperset(raw):
            named = raw.get("faction")
            own = self.catalogue.factions.find(named) if isinstance(named, str) else None
            self.faction = own.id if own else ""
            self.known_keys(raw, keys.FORCE, "")
        faction = self.own_faction(raw.get("faction"))
        self.faction = faction.id
        sublist = self.attempt(self.sublist, raw.get("sublist"))
        limit = self.attempt(self.limit, raw.get("limit"))
        options = self.attempt(self.options, raw.get("options"))
        name = self.attempt(values.text, raw.get("name"), "/name")
        notes = self.attempt(values.text, raw.get("notes"), "/notes", limits.NOTES)
        withheld = bool(self.attempt(self.withheld, raw))
        if withheld:
            self.findings.append(unchecked.withheld_error(self.game))
        findings = tuple(self.findings)
        earlier = like.groups if like and like.faction is faction else ()
        groups = self.attempt(self.groups, raw.get("groups"), earlier)
        if self.problems:
            raise UnreadableError(self.problems)
        if not self.models:
            # `empty-force` hides every other error, and these tell why the force seems empty.
            noticed = (*findings, *(one for group in groups or () for one in group.findings))
            findings += tuple(
                replace(one, warning=True)
                for one in noticed
                if one.code in unchecked.CODES and not one.warning
            )
        return Force(
            self.ruleset,
            faction,
            sublist,
            limit or 0,
            options or {},
            groups or (),
            name or "",
            notes or "",
            self.models,
            findings,
            raw,
            withheld,
            self.searched,
        )

    def withheld(self, raw: Document) -> bool:
        mark = raw.get(unchecked.WITHHELD_KEY)
        marked = not values.absent(mark) and values.flag(mark, f"/{unchecked.WITHHELD_KEY}")
        return marked or unchecked.has_secrecy_notice(raw, self.game)

    def own_faction(self, raw: object) -> Faction:
        faction = values.record(self.catalogue.factions, raw, "/faction")
        if not faction.playable:
            playable = tuple(other.id for other in self.catalogue.data.factions if other.playable)
            message = f"A force can't belong to {faction.id}. Choose from {', '.join(playable)}."
            raise UnreadableError.at("/faction", message, playable)
        self.flag_retired(faction, "/faction")
        return faction

    def sublist(self, raw: object) -> Sublist | None:
        if values.absent(raw):
            return None
        sublist = values.record(self.catalogue.sublists, raw, "/sublist")
        self.flag_retired(sublist, "/sublist")
        return sublist

    def flag_retired(self, record: Faction | Sublist, path: str) -> None:
        if record.retired:
            self.findings.append(_retired("faction-rule", record, path, []))

    def limit(self, raw: object) -> int:
        if values.absent(raw):
            raise UnreadableError.at("/limit", f"The {self.game.words.points} limit is missing.")
        return values.whole(raw, "/limit", limits.LIMIT)

    def options(self, raw: object) -> dict[str, Any]:
        given = values.mapping(raw, "/options")
        if not given:
            return {}
        known = [option.id for option in self.game.options]
        self.findings += keys.judge_unknown(given, known, "/options", (), self.holds_models)
        options: dict[str, Any] = {}
        for option in self.game.options:
            value, path = given.get(option.id), f"/options/{option.id}"
            if values.absent(value):
                continue
            if option.kind == "flag":
                options[option.id] = values.flag(value, path)
            else:
                options[option.id] = values.record(self.catalogue.factions, value, path).id
        return options

    def groups(self, raw: object, earlier: tuple[Group, ...]) -> tuple[Group, ...]:
        if raw is None:
            raise UnreadableError.at("/groups", "The list of groups is missing.")
        if not isinstance(raw, list):
            raise values.wrong("/groups", "a list", raw)
        if len(raw) > limits.GROUPS:
            message = f"The force has {len(raw):,} groups; the most allowed is {limits.GROUPS}."
            raise UnreadableError.at("/groups", message)
        groups = []
        for index, entry in enumerate(raw):
            if index < len(earlier) and earlier[index].document is entry:
                self.models += earlier[index].models
                groups.append(earlier[index])
            elif group := self.attempt(self.group, entry, index, earlier[index : index + 1]):
                groups.append(group)
            if self.models > limits.MODELS:
                message = f"The force has more than {limits.MODELS:,} models, the most allowed."
                raise UnreadableError.at(f"/groups/{index}", message)
        return tuple(groups)

    def group(self, raw: object, index: int, earlier: tuple[Group, ...]) -> Group:
        path, known = f"/groups/{index}", _lines_of(earlier) if earlier else {}
        if not isinstance(raw, dict):
            raise values.wrong(path, "a group (an object)", raw)
        self.findings, before, listed_before = [], self.models, self.upgrades_listed
        if not keys.GROUP.issuperset(raw):
            self.known_keys(raw, keys.GROUP, path)
        name, notes = _name_and_notes(raw, path)
        primary = self.squad(raw.get("primary"), f"{path}/primary", "primary", known)
        support = self.squad(raw.get("support"), f"{path}/support", "support", known)
        label = name.strip() or f"{self.game.words.group} {index + 1}"
        models, findings = self.models - before, tuple(self.findings)
        listed = self.upgrades_listed - listed_before
        return Group(
            path, index, primary, support, name, notes, label, models, findings, raw, listed
        )

    def squad(self, entry: object, path: str, role: Role, known: _KnownLines) -> Squad:
        raw = values.mapping(entry, path)
        if not raw:
            return Squad(path, role)
        if not keys.SQUAD.issuperset(raw):
            self.known_keys(raw, keys.SQUAD, path)
        ua = self.attempt(self.ua, raw.get("ua"), f"{path}/ua") or ""
        lines = []
        for index, model in enumerate(values.items(raw.get("models"), f"{path}/models")):
            place = f"{path}/models/{index}"
            try:
                if known and (line := known.get((place, id(model)))):
                    self.models += line.count
                    self.upgrades_listed += len(line.upgrades)
                    lines.append(line)
                else:
                    lines.append(self.line(model, place))
            except UnreadableError as error:
                self.note(error)
            if self.models > limits.MODELS:
                break
        upgrades = self.upgrades(raw["upgrades"], path) if "upgrades" in raw else ()
        return Squad(path, role, ua, tuple(lines), upgrades)

    def ua(self, raw: object, path: str) -> str:
        if not self.catalogue.data.uas or values.absent(raw):
            check_depth(raw, path)
            return ""
        return values.record(self.catalogue.uas, raw, path).id

    def line(self, raw: object, path: str) -> Line:
        if not isinstance(raw, dict):
            raise values.wrong(path, 'a model, like {"unit": …}', raw)
        if not keys.MODEL.issuperset(raw):
            self.known_keys(raw, keys.MODEL, path)
        unit = values.record(self.catalogue.units, raw.get("unit"), f"{path}/unit", self.faction)
        count = values.count(raw["count"], f"{path}/count") if "count" in raw else 1
        rank = self.rank(raw["rank"], f"{path}/rank") if "rank" in raw else ""
        cost = None
        if "cost" in raw and not values.absent(raw["cost"]):
            check_depth(raw["cost"], f"{path}/cost")
            cost = values.price(raw["cost"], f"{path}/cost") if unit.cost is None else None
        self.models += count
        upgrades = self.upgrades(raw["upgrades"], path) if "upgrades" in raw else ()
        name, notes = _name_and_notes(raw, path) if "name" in raw or "notes" in raw else ("", "")
        line = Line(path, unit, count, rank, upgrades, cost, name, notes)
        if unit.retired:
            self.flag_retired_unit(line)
        return line

    def flag_retired_unit(self, line: Line) -> None:
        who, ways = line.some(line.count), []
        for other in self.catalogue.siblings(line.unit)[:3]:
            swap = methodcaller("set", f"{line.path}/unit", other.id)
            ways.append(Remedy(f"Swap {who} for {other.name}", swap))
        ways.append(Remedy(f"Remove {who}", lambda draft: draft.remove(line.path)))
        self.findings.append(_retired("unit-unavailable", line.unit, line.path, ways))

    def rank(self, raw: object, path: str) -> str:
        for rank in self.game.ranks:
            if raw == rank.id:
                return rank.id
        if not self.game.ranks or values.absent(raw):
            check_depth(raw, path)
            return ""
        name = values.text(raw, path)
        for rank in self.game.ranks:
            if names.fold(name) in map(names.fold, (rank.id, rank.short, rank.name)):
                return rank.id
        raise values.unknown("rank", name, path, tuple(rank.id for rank in self.game.ranks))

    def upgrades(self, raw: object, owner: str) -> tuple[Bought, ...]:
        found = []
        for index, entry in enumerate(values.items(raw, f"{owner}/upgrades")):
            try:
                found.append(self.upgrade(entry, f"{owner}/upgrades/{index}"))
            except UnreadableError as error:
                self.note(error)
        self.upgrades_listed += len(found)
        return tuple(found)

    def upgrade(self, raw: object, path: str) -> Bought:
        upgrades = self.catalogue.upgrades
        if isinstance(raw, dict):
            if not keys.UPGRADE.issuperset(raw):
                self.known_keys(raw, keys.UPGRADE, path)
            upgrade = values.record(upgrades, raw.get("id"), f"{path}/id", self.faction)
            if on := values.text(raw.get("on"), f"{path}/on").strip():
                on = self.ruleset.read_on(upgrade, on, f"{path}/on", self.faction)
            bought = Bought(path, upgrade, on, values.count(raw.get("count"), f"{path}/count"))
        else:
            bought = Bought(path, values.record(upgrades, raw, path, self.faction))
        if bought.upgrade.retired:
            ways = [Remedy(f"Remove {bought.upgrade.name}", lambda draft: draft.remove(path))]
            self.findings.append(_retired("upgrade-unavailable", bought.upgrade, path, ways))
        return bought


def _lines_of(groups: tuple[Group, ...]) -> _KnownLines:
    """Those that an edit of their group may reuse. Reading a line may add to a group's findings."""
    return {
        (line.path, id(group.document[squad.role]["models"][index])): line
        for group in groups
        if not group.findings
        for squad in group.squads
        for index, line in enumerate(squad.lines)
    }


def _name_and_notes(raw: Document, path: str) -> tuple[str, str]:
    return (
        values.text(raw["name"], f"{path}/name") if "name" in raw else "",
        values.text(raw["notes"], f"{path}/notes", limits.NOTES) if "notes" in raw else "",
    )


def _retired(code: str, record: Record, path: str, ways: list[Remedy]) -> Finding:
    message = f"{record.name} has been retired from this version of the catalogue."
    return Finding(code, message, path, "Catalogue", remedies=lambda: ways)
