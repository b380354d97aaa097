"""The validation service: plain Python, with no Django and no I/O. This is its front door.

A document names its game, the game's records compile to a ruleset, and the document is read
against that. The shipped records are YAML files, which `read_fixtures` opens without Django.

>>> import rules
>>> from armybuilder.catalogue.fixtures import read_fixtures
>>> game = rules.find_game("Heavy Gear Blitz Beta")
>>> ruleset = game.load(read_fixtures)
>>> squad = {"ua": "GP", "models": [{"unit": "Hunter", "count": 4}]}
>>> document = {"game": game.id, "faction": "north", "limit": 50, "groups": [{"primary": squad}]}
>>> force = rules.read(document, ruleset)
>>> report = rules.check(force)
>>> report.legal, report.cost
(False, 24)
>>> report.errors[0].fixes[0].label
'Make one Hunter the CO (±0 TV)'
>>> finished = rules.complete(force, rules.Wishes()).suggestions[0]
>>> finished.report.legal, finished.report.cost
(True, 50)
>>> shot = {"attacker": {"unit": "Hunter"}, "weapon": "LAC", "target": {"unit": "south/jager"}}
>>> round(rules.odds({"faction": "north", **shot}, ruleset).hit, 4)
0.7276

For a document from elsewhere, `decode_json` reads its bytes and `identify` gives its game. Like
`read`, they raise `UnreadableError` for what is no force; an illegal force is an ordinary report.
`write` turns a force back into a document, and `encode_json` turns that or a report into bytes.
"""

import sys
from pkgutil import resolve_name
from typing import Any

from rules._moved import MOVED
from rules._old_names import OldNames

sys.meta_path.insert(0, OldNames(MOVED))

# Each is imported when first used, since importing any module of `rules` runs this file.
_HOMES = {
    "all_games": "rules.registry:games",
    "find_game": "rules.registry:find",
    "decode_json": "rules.document.decoding:decode_json",
    "identify": "rules.document.reader:identify",
    "read": "rules.document.reader:read",
    "UnreadableError": "rules.document.errors:UnreadableError",
    "check": "rules.checking.checker:check",
    "complete": "rules.completion.search:complete",
    "Wishes": "rules.completion.wishes:Wishes",
    "odds": "rules.combat.request:odds",
    "write": "rules.document.writer:write",
    "encode_json": "rules.document.decoding:encode_json",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rules' has no attribute {name!r}")
    return resolve_name(_HOMES[name])
