"""Commands, with no site around them."""

import pytest

from rules.document.writer import write
from rules.editing.applying import apply_command
from rules.editing.commands.change import ConflictError, NotSavedError
from rules.editing.places import Place
from tests.support import force_of

LINE = Place(1, "primary", 0)


@pytest.fixture
def force():
    groups = [
        {"primary": {"ua": "GP", "models": [{"unit": unit}]}}
        for unit in ("north/jaguar", "north/hunter")
    ]
    document = {"game": "blitz-beta", "faction": "north", "limit": 100, "groups": groups}
    return force_of(document)


def test_a_command_gives_a_new_force_and_a_label(force):
    before = write(force)
    after, done = apply_command(force, "more", LINE, {})
    assert (after.models, done.place, write(force)) == (3, LINE, before)
    assert done.label.startswith("Added Hunter to")


def test_a_place_in_an_earlier_revision_is_followed(force):
    moved, _ = apply_command(force, "reorder", Place(1), {"way": "up"})
    _, done = apply_command(moved, "more", LINE, {}, base=force, contested=True)
    assert done.place == Place(0, "primary", 0)


def test_what_someone_else_changed_is_not_removed(force):
    changed, _ = apply_command(force, "more", LINE, {})
    with pytest.raises(ConflictError):
        apply_command(changed, "remove", LINE, {}, base=force, contested=True)


@pytest.mark.parametrize(
    ("name", "message"), [("nonsense", "did not understand"), ("swap", "mean north/hunter")]
)
def test_a_refusal_names_its_cause(force, name, message):
    with pytest.raises(NotSavedError, match=message):
        apply_command(force, name, LINE, {"unit": "huntr"})
