"""The odds of one attack."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from armybuilder.api.document_schema import EXAMPLE, Schema
from armybuilder.api.openapi import JSON, documented, schema_of
from armybuilder.forces.checking import pinned_ruleset
from rules.combat.attack import MOST_EXTRA_DICE, Odds, Situation
from rules.combat.request import (
    MOST_DICE,
    MOST_FIGURE,
    MOST_INCHES,
    MOST_UPGRADES,
    WORDS,
    odds,
)
from rules.document import values
from rules.document.reader import identify

_TEXT = {"type": "string"}


def _object(properties: Schema, *required: str) -> Schema:
    shape = {"type": "object", "properties": properties, "additionalProperties": False}
    return shape | {"required": list(required)} if required else shape


def _whole(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


_GAME = {"game": _TEXT, "catalogue": _TEXT | {"description": "The current version by default."}}
_UPGRADE = {
    "anyOf": [_TEXT, _object({"id": _TEXT, "on": _TEXT, "count": {"type": "integer"}}, "id")]
}
_MODEL = _object(
    {
        "unit": _TEXT,
        "upgrades": {"type": "array", "items": _UPGRADE, "maxItems": MOST_UPGRADES},
        "damage": _whole(0, MOST_FIGURE) | {"description": "Boxes already lost."},
    },
    "unit",
)
_SITUATION: Schema = {key: {"type": "boolean"} for key in Situation.__struct_fields__}
_SITUATION |= {key: {"enum": list(words)} for key, words in WORDS.items()}
_SITUATION |= {
    "range": {"type": "number", "minimum": 0, "maximum": MOST_INCHES},
    "ammo": _TEXT,
    "attack_extra": _whole(-MOST_EXTRA_DICE, MOST_EXTRA_DICE),
    "defence_extra": _whole(-MOST_EXTRA_DICE, MOST_EXTRA_DICE),
}
_CARDS = {"faction": _TEXT, "attacker": _MODEL, "weapon": _TEXT, "target": _MODEL}
_POOL = _object({"dice": _whole(0, MOST_DICE), "skill": _whole(2, 7)}, "dice")
_FIGURE = _whole(0, MOST_FIGURE)
_BARE = {"attack": _POOL, "defence": _POOL, "pen": _FIGURE, "armor": _FIGURE}
_REQUEST = {
    "anyOf": [
        _object(_GAME | _CARDS | {"situation": _object(_SITUATION)}, "game", *_CARDS),
        _object(_GAME | _BARE, "game", *_BARE),
    ],
    "examples": [
        {
            "game": EXAMPLE["game"],
            "faction": "north",
            "attacker": {"unit": "north/hunter"},
            "weapon": "LAC",
            "target": {"unit": "south/jager"},
            "situation": {"range": 12, "cover": "light"},
        }
    ],
}


class AttackOdds(APIView):
    @documented("odds", {200: schema_of(Odds)}, body={JSON: _REQUEST})
    def post(self, request: Request) -> Response:
        """The exact odds of one attack, from two models and a situation or from bare dice."""
        if not isinstance(request.data, dict):
            raise values.wrong("", "a request for odds (an object)", request.data)
        return Response(odds(request.data, pinned_ruleset(*identify(request.data))))
