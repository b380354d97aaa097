"""Backing up and restoring real servers, on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from armybuilder.hosting.backup_file import read_entries
from tests.hosting.sites import ApiForce, Visitor, wait_for
from tests.hosting.test_backups import by_table

pytestmark = pytest.mark.server


def succeed(site, *arguments):
    done = site.run(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_site_moves_while_both_ends_serve(make_site, database, example, tmp_path):
    old, new = make_site("sqlite"), make_site(database)
    here, there = old.start(workers=1), new.start()
    member, stranger = Visitor(here), Visitor(here)
    member.sign_up("miranda")
    builder = stranger.submit(f"/example/{example['game']}/", form_at="/").url.removeprefix(
        here.url
    )
    force = ApiForce(here, example)
    assert there.get(force.path).status_code == 404
    assert (old.home / "secret-key").read_text() != (new.home / "secret-key").read_text()

    succeed(old, "backup", tmp_path / "site.backup")
    succeed(new, "restore", tmp_path / "site.backup")

    member.server = stranger.server = there
    assert member.is_signed_in()
    assert stranger.get(builder, allow_redirects=False).status_code == 200
    assert there.get(builder, allow_redirects=False).status_code != 200
    assert force.rename(there, "Moved").status_code == 200
    Visitor(there).sign_up("newcomer")


def test_a_backup_amid_writes_is_of_one_moment(site, example, tmp_path):
    server, done, statuses = site.start(), threading.Event(), []
    force = ApiForce(server, example)

    def write():
        while len(statuses) < 20_000 and not done.wait(0.02):
            statuses.append(force.rename(server, f"Edit {len(statuses)}", "*").status_code)

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        try:
            wait_for(lambda: statuses)
            succeed(site, "backup", tmp_path / "site.backup")
            succeed(site, "restore", tmp_path / "site.backup", "--replace")
        finally:
            done.set()
        writer.result()
    # A write that was based on a revision which the restore has erased is stale.
    assert set(statuses) <= {200, 412}
    tables = by_table(read_entries(tmp_path / "site.backup"))
    (stored,) = tables["forces.storedforce"]
    assert len(tables["forces.revision"]) == stored["head"] > 1
    assert force.rename(server, "After", "*").status_code == 200
