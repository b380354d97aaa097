import shutil

import pytest
from django.contrib.auth.models import Group

from armybuilder.catalogue.apps import KEEPERS
from armybuilder.paths import FIXTURES


class Release:
    """The fixtures of a later release of the program."""

    def __init__(self, folder):
        self.folder = shutil.copytree(FIXTURES, folder)

    def change(self, old, new, file="blitz-beta/north.yaml"):
        """Replace the first match, which in the North's file is the Hunter's."""
        text = (self.folder / file).read_text(encoding="utf-8")
        assert old in text
        (self.folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")

    def add(self, text, file="blitz-beta/zz.yaml"):
        (self.folder / file).write_text(text, encoding="utf-8")


@pytest.fixture
def release(tmp_path):
    return Release(tmp_path / "fixtures")


@pytest.fixture
def keeper(db, client, django_user_model):
    """A client logged in with the data keeper's rights and no others."""
    user = django_user_model.objects.create_user("kim", is_staff=True)
    user.groups.add(Group.objects.get(name=KEEPERS))
    client.force_login(user)
    return client
