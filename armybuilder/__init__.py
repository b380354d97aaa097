"""Armybuilder: a web army builder and list validator for Heavy Gear miniatures games."""

import sys

from armybuilder._moved import MOVED
from rules._old_names import OldNames

__version__ = "0.2.0"

sys.meta_path.insert(0, OldNames(MOVED))
