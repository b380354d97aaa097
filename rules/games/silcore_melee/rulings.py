"""How the book is read, for players, and what becomes of each of its construction rules."""

from rules.games.readings import read_rulings

RULINGS, COVERAGE = read_rulings(__name__)
SOURCES = {ruling.id: ruling.source for ruling in RULINGS}
