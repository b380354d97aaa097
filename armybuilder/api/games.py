"""The games and their catalogues."""

from collections.abc import Callable, Iterable
from typing import Any

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api import parameters
from armybuilder.api.openapi import PAGING, View, documented, page_of, query, schema_of
from armybuilder.api.paging import paged
from armybuilder.api.problems import bad_parameter
from armybuilder.catalogue import changes, versions
from rules import registry
from rules.catalogue.game import Game, Option, Rank, Ruling, Term, Words
from rules.catalogue.points import Points
from rules.catalogue.records import Faction, Purchase, Trait, Ua, Unit, Upgrade, Weapon
from rules.document import values
from rules.document.errors import UnreadableError
from rules.document.force import Ruleset
from rules.document.report import StatLine
from rules.editing.search import search_units


class GameEntry(Struct):
    id: str
    name: str
    summary: str
    notice: str
    catalogue: str
    default_limit: int
    words: Words
    ranks: tuple[Rank, ...]
    options: tuple[Option, ...]
    edition: str = ""
    year: int | None = None
    battle_size: str = ""
    terms: tuple[Term, ...] = ()
    scale: str = ""
    scale_of: str = ""


class _Summarized(Struct, kw_only=True):
    summary: str = ""


class SublistEntry(_Summarized):
    id: str
    name: str
    source: str
    retired: bool


class FactionEntry(SublistEntry):
    sublists: list[SublistEntry]


class AvailabilityEntry(Struct):
    ua: str
    limit: str


class PurchaseEntry(Struct):
    id: str
    name: str
    faction: str
    cost: Points | None
    availabilities: list[AvailabilityEntry]
    stats: dict[str, Any]
    tags: tuple[str, ...]
    aliases: tuple[str, ...]
    source: str
    notes: str
    mended: dict[str, str]
    retired: bool


class UnitEntry(PurchaseEntry):
    actions: int
    family: str
    stat_line: StatLine


class UpgradeEntry(PurchaseEntry):
    level: str
    summary: str
    fits: tuple[str, ...]


def _game(game: Game) -> GameEntry:
    version = versions.current_version(game)
    return GameEntry(
        game.id,
        game.name,
        game.summary,
        game.notice,
        version,
        game.default_limit,
        game.words,
        game.ranks,
        game.options,
        game.edition,
        game.year,
        game.battle_size,
        game.terms,
        game.scale,
        game.scale_of,
    )


def _faction(ruleset: Ruleset, faction: Faction) -> FactionEntry:
    sublists = [
        SublistEntry(one.id, one.name, one.source, one.retired, summary=ruleset.summary_of(one))
        for one in ruleset.catalogue.data.sublists
        if one.faction == faction.id
    ]
    fields = faction.id, faction.name, faction.source, faction.retired
    return FactionEntry(*fields, sublists, summary=ruleset.summary_of(faction))


def _purchase(purchase: Purchase) -> dict[str, Any]:
    fields = {name: getattr(purchase, name) for name in PurchaseEntry.__struct_fields__}
    entries = [AvailabilityEntry(entry.ua, entry.limit) for entry in purchase.availabilities]
    return fields | {"availabilities": entries}


def _unit(ruleset: Ruleset, unit: Unit) -> UnitEntry:
    stats = ruleset.stat_line(unit)
    return UnitEntry(**_purchase(unit), actions=unit.actions, family=unit.family, stat_line=stats)


def _upgrade(ruleset: Ruleset, upgrade: Upgrade) -> UpgradeEntry:
    fields, summary = _purchase(upgrade), ruleset.summary_of(upgrade)
    return UpgradeEntry(**fields, level=upgrade.level, summary=summary, fits=upgrade.fits)


_GAME = OpenApiParameter("game", str, OpenApiParameter.PATH, enum=list(registry.games()))
_UNIT = OpenApiParameter(
    "unit_id", str, OpenApiParameter.PATH, description="An id, such as north/hunter, or a name."
)
_VERSION = query("catalogue", "A catalogue version; the current one by default.")


def _listing(
    name: str, entry: type, more: Iterable[OpenApiParameter] = (_VERSION,)
) -> Callable[[View], View]:
    replies = {200: page_of(entry)}
    return documented(name, replies, parameters=[_GAME, *more, *PAGING], refusals=[404])


