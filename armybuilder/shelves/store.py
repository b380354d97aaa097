"""Reading and writing shelves. A signed-in player's is the account's; anyone else's is the
browser's. Writes set counts outright, so a form sent twice does no harm.
"""

import json
from collections.abc import Mapping
from typing import Any

from django.db import connection, transaction
from msgspec import Struct

from armybuilder import quotas, tokens
from armybuilder.accounts.models import User
from armybuilder.forces.access import Editor
from armybuilder.shelves.models import Holding, Shelf
from rules import registry
from rules.catalogue.game import Game
from rules.completion.stock import Stock
from rules.document.force import Force


class Contents(Struct, frozen=True):
    owned: dict[str, int] = {}
    variants: bool = False

    def against(self, force: Force) -> Stock:
        return Stock(force, self.owned, self.variants)


def contents(editor: Editor, game: Game) -> Contents:
    shelf = Shelf.objects.filter(**_identity(editor, game)).first()
    return _contents(shelf) if shelf else Contents()


def columns_beside_force(editor: Editor) -> str:
    """SQL that fetches the player's shelf in the query of `Workspace.open`, for `found_beside`."""
    games = (f"WHEN '{one.id}' THEN '{shelf_game(one)}'" for one in registry.games().values())
    holder = "= %(user)s" if editor.user else "IS NULL AND s.browser = %(browser)s"
    theirs = f"s.owner_id {holder} AND s.game = CASE f.game {' '.join(games)} END"
    to_json = "json_object_agg" if connection.vendor == "postgresql" else "json_group_object"
    return f""",
        (SELECT s.variants FROM shelves_shelf s WHERE {theirs}) AS shelf_variants,
        (SELECT CAST({to_json}(held.unit, held.count) AS TEXT) FROM shelves_shelf s
            JOIN shelves_holding held ON held.shelf_id = s.id WHERE {theirs}) AS shelf_owned"""


def found_beside(force: Any) -> Contents:
    return Contents(json.loads(force.shelf_owned or "{}"), bool(force.shelf_variants))


@transaction.atomic
def set_counts(editor: Editor, game: Game, counts: Mapping[str, int]) -> None:
    """Units that aren't named keep their counts."""
    shelf = Shelf.objects.filter(**_identity(editor, game)).first()
    # Emptying a shelf is free.
    if shelf is None or any(counts.values()):
        _charge(counts)
    _write(shelf or Shelf.objects.get_or_create(**_identity(editor, game))[0], counts)


@transaction.atomic
def set_variants(editor: Editor, game: Game, variants: bool) -> None:
    quotas.charge(rows=1)
    Shelf.objects.update_or_create(**_identity(editor, game), defaults={"variants": variants})


@transaction.atomic
def merge(editor: Editor, shelves: Mapping[str, Contents]) -> None:
    """`shelves` is by game. A unit on both keeps the higher count, since it is likelier to be one
    collection entered twice than two collections.
    """
    for game_id, brought in shelves.items():
        _charge(brought.owned)
        shelf, _ = Shelf.objects.get_or_create(**_holder(editor), game=game_id)
        held = _contents(shelf).owned
        _write(shelf, {unit: n for unit, n in brought.owned.items() if n > held.get(unit, 0)})
        if brought.variants:
            Shelf.objects.filter(pk=shelf.pk).update(variants=True)


@transaction.atomic
def move_shelves(browser: str, to: Editor) -> None:
    with quotas.waived():
        merge(to, of_browser(tokens.digest(browser)))
    Shelf.objects.filter(**_holder(Editor(browser=browser))).delete()


def adopt(user: User, browser: str) -> None:
    move_shelves(browser, Editor(user))


def of_browser(digest: str) -> dict[str, Contents]:
    return {one.game: _contents(one) for one in Shelf.objects.filter(owner=None, browser=digest)}


def of_account(user: User) -> dict[str, Contents]:
    """By game, for the account's data download."""
    return {shelf.game: _contents(shelf) for shelf in user.shelves.order_by("game")}


def shelf_game(game: Game) -> str:
    """A game that borrows another's catalogue is played with the same miniatures."""
    return game.borrows or game.id


def _identity(editor: Editor, game: Game) -> dict[str, Any]:
    return {**_holder(editor), "game": shelf_game(game)}


def _holder(editor: Editor) -> dict[str, Any]:
    if editor.user is not None:
        return {"owner": editor.user}
    return {"owner": None, "browser": tokens.digest(editor.browser)}


def _contents(shelf: Shelf) -> Contents:
    return Contents(dict(sorted(shelf.holdings.values_list("unit", "count"))), shelf.variants)


def _charge(counts: Mapping[str, int]) -> None:
    # A unit's id is in the index too.
    quotas.charge(*(2 * len(unit.encode()) for unit, count in counts.items() if count), rows=1)


def _write(shelf: Shelf, counts: Mapping[str, int]) -> None:
    shelf.holdings.filter(unit__in=[unit for unit, count in counts.items() if not count]).delete()
    Holding.objects.bulk_create(
        [Holding(shelf=shelf, unit=unit, count=n) for unit, n in sorted(counts.items()) if n],
        update_conflicts=True,
        unique_fields=["shelf", "unit"],
        update_fields=["count"],
    )
