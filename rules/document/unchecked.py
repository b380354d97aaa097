"""The parts of a force that the checker can't see, which keep it from being called legal."""

import re

from rules.catalogue import names
from rules.catalogue.game import Game
from rules.catalogue.index import Catalogue
from rules.document import limits
from rules.document.draft import Document, ForceDraft
from rules.document.findings import Finding, Remedy

WITHHELD_KEY = "secrets_withheld"
# A tool that reads a JSON export finds the verdict under this key.
VERDICT_KEY = "x-verdict"
CODES = frozenset({"secrets-withheld", "unknown-field"})

_SOURCE = "Force format"
_COUNT = re.compile(r"^\s*\d+\s*[x×]?\s+|\s[x×]\s*\d+\s*$", re.IGNORECASE)
_NAMING_KEYS = frozenset({"id", "name", "type", "model"})


def has_secrecy_notice(document: Document, game: Game) -> bool:
    """A public JSON export from before the mark has only this notice to tell it by."""
    verdict = document.get(VERDICT_KEY)
    notices = verdict.get("notices") if isinstance(verdict, dict) else None
    return (
        bool(game.secrecy_notice) and isinstance(notices, list) and game.secrecy_notice in notices
    )


def withheld_error(game: Game) -> Finding:
    force = game.words.force.lower()

    def unmark(draft: ForceDraft) -> None:
        draft.set(f"/{WITHHELD_KEY}", None)
        draft.set(f"/{VERDICT_KEY}", None)

    return Finding(
        "secrets-withheld",
        f"This is a public version, which leaves out any secrets, so the {force} can't be checked. "
        "Check its owner's full version.",
        f"/{WITHHELD_KEY}",
        _SOURCE,
        remedies=lambda: [
            Remedy(f"Make it a {force} of your own, with only what it shows", unmark)
        ],
    )


def stray_models_error(key: str, path: str) -> Finding:
    shown = names.quoted(key)
    remove = Remedy(f"Remove {shown} and the models in it", lambda draft: draft.remove(path))
    return Finding(
        "unknown-field",
        f"The field {shown} holds models, but is not part of the force format, so they were "
        'neither counted nor checked. Move them to the "models" of a "primary" or "support" squad.',
        path,
        _SOURCE,
        remedies=lambda: [remove],
    )


def holds_models(key: str, value: object, catalogue: Catalogue, faction: str) -> bool:
    """Whether a field has models at any depth: lines, squads, or units that are only named."""

    def is_unit(text: str) -> bool:
        return any(catalogue.units.find(one, faction) for one in {text, _COUNT.sub("", text)})

    def search(key: str, value: object, listed: bool) -> bool:
        if not value:
            return False
        word = key and names.fold(key)
        if word == "unit" or (word in ("models", "units") and isinstance(value, list | dict | str)):
            return True
        if 0 < len(key) <= limits.NAME and is_unit(key):
            return True
        if isinstance(value, list):
            texts = {entry for entry in value if isinstance(entry, str)}
            nested = [entry for entry in value if isinstance(entry, list | dict)]
            return any(search("", entry, listed=True) for entry in (*nested, *texts))
        if isinstance(value, dict):
            is_line = listed or "count" in value
            return any(
                search(name, child, listed=is_line and names.fold(name) in _NAMING_KEYS)
                for name, child in value.items()
            )
        parts = set(re.split(r"[,;\n]", value)) if isinstance(value, str) else ()
        # A lone name is more likely a nickname, as in "callsign": "Jaguar", than a model.
        return any(
            (listed or "/" in part or _COUNT.search(part)) and is_unit(part.strip())
            for part in parts
            if len(part) <= limits.NAME
        )

    return search(key, value, listed=False)
