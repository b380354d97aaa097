"""The force document in JSON Schema. `rules.read` is the authority; this describes it."""

from typing import Any

from rules.document import limits

Schema = dict[str, Any]


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _optional(schema: Schema) -> Schema:
    return {"anyOf": [schema, ref("Absent")]}


def _text(description: str, longest: int = limits.NAME) -> Schema:
    return {"type": "string", "maxLength": longest, "description": description}


def _whole(most: int) -> Schema:
    number = {"type": "integer", "minimum": 1, "maximum": most}
    return {"anyOf": [number, {"type": "string", "pattern": "[0-9]"}]}


def _object(required: Schema, optional: Schema) -> Schema:
    properties = required | {name: _optional(schema) for name, schema in optional.items()}
    return {"type": "object", "required": list(required), "properties": properties}


_WORDS = {"name": _text("The player's name for it."), "notes": _text("Notes.", limits.NOTES)}
_UPGRADES = {"type": "array", "items": ref("Bought")}

EXAMPLE = {
    "game": "blitz-beta",
    "faction": "north",
    "limit": 100,
    "groups": [
        {
            "primary": {
                "ua": "GP",
                "models": [
                    {"unit": "north/hunter", "rank": "co", "upgrades": ["north/headhunter"]},
                    {"unit": "north/hunter", "count": 3},
                ],
            }
        }
    ],
}

COMPONENTS: dict[str, Schema] = {
    # Not an enum, since generators of clients refuse one whose values differ in type.
    "Absent": {
        "anyOf": [
            {"type": "null"},
            {"type": "string", "maxLength": 0},
            {"type": "array", "maxItems": 0, "items": {}},
        ],
        "description": "The same as leaving the field out.",
    },
    "Force": _object(
        {
            "game": _text("A game's id."),
            "faction": _text("A faction's id or name."),
            "limit": _whole(limits.LIMIT),
            "groups": {"type": "array", "maxItems": limits.GROUPS, "items": ref("Group")},
        },
        {
            **_WORDS,
            "format": _whole(limits.FORMAT),
            "sublist": _text("A sub-list's id or name."),
            "options": {"type": "object", "description": "The game's force-wide choices."},
            "catalogue": _text("The catalogue version to check against."),
            "secrets_withheld": {
                "type": ["boolean", "string"],
                "description": "True on every public version in a game with secrets, whether or "
                "not it had one. Checking such a document gives the error `secrets-withheld`.",
            },
        },
    )
    | {"examples": [EXAMPLE]},
    "Group": _object({}, {**_WORDS, "primary": ref("Squad"), "support": ref("Squad")}),
    "Squad": _object(
        {},
        {
            "ua": {"description": "The squad's unit availability, in a game that has them."},
            "upgrades": _UPGRADES,
            "models": {"type": "array", "maxItems": limits.MODELS, "items": ref("Model")},
        },
    ),
    "Model": _object(
        {"unit": _text("A unit's id or name.")},
        {
            **_WORDS,
            "count": _whole(limits.COUNT),
            "rank": {"description": "The id of one of the game's ranks."},
            "upgrades": _UPGRADES,
            "cost": {"description": "One model's price, for a unit that has no printed one."},
        },
    ),
    "Bought": {
        "anyOf": [
            _text("An upgrade's id or name."),
            _object(
                {"id": _text("An upgrade's id or name.")},
                {"on": _text("The weapon or other choice."), "count": _whole(limits.COUNT)},
            ),
        ]
    },
}
