import re
from pathlib import Path

import pytest
from importlinter.cli import lint_imports

from rules import registry

ROOT = Path(__file__).resolve().parent.parent
# The schema's example has to be a force of some game.
EXEMPT = {"rules/registry.py", "rules/_moved.py", "armybuilder/api/document_schema.py"}
_PATTERNS = ("rules/**/*.py", "armybuilder/**/*.py", "templates/**/*.html", "static/**/*.js")


def shared_files():
    paths = (path.relative_to(ROOT).as_posix() for glob in _PATTERNS for path in ROOT.glob(glob))
    return [path for path in paths if not re.match(r"rules/games/\w+/|static/vendor/", path)]


@pytest.mark.parametrize("game", registry.games())
def test_no_shared_code_names_a_game(game):
    shared = shared_files()
    naming = {
        path for path in shared if re.search(rf"\b{game}\b", (ROOT / path).read_text("utf-8"))
    }
    assert "rules/games/base.py" in shared
    assert {path for path in naming if not path.endswith("_retired.py")} <= EXEMPT


def test_every_package_has_its_layer_and_no_import_makes_a_cycle():
    assert lint_imports(str(ROOT / "pyproject.toml"), no_cache=True) == 0


def test_the_project_itself_uses_no_old_path_or_retired_name():
    from armybuilder._moved import MOVED as SITE
    from rules._moved import MOVED as RULES

    old = "|".join(re.escape(path) for path in SITE | RULES if ":" not in path)
    uses = re.compile(rf"^\s*(from|import) ({old}|\w+\._retired)\b(?!\w)", re.MULTILINE)
    sources = [*ROOT.glob("rules/**/*.py"), *ROOT.glob("armybuilder/**/*.py")]
    released = ("migrations", "_retired.py")
    current = [path for path in sources if not set(path.parts) & set(released)]
    assert [path for path in current if uses.search(path.read_text("utf-8"))] == []
