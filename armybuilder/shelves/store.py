"""Reading and writing shelves. A signed-in player's is the account's; anyone else's is the
browser's. Writes set counts outright, so a form sent twice does no harm.
"""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from msgspec import Struct

from armybuilder import tokens
from armybuilder.accounts.models import User
from armybuilder.forces.access import Editor
from armybuilder.shelves.models import Holding, Shelf
from rules.completion.stock import Stock
from rules.force import Force
from rules.game import Game


class Contents(Struct, frozen=True):
    owned: dict[str, int] = {}
    variants: bool = False

    def against(self, force: Force) -> Stock:
        return Stock(force, self.owned, self.variants)


def contents(editor: Editor, game: Game) -> Contents:
    if editor.user is None and not editor.browser:
        return Contents()
    # One query, since the builder asks on every edit. An empty shelf is one row with no unit.
    shelf = Shelf.objects.filter(**_identity(editor, game))
    rows = list(shelf.values_list("holdings__unit", "holdings__count", "variants"))
    owned = {unit: count for unit, count, _ in rows if unit}
    return Contents(owned, any(variants for _, _, variants in rows))


@transaction.atomic
def set_counts(editor: Editor, game: Game, counts: Mapping[str, int]) -> None:
    """Units that aren't named keep their counts."""
    _write(Shelf.objects.get_or_create(**_identity(editor, game))[0], counts)


def set_variants(editor: Editor, game: Game, variants: bool) -> None:
    Shelf.objects.update_or_create(**_identity(editor, game), defaults={"variants": variants})


@transaction.atomic
def adopt(user: User, browser: str) -> None:
    """Move a browser's shelves to the account. A unit on both keeps the higher count, since it
    is likelier to be one collection entered twice than two collections.
    """
    for found in Shelf.objects.filter(owner=None, browser=tokens.digest(browser)):
        shelf, _ = Shelf.objects.get_or_create(owner=user, game=found.game)
        held, brought = _contents(shelf).owned, _contents(found).owned
        _write(shelf, {unit: max(count, held.get(unit, 0)) for unit, count in brought.items()})
        if found.variants:
            Shelf.objects.filter(pk=shelf.pk).update(variants=True)
        found.delete()


def of_account(user: User) -> dict[str, Contents]:
    """By game, for the account's data download."""
    return {shelf.game: _contents(shelf) for shelf in user.shelves.order_by("game")}


def _identity(editor: Editor, game: Game) -> dict[str, Any]:
    # A game that borrows another's catalogue is played with the same miniatures.
    game_id = game.borrows or game.id
    if editor.user is not None:
        return {"owner": editor.user, "game": game_id}
    return {"owner": None, "browser": tokens.digest(editor.browser), "game": game_id}


def _contents(shelf: Shelf) -> Contents:
    return Contents(dict(sorted(shelf.holdings.values_list("unit", "count"))), shelf.variants)


def _write(shelf: Shelf, counts: Mapping[str, int]) -> None:
    shelf.holdings.filter(unit__in=[unit for unit, count in counts.items() if not count]).delete()
    Holding.objects.bulk_create(
        [Holding(shelf=shelf, unit=unit, count=n) for unit, n in sorted(counts.items()) if n],
        update_conflicts=True,
        unique_fields=["shelf", "unit"],
        update_fields=["count"],
    )
