"""Headings that might be models, that head nothing, or that share a line with a slip."""

import pytest

from tests.imports.test_kinds import reading, squads

GROUP = "Group 1 (GP)\n4x Hunter\n"
EXPORT = "++ Combat Group 1 [30 TV] ++\nHunter [6 TV]\n"


def guesses(result):
    return " ".join(assumed.message for assumed in result.assumed)


def replaced(text, unread, *lines):
    kept = text.splitlines()
    kept[unread.line - 1 : unread.line] = lines
    return reading("\n".join(kept))


@pytest.mark.parametrize(
    "text",
    [
        EXPORT + "Support (HPC-64) [9 TV]: Combat Group Leader",
        EXPORT + "Support: HPC-64 [9 TV]",
        EXPORT + "Support\u00a0–\u00a0HPC-64 [9\u00a0TV]",
        EXPORT + "Support / HPC-64 [9 TV]",
        GROUP + "Support (HPC-64)",
    ],
)
def test_a_variant_that_starts_like_a_heading_is_asked_about(text):
    (unread,) = reading(text).unread
    variant, heading = (replaced(text, unread, rewrite) for rewrite in unread.rewrites)
    assert variant.unread == heading.unread == ()
    assert "hunter, hpc-64-support" in squads(variant)
    assert "hunter / support hpc-64" in squads(heading)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Support: Grizly", "4 hunter / support 2 jaguar"),
        ("Support (FS): 2x Grizly", "4 hunter / support 2 jaguar"),
        ("SU - Grizzly w/ Nonsense", "4 hunter / support 2 jaguar"),
        ("Support (XQ)", "4 hunter / support 2 jaguar"),
        ('Group 2 "Red" (SK): Jagaur', "4 hunter / 2 jaguar"),
        ("Group 2: Cheetah, Support: Grizly", "4 hunter /  / support 2 jaguar"),
        ("Grizly", "4 hunter, 2 jaguar"),
    ],
)
def test_a_skipped_line_leaves_its_headings(line, expected):
    text = f"{GROUP}{line}\n2x Jaguar"
    (unread,) = reading(text).unread
    result = replaced(text, unread, *unread.headings)
    assert (result.unread, squads(result)) == ((), expected)


@pytest.mark.parametrize(
    ("lines", "guess"),
    [
        ("Recon Squad\n2x Cheetah", '"Recon Squad" is taken to be a heading, not a model'),
        ("Support: Moab", "not part of the name Support Moab"),
        ("Support - Moab", "not part of the name Support Moab"),
        ("Support | Moab", "not part of the name Support Moab"),
        ("Recon squads\nCheetah", "not a model"),
        ("Support", '"Support" has no model under it'),
        ("Attached:\nGroup 2\n4x Jaguar", '"Attached:" has no model under it'),
        ("Group 2: vets\n4x Tiger", "not an upgrade such as Veteran"),
        ("Group 2 (FS) - grenades\n4x Tiger", "not an upgrade such as "),
        ("Hunter 18 TV", "18 is the price of 3 models"),
        ("Recon Drones", "each of the 4 models is given Recon Drone"),
    ],
)
def test_a_guess_is_listed(lines, guess):
    result = reading(GROUP + lines)
    assert result.unread == ()
    assert guess in guesses(result)


@pytest.mark.parametrize(
    "heading", ["Sup:", "Spt", "Spt. Unit", "Suppt:", "Sup. FS", "Support\u00a0–\u00a0FS"]
)
def test_a_plain_support_heading_needs_no_guess(heading):
    result = reading(f"{GROUP}{heading}\nGrizzly")
    assert squads(result) == "4 hunter / support grizzly"
    assert "Line" not in guesses(result)


def test_a_squads_drones_need_a_count():
    (unread,) = reading(GROUP + "Squad upgrades: Recon Drones").unread
    assert unread.rewrites[0] == "Squad upgrades: 2x Recon Drones"


def test_an_upgrade_for_all_is_no_groups_name():
    (unread,) = reading(f"{GROUP}Group 2 (FS) - all veterans\n2x Grizzly").unread
    assert "Group 2 (FS) - Veteran Unit" in unread.rewrites


@pytest.mark.parametrize("name", ["Hammer", "All Stars", "Light Brigade", "All", '"vets"'])
def test_a_name_that_is_like_no_upgrade_needs_no_guess(name):
    result = reading(f"{GROUP}Group 2 (FS): {name}\n2x Grizzly")
    assert result.document["groups"][1]["name"] == name.strip('"')
    assert (result.unread, "Line" in guesses(result)) == ((), False)


@pytest.mark.parametrize("category", ["+ Veterans +", "+ Veteran [9 TV] +", "## Veterans"])
def test_a_category_that_is_an_upgrade_is_asked_about(category):
    result = reading(f"{EXPORT}{category}\nJaguar [9 TV]")
    (unread,) = result.unread
    assert (unread.text, squads(result)) == (category, "hunter, jaguar")
    assert "put it on each one's line" in unread.reason


@pytest.mark.parametrize("category", ["Gear", "Veteran Gears", "Upgrades", "Commanders"])
def test_any_other_category_only_sorts(category):
    result = reading(f"{EXPORT}+ {category} +\nJaguar [9 TV]")
    assert (result.unread, squads(result)) == ((), "hunter, jaguar")
