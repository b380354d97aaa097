import re
from pathlib import Path

import pytest

from rules import registry

ROOT = Path(__file__).resolve().parent.parent
# The schema's example has to be a force of some game.
EXEMPT = {"rules/registry.py", "armybuilder/api/document_schema.py"}


@pytest.mark.parametrize("game", registry.games())
def test_no_shared_code_names_a_game(game):
    patterns = ("rules/*.py", "rules/completion/*.py", "armybuilder/**/*.py", "templates/**/*.html")
    shared = [path for pattern in (*patterns, "static/*.js") for path in ROOT.glob(pattern)]
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in shared
        if re.search(rf"\b{game}\b", path.read_text(encoding="utf-8"))
    }
    assert len(shared) > 100
    assert naming <= EXEMPT
