"""The keys that each object of a force document may have, and what becomes of the others."""

from collections.abc import Callable, Collection
from typing import Any

from rules.catalogue import names
from rules.document import unchecked
from rules.document.decoding import check_depth
from rules.document.errors import UnreadableError
from rules.document.findings import Finding

FORCE = frozenset(
    {"format", "game", "name", "notes", "faction", "sublist", "limit", "options", "groups"}
    | {"catalogue", unchecked.WITHHELD_KEY}
)
GROUP = frozenset({"name", "notes", "primary", "support"})
SQUAD = frozenset({"ua", "upgrades", "models"})
MODEL = frozenset({"unit", "count", "rank", "upgrades", "cost", "name", "notes"})
UPGRADE = frozenset({"id", "on", "count"})

# Ignoring one of these where it doesn't belong could make a force look legal.
_HOMES = {
    "groups": "the force",
    "sublist": "the force",
    "options": "the force",
    unchecked.WITHHELD_KEY: "the force",
    "primary": "a group",
    "support": "a group",
    "models": "a squad",
    "upgrades": "a squad or a model",
    "unit": "a model",
    "rank": "a model",
    "count": "a model or an upgrade",
}


def pointer(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


def judge_unknown(
    raw: dict[str, Any],
    known: Collection[str],
    path: str,
    options: Collection[str] = (),
    holds_models: Callable[[str, object], bool] | None = None,
) -> list[Finding]:
    """A warning for each key that is safe to ignore, and an error for one that holds models.
    UnreadableError for a known key that is misspelt or misplaced.
    """
    findings = []
    for key, value in raw.items():
        if key in known:
            continue
        here, shown = pointer(path, key), names.quoted(key)
        check_depth(value, here)
        if key.startswith("x-"):
            continue
        if meant := names.near_miss(key, sorted(known)):
            raise UnreadableError.at(
                here, f'There is no field {shown}. Did you mean "{meant}"?', [meant]
            )
        if home := _HOMES.get(key) or (key in options and '"options"'):
            raise UnreadableError.at(here, f"The field {shown} belongs in {home}, not here.")
        if holds_models and holds_models(key, value):
            findings.append(unchecked.stray_models_error(key, here))
            continue
        message = f"The field {shown} is not part of the force format, so it was not checked."
        findings.append(Finding("unknown-field", message, here, "Force format", warning=True))
    return findings
