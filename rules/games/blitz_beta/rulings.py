"""How the book's unclear passages are read, in players' words."""

from rules.games.readings import read_rulings

RULINGS, LEFT_OUT = read_rulings(__name__)
RULING_IDS = frozenset(ruling.id for ruling in RULINGS)
# For a rule in the catalogue that names no ruling of its own.
AS_WRITTEN = "B50"
# The others are about odds and play.
_CONSTRUCTION = [ruling for ruling in RULINGS if ruling.id.startswith("B")]
# These read a faction's or a sub-list's rules; the others bind every force, and code enforces them.
PARTICULAR = tuple(ruling for ruling in _CONSTRUCTION if 24 <= int(ruling.id[1:]) <= 48)
GENERAL = tuple(ruling for ruling in _CONSTRUCTION if ruling not in PARTICULAR)