class Games(APIView):
    @documented("list_games", {200: page_of(GameEntry)}, parameters=PAGING, refusals=[404])
    def get(self, request: Request) -> Response:
        """The games."""
        return paged(request, list(registry.games().values()), _game)


class OneGame(APIView):
    @documented("get_game", {200: schema_of(GameEntry)}, parameters=[_GAME], refusals=[404])
    def get(self, request: Request, game: str) -> Response:
        """A game, with its words, ranks, options and current catalogue version."""
        return Response(_game(parameters.game(game)))


class Factions(APIView):
    @_listing("list_factions", FactionEntry)
    def get(self, request: Request, game: str) -> Response:
        """The factions that a force can belong to, each with its sub-lists."""
        ruleset = parameters.ruleset(request, game)
        playable = [faction for faction in ruleset.catalogue.data.factions if faction.playable]
        return paged(request, playable, lambda faction: _faction(ruleset, faction))


class Units(APIView):
    @_listing(
        "list_units",
        UnitEntry,
        [
            _VERSION,
            query("faction", "Only the units of this faction's own table."),
            query("ua", "Only units that print this UA."),
            query("q", "Words to find in a unit's name, weapons or traits."),
        ],
    )
    def get(self, request: Request, game: str) -> Response:
        """Units as printed."""
        ruleset = parameters.ruleset(request, game)
        units = list(ruleset.catalogue.data.units)
        if faction := parameters.record(request, "faction", ruleset.catalogue.factions):
            units = [unit for unit in units if unit.faction == faction.id]
        if ua := parameters.record(request, "ua", ruleset.catalogue.uas):
            units = [unit for unit in units if any(a.ua == ua.id for a in unit.availabilities)]
        units = search_units(ruleset, parameters.text(request, "q"), units)
        return paged(request, units, lambda unit: _unit(ruleset, unit))


class OneUnit(APIView):
    @documented(
        "get_unit", {200: schema_of(UnitEntry)}, parameters=[_GAME, _UNIT, _VERSION], refusals=[404]
    )
    def get(self, request: Request, game: str, unit_id: str) -> Response:
        """One unit as printed."""
        ruleset = parameters.ruleset(request, game)
        try:
            return Response(
                _unit(ruleset, values.record(ruleset.catalogue.units, unit_id, "unit_id"))
            )
        except UnreadableError as error:
            raise bad_parameter(error, 404) from None


class Upgrades(APIView):
    @_listing("list_upgrades", UpgradeEntry)
    def get(self, request: Request, game: str) -> Response:
        """Upgrades, for models and for squads, each with a `summary` of what it does."""
        ruleset = parameters.ruleset(request, game)
        return paged(request, ruleset.catalogue.data.upgrades, lambda one: _upgrade(ruleset, one))


class Uas(APIView):
    @_listing("list_uas", Ua)
    def get(self, request: Request, game: str) -> Response:
        """Unit availabilities."""
        return paged(request, parameters.ruleset(request, game).catalogue.data.uas)


class Weapons(APIView):
    @_listing("list_weapons", Weapon)
    def get(self, request: Request, game: str) -> Response:
        """The weapon table."""
        return paged(request, parameters.ruleset(request, game).catalogue.data.weapons)


class Traits(APIView):
    @_listing("list_traits", Trait)
    def get(self, request: Request, game: str) -> Response:
        """Traits, each in one line."""
        return paged(request, parameters.ruleset(request, game).catalogue.data.traits)


class Rulings(APIView):
    @_listing("list_rulings", Ruling, [])
    def get(self, request: Request, game: str) -> Response:
        """How the book is read. A violation's `ruling` is one of these ids."""
        return paged(request, parameters.game(game).rulings)


class Versions(APIView):
    @_listing("list_versions", changes.Published, [])
    def get(self, request: Request, game: str) -> Response:
        """The published catalogue versions, newest first."""
        return paged(request, changes.published(parameters.game(game)))


class Changes(APIView):
    @_listing(
        "list_changes",
        changes.Change,
        [
            query("from", "The older version; the current one by default."),
            query("to", "The newer version; the current one by default."),
        ],
    )
    def get(self, request: Request, game: str) -> Response:
        """The differences between two catalogue versions."""
        old, new = (parameters.ruleset(request, game, name) for name in ("from", "to"))
        found = changes.between(old.game, old.catalogue.version, new.catalogue.version)
        return paged(request, found)
