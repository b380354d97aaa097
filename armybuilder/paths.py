"""Where the shipped data is: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "fixtures").is_dir() else _PACKAGE.parent

FIXTURES = _ROOT / "fixtures"
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
