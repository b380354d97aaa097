"""A backup of a SQLite site, restored into whichever database the tests run on."""

import gzip
import json
import shutil
import stat

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError

from armybuilder.accounts.models import User
from armybuilder.hosting import backups, copying, upkeep
from armybuilder.hosting.backup_file import Table, read_entries
from tests.hosting.sites import Site

pytestmark = pytest.mark.django_db

POPULATE = """
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from armybuilder.accounts.models import User
from armybuilder.catalogue.fixtures import read_example
from armybuilder.events import entries, judging, organising, terms
from armybuilder.forces import access, store
from armybuilder.hosting import backups
from rules import registry

user, group = User.objects.create(username="keeper", pk=40), Group.objects.create(name="Club")
user.groups.add(group)
group.permissions.add(Permission.objects.first())
for game in registry.games():
    document = read_example(game) | {"name": "Ünïcödé 北 🙂"}
    force = store.create(document, access.Editor(user))
    store.freeze(store.save(force, document | {"limit": 7}, label="Lowered"))
    event = organising.create(terms.read(document | {"notes": ""}), access.Editor(user))
    sent = entries.Submission("Zoë", judging.accept_all(event, [document]), by_organiser=True)
    entries.hand_in(event, sent, access.Editor())
print(backups.backup(settings.HOME / "site.backup"))
"""


def by_table(entries):
    """Each table's rows, in an order that no database's collation affects."""
    tables = {}
    for entry in entries:
        if isinstance(entry, Table):
            columns, rows = entry.columns, tables.setdefault(entry.model, [])
        else:
            rows.append(dict(zip(columns, entry, strict=True)))
    for rows in tables.values():
        rows.sort(key=lambda row: json.dumps(row, sort_keys=True))
    return tables


def present_tables():
    return by_table(copying.dump(apps, "default"))


def edited(change):
    """Makes a change to a backup's entries into one to its bytes, with a sound checksum."""

    def edit(data):
        entries = list(map(json.loads, gzip.decompress(data).splitlines()))
        change(entries)
        return gzip.compress("".join(f"{json.dumps(entry)}\n" for entry in entries).encode(), 1)

    return edit


def remove(entries, model, offset):
    """Remove a table's heading, at offset 0, or one of its rows."""
    names = [isinstance(entry, dict) and entry.get("model") for entry in entries]
    del entries[names.index(model) + offset]
    entries[-1]["entries"] -= 1


@pytest.fixture(scope="module")
def backup(ready_home, tmp_path_factory):
    site = Site(shutil.copytree(ready_home, tmp_path_factory.mktemp("source") / "home"))
    assert site.python(POPULATE).endswith("forces and 1 account\n")
    return site.home / "site.backup"


@pytest.fixture(autouse=True)
def contained(settings, monkeypatch, tmp_path):
    settings.HOME, settings.SECRET_KEY = tmp_path, "this site's key"
    monkeypatch.setattr(upkeep, "FOLLOW_SECONDS", 0)
    yield
    ContentType.objects.clear_cache()


def test_every_row_comes_back_exactly(backup, tmp_path):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    backups.restore(backup)
    tables = present_tables()
    assert tables == by_table(read_entries(backup))
    assert tables["accounts.user_groups"] and tables["forces.frozenforce"]
    assert (tmp_path / "secret-key").read_text() == backup.with_name("secret-key").read_text()
    assert User.objects.create(username="next").pk > 40


def test_a_site_with_data_is_replaced_only_on_request(backup):
    User.objects.create(username="resident")
    with pytest.raises(CommandError, match="--replace"):
        backups.restore(backup)
    assert User.objects.get().username == "resident"
    backups.restore(backup, replace=True)
    assert User.objects.get().username == "keeper"


DAMAGE = {
    "cut": (lambda data: data[:-4], "is damaged"),
    "flipped": (lambda data: data[:9000] + bytes([data[9000] ^ 1]) + data[9001:], "is damaged"),
    "text": (lambda data: b"hello", "not an Armybuilder backup"),
    "lost line": (edited(lambda entries: entries.pop(-3)), "is damaged"),
    "orphans": (edited(lambda entries: remove(entries, "accounts.user", 1)), "can't be restored"),
    "lost table": (edited(lambda entries: remove(entries, "sessions.session", 0)), "lacks the"),
    "format": (edited(lambda entries: entries[0].update(armybuilder_backup=2)), "newer"),
    "schema": (edited(lambda entries: entries[0]["migrations"].append(["forces", "9"])), "newer"),
}


@pytest.mark.parametrize(("damage", "reason"), DAMAGE.values(), ids=DAMAGE)
def test_a_refused_restore_changes_nothing(backup, tmp_path, damage, reason):
    User.objects.create(username="resident")
    before = present_tables()
    (tmp_path / "damaged").write_bytes(damage(backup.read_bytes()))
    with pytest.raises(CommandError, match=reason):
        backups.restore(tmp_path / "damaged", replace=True)
    assert present_tables() == before


def test_a_backup_in_an_older_schema_is_migrated(backup, tmp_path):
    def before_sessions(entries):
        entries[0]["migrations"].remove(["sessions", "0001_initial"])
        remove(entries, "sessions.session", 0)

    (tmp_path / "old").write_bytes(edited(before_sessions)(backup.read_bytes()))
    backups.restore(tmp_path / "old")
    assert present_tables() == by_table(read_entries(backup))


def test_a_backup_overwrites_nothing_but_a_backup(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CommandError, match="is not a backup"):
        backups.backup(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"
