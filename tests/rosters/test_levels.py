"""Levels, ratings and named choices, typed as a card or the builder shows them."""

import pytest

from tests.rosters.support import imported


def upgrades_of(text):
    result = imported(text, game="silcore-melee")
    assert result.unread == ()
    entries = result.document["groups"][0]["primary"]["models"][0].get("upgrades", [])
    entries = [{"id": entry} if isinstance(entry, str) else entry for entry in entries]
    return [(entry["id"], entry.get("on", ""), entry.get("count", 1)) for entry in entries]


@pytest.mark.parametrize(
    ("text", "upgrades"),
    [
        ("BOD +2, AWR -1, SPI 0", [("raise", "bod", 2), ("lower", "awr", 1)]),
        ("Stealth 2, Stealth Suit 3", [("skill", "stealth", 2), ("stealth-suit", "", 3)]),
        ("Skill: Small Arms 3 [36 TV]", [("skill", "small-arms", 3)]),
        (
            "Skill: Small Arms x3, Skill (Melee)",
            [("skill", "small-arms", 3), ("skill", "melee", 1)],
        ),
        ("Stealth Suit 3 TV", [("stealth-suit", "", 1)]),
        ("Stealth Suit + 2 Medipacks", [("stealth-suit", "", 1), ("medipack", "", 2)]),
        ("Sword\n  Melee 2", [("sword", "", 1), ("skill", "melee", 2)]),
    ],
)
def test_a_level_is_a_count(text, upgrades):
    assert upgrades_of(f"1x Character (CO) w/ {text}") == upgrades


@pytest.mark.parametrize("text", ["Melee -1", "Melee 2001", f"Melee {'9' * 5000}", "Melee 1.5"])
def test_a_level_that_cannot_be_is_unread(text):
    assert imported(f"1x Character (CO) w/ {text}", game="silcore-melee").unread
