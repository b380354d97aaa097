"""A faction's colour and mark, for pages and paper alike.

A game's `fixtures/<id>/liveries.toml` gives each faction one of these by name. That is outside
the catalogue, so a force on an old version wears it too.
"""

import tomllib
from functools import cache

from msgspec import Struct

from armybuilder import paths
from rules.catalogue.game import Game


class Livery(Struct, frozen=True):
    # Also names its class in liveries.css, and its picture in static/previews/.
    name: str
    # Dark enough for white text.
    colour: str
    # An SVG path on a 24-unit grid, filled by the even-odd rule.
    mark: str


_PLAIN = Livery(
    "nut", "#414f42", "M12 1l10 5.5v11L12 23 2 17.5v-11zM12 7a5 5 0 100 10 5 5 0 000-10z"
)
LIVERIES = {
    livery.name: livery
    for livery in (
        _PLAIN,
        Livery(
            "star",
            "#235592",
            "M12 0l2.6 9.4L24 12l-9.4 2.6L12 24l-2.6-9.4L0 12l9.4-2.6z"
            "M4 4l4.5 2.5-2 2zM20 4l-2.5 4.5-2-2zM20 20l-4.5-2.5 2-2zM4 20l2.5-4.5 2 2z",
        ),
        Livery("chevrons", "#2c6535", "M2 1l10 7 10-7v6l-10 7L2 7zM2 10l10 7 10-7v6l-10 7-10-7z"),
        Livery(
            "river",
            "#6f2a38",
            "M1 5l7-4 8 4 7-4v4l-7 4-8-4-7 4zM1 12l7-4 8 4 7-4v4l-7 4-8-4-7 4z"
            "M1 19l7-4 8 4 7-4v4l-7 4-8-4-7 4z",
        ),
        Livery(
            "sunrise",
            "#964708",
            "M5 17a7 7 0 0114 0zM1 19h22v3H1zM12 1l2 7h-4zM2 6l6 3-3 3zM22 6l-3 6-3-3z",
        ),
        Livery("pennant", "#6b5636", "M2 1h3v22H2zM7 2h16l-5 4 4 3-5 2 3 4H7z"),
        Livery(
            "claws",
            "#363848",
            "M8 1l3 2-4 9-7 6 3-8zM15 2l3 2-5 11-9 8 5-11zM21 6l3 2-4 9-8 6 4-9z",
        ),
        Livery(
            "orbit",
            "#5c3f9e",
            "M12 1a11 11 0 100 22 11 11 0 000-22zM12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17z"
            "M12 19L6.5 7l5.5 3 5.5-3z",
        ),
        Livery("rift", "#0e6468", "M12 0L0 12l10 10 2-7-4-4zM14.5 2L12 10l4 4-3 9 11-11z"),
        Livery(
            "swarm",
            "#8f2a68",
            "M12 1l5 3v5l-5 3-5-3V4zM6 11l5 3v5l-5 3-5-3v-5zM18 11l5 3v5l-5 3-5-3v-5z",
        ),
        Livery("shield", "#625c08", "M3 1h18v13l-9 9-9-9zM12 4l-4 7 3 2v5h2v-5l3-2z"),
        Livery(
            "sights",
            "#34586b",
            "M1 1h8v3H4v5H1zM23 1v8h-3V4h-5V1zM23 23h-8v-3h5v-5h3zM1 23v-8h3v5h5v3z"
            "M12 7l5 5-5 5-5-5z",
        ),
        Livery("dagger", "#7a3524", "M12 0l3 5v10h4v3h-5.5v3H15v3H9v-3h1.5v-3H5v-3h4V5z"),
        Livery("bolt", "#4f5f1e", "M15 0L3 14h7L8 24 21 9h-8z"),
    )
}


def livery_of(game: Game, faction_id: str) -> Livery:
    """A faction that neither the game nor the one it borrows from lists gets a plain one."""
    return _worn(game.id).get(faction_id) or _worn(game.borrows).get(faction_id, _PLAIN)


@cache
def _worn(game_id: str) -> dict[str, Livery]:
    path = paths.FIXTURES / game_id / "liveries.toml"
    names = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {faction_id: LIVERIES[name] for faction_id, name in names.items()}
