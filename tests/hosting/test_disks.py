"""A full or read-only disk, and the space that erasing frees."""

import gzip
import json
import os
import resource
import secrets
import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest
import requests

from tests.compatibility.keep_release import RELEASES
from tests.hosting.sites import PASSWORD, ApiForce, Site, Visitor, wait_for

pytestmark = pytest.mark.server

RELEASE = min(RELEASES.iterdir())
# Room for the server's log, but not for SQLite's log or its index.
LONGEST_FILE = 30_000
# Under that limit Python would leave half a file of bytecode.
NO_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "1"}
# Without this power, file modes bind root too.
AS_ANY_USER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


def limit_files(server, longest):
    for worker in server.workers:
        worker.rlimit(resource.RLIMIT_FSIZE, (longest, resource.RLIM_INFINITY))


def set_writable(home, writable):
    for path in [home, *home.rglob("*")]:
        path.chmod((0o500 if path.is_dir() else 0o400) | (0o200 if writable else 0))


def released_site(home):
    home.mkdir()
    database = gzip.decompress((RELEASE / "site.sqlite3.gz").read_bytes())
    (home / "armybuilder.sqlite3").write_bytes(database)
    return Site(home)


def assert_reads_but_cannot_save(server, force, name):
    health, refused = server.get("/healthz"), force.rename(server, "Refused")
    assert (health.status_code, health.json()["status"]) == (503, "read-only")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
    assert "full or read-only" in refused.json()["detail"]
    assert force.name_at(server) == name
    for path in ("/", f"/f/{force.id}/", "/static/site.css"):
        assert server.get(path).status_code == 200
    padded = force.document | {"x-padding": "x" * 400_000}
    assert server.post("/api/v1/validate/", json=padded).json()["legal"]


def assert_recovers(server, force):
    wait_for(lambda: force.rename(server, "After").status_code == 200)
    assert server.get("/healthz").status_code == 200
    assert force.name_at(server) == "After"


def test_the_disk_fills_under_a_running_site_and_is_still_full_at_a_restart(make_site, example):
    site = make_site("sqlite")
    server = site.start(workers=1, ARMYBUILDER_RATE_LIMITS="on", **NO_BYTECODE)
    force, visitor = ApiForce(server, example | {"name": "Before"}), Visitor(server)
    fields = {"username": "miranda", "password1": PASSWORD, "password2": PASSWORD}
    visitor.max_redirects = 0  # So that the session is still to be renewed.
    with pytest.raises(requests.TooManyRedirects):
        visitor.submit("/account/signup/", **fields)
    visitor.max_redirects = 5

    limit_files(server, LONGEST_FILE)
    assert_reads_but_cannot_save(server, force, "Before")
    # Each of these writes when it can: to renew the session, and to count against a limit.
    assert "miranda" in visitor.get("/account/").text
    assert server.post("/api/v1/complete/", json={"force": example}).status_code == 200
    fields = {"game": example["game"], "faction": example["faction"], "limit": 100}
    page = visitor.submit("/new/", "/", name="Typed with care", **fields)
    assert page.status_code == 503
    assert "Typed with care" in page.text and "full or read-only" in page.text
    limit_files(server, resource.RLIM_INFINITY)
    assert_recovers(server, force)

    assert force.rename(server, "Only in the log").status_code == 200
    server.kill()
    shutil.rmtree(site.home / "static")
    site.command = ("prlimit", f"--fsize={LONGEST_FILE}:unlimited", *site.command)
    server = site.start(workers=1, **NO_BYTECODE)
    assert_reads_but_cannot_save(server, force, "Only in the log")
    limit_files(server, resource.RLIM_INFINITY)
    assert_recovers(server, force)


def test_a_read_only_home_is_served_and_backed_up(make_site, example, tmp_path):
    site = make_site("sqlite")
    server = site.start(workers=1)
    force = ApiForce(server, example | {"name": "Before"})
    server.process.terminate()
    server.process.wait()
    with closing(sqlite3.connect(site.home / "armybuilder.sqlite3")) as last_to_close:
        last_to_close.execute("PRAGMA schema_version")
    assert not list(site.home.glob("*-wal"))

    set_writable(site.home, False)
    site.command = (*AS_ANY_USER, *site.command)
    server = site.start(workers=1)
    assert "1 force" in site.run("backup", tmp_path / "site.backup").stdout
    assert_reads_but_cannot_save(server, force, "Before")
    set_writable(site.home, True)
    assert_recovers(server, force)


def test_a_read_only_database_of_the_release_is_backed_up_as_it_is(tmp_path, example):
    site, backup = released_site(tmp_path / "home"), tmp_path / "site.backup"
    set_writable(site.home, False)
    site.command = (*AS_ANY_USER, *site.command)
    done = site.run("backup", backup)
    assert done.returncode == 0, done.stderr
    # That site's keeper has raised the price of a Hunter.
    assert "not legal" in site.run("validate", "-", stdin=json.dumps(example)).stdout
    set_writable(site.home, True)

    def tables(path):
        header, *lines = gzip.decompress(path.read_bytes()).splitlines()
        return json.loads(header)["migrations"], len(lines)

    assert tables(backup) == tables(RELEASE / "site.backup")


@pytest.mark.postgres
def test_a_read_only_postgresql(make_site, example, postgres, tmp_path):
    site = make_site("postgres")
    server = site.start(workers=1)
    force = ApiForce(server, example | {"name": "Before"})

    def make_read_only(switch):
        name = site.database_url.rpartition("/")[2]
        with psycopg.connect(postgres.url("postgres"), autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {switch}")
            if switch == "on":
                sessions = "pg_stat_activity WHERE datname = %s"
                admin.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM {sessions}", [name])

    make_read_only("on")
    assert_reads_but_cannot_save(server, force, "Before")
    assert "1 force" in site.run("backup", tmp_path / "site.backup").stdout
    make_read_only("off")
    assert_recovers(server, force)


def test_erased_space_comes_back_in_a_database_of_the_release(tmp_path, example):
    def size():
        return sum(path.stat().st_size for path in site.home.glob("armybuilder.sqlite3*"))

    with released_site(tmp_path / "home") as site:
        server = site.start(workers=1)
        before, force = size(), ApiForce(server, example)
        for number in range(30):
            force.document = example | {"x-noise": secrets.token_urlsafe(600_000)}
            assert force.rename(server, str(number)).status_code == 200
        kept, largest = ApiForce(server, example | {"name": "Kept"}), size()
        assert largest > before + 18_000_000

        server.request("DELETE", force.path, headers={"Authorization": f"Bearer {force.token}"})
        visitor = Visitor(server)
        visitor.get(f"/f/{force.id}/key/{force.token}/")
        assert visitor.submit(f"/f/{force.id}/erase/").status_code == 200
        assert size() < largest + 4_000_000
        wait_for(lambda: size() < before + 1_000_000)
        assert kept.name_at(server) == "Kept"
