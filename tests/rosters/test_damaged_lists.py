"""A damaged line gives the right force or an unread line, never a different force."""

import os
import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from rules.catalogue.matching import names_of, word_forms
from rules.catalogue.names import fold
from rules.document.errors import UnreadableError
from tests.rosters.layouts import LAYOUTS, some_force, tournament
from tests.rosters.support import imported
from tests.support import force_of, shipped

# Set DAMAGED_LISTS to a larger number for a wider search.
SEEDS = range(int(os.environ.get("DAMAGED_LISTS", "20")))
COUNT_STYLES = [
    *("{n} {name}", "{n} x {name}", "{n}× {name}", "{n}X{name}", "x{n} {name}", "({n}) {name}"),
    *("[{n}] {name}", "{n} - {name}", "{n}* {name}", "{word} {name}", "{name} x{n}"),
    *("{name} (x{n})", "{name} ({n})", "{name}: {n}", "{name}, {n}", "{name},{n},18", "{name} {n}"),
]


@cache
def catalogue_words():
    data = shipped("blitz-beta").catalogue.data
    names = [name for record in (*data.units, *data.upgrades) for name in names_of(record)]
    return {fold(word) for name in names for word in re.split(r"[\s-]", name)}


def typo(random, line, _names):
    words = list(re.finditer("[A-Za-z]{4,}", line))
    if not words:
        return line
    word = random.choice(words)
    text, at = word[0], random.randrange(1, len(word[0]) - 1)
    slipped = random.choice(
        [
            text[:at] + text[at + 1 :],
            text[:at] + text[at] + text[at:],
            text[:at] + text[at + 1] + text[at] + text[at + 2 :],
            text[:at] + random.choice("aeiourst") + text[at + 1 :],
        ]
    )
    # No reader could tell that a real name was meant as another.
    if catalogue_words().intersection(word_forms(fold(slipped))):
        return line
    return line[: word.start()] + slipped + line[word.end() :]


def moved_words(random, line, names):
    name = next((name for name in names if name in line), "")
    if " " not in name or "(" in name:
        return line
    first, rest = name.split(" ", 1)
    style = random.choice(["{} {}", "{}, {}", "{}: {}", "{} ({})", "{} - {}"])
    return line.replace(name, style.format(rest, first), 1)


def count_style(random, line, names):
    for name in names:
        if found := re.search(rf"([23])x {re.escape(name)}", line):
            word = {"2": "two", "3": "three"}[found[1]]
            restyled = random.choice(COUNT_STYLES).format(n=found[1], name=name, word=word)
            return line.replace(found[0], restyled, 1)
    return line


def contents(document, with_uas):
    """Each squad's models, however they are split into lines."""
    force = force_of(document)
    squads = []
    for group in document["groups"]:
        for role in ("primary", "support"):
            squad, models = group.get(role, {}), Counter()
            for line in squad.get("models", ()):
                upgrades = str(line.get("upgrades") or "")
                models[line["unit"], line.get("rank") or "", upgrades] += line.get("count", 1)
            squads.append((squad.get("ua") if with_uas else None, squad.get("upgrades"), models))
    return force.faction.id, squads


def written(layout, random):
    force = some_force(random, one_squad=layout is tournament)
    return force, "\n".join(layout(force)).splitlines()


def is_right(result, force, layout):
    with_uas = layout is not tournament
    return contents(result.document, with_uas) == contents(force.document(), with_uas)


def misreadings(layout, damage, seeds):
    """(the damaged line, the list) for each that silently became another force."""
    for seed in seeds:
        random = Random(f"{layout.__name__} {damage.__name__} {seed}")
        force, lines = written(layout, random)
        names = [model.unit.name for squad in force.squads for model in squad.models]
        names.sort(key=len, reverse=True)
        damaged = [(at, damage(random, line, names)) for at, line in enumerate(lines)]
        damaged = [(at, line) for at, line in damaged if line != lines[at]]
        for at, line in random.sample(damaged, min(len(damaged), 2)):
            text = "\n".join([*lines[:at], line, *lines[at + 1 :]])
            try:
                result = imported(text, game="blitz-beta")
            except UnreadableError:
                continue
            if not result.unread and not is_right(result, force, layout):
                yield line, text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_whole_list_reads_right(layout):
    for seed in SEEDS:
        force, lines = written(layout, Random(seed))
        result = imported("\n".join(lines), game="blitz-beta")
        assert result.unread == ()
        assert is_right(result, force, layout), "\n".join(lines)


@pytest.mark.parametrize("damage", [typo, moved_words, count_style])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_damaged_line_never_gives_a_different_force(layout, damage):
    assert list(misreadings(layout, damage, SEEDS)) == []
