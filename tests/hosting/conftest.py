import shutil
import sqlite3
import sys
from contextlib import ExitStack, closing

import pytest

from armybuilder.catalogue.fixtures import read_example
from rules import registry
from tests.hosting.postgres import find_programs, running_postgres
from tests.hosting.sites import Site

COMMAND = (sys.executable, "-m", "tests.hosting.cheap_passwords")


@pytest.fixture
def example():
    return read_example(registry.default().id)


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        pytest.skip("POSTGRESQL TESTS NOT RUN: install PostgreSQL, or put its initdb on the PATH")
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def ready_home(tmp_path_factory):
    """Set up once and then copied, which saves each test some seconds."""
    site = Site(tmp_path_factory.mktemp("ready"))
    site.python("")
    return site.home


@pytest.fixture
def with_static_files(ready_home):
    """Spares a new home the collecting of its static files, and nothing else of its set-up."""
    return lambda home: shutil.copytree(ready_home / "static", home / "static").parent


@pytest.fixture(scope="session")
def ready_postgres(postgres, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("ready"), postgres.create_database())
    assert site.run("backup", site.home / "empty.backup").returncode == 0
    return site.database_url


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def database(request):
    return request.param


@pytest.fixture
def make_site(request, ready_home, tmp_path_factory):
    with ExitStack() as stack:

        def make(database):
            home = shutil.copytree(ready_home, tmp_path_factory.mktemp("site") / "home")
            # Each site makes a key of its own.
            (home / "secret-key").unlink()
            with closing(sqlite3.connect(home / "armybuilder.sqlite3")) as copy, copy:
                copy.execute("DELETE FROM hosting_sitekey")
            url = ""
            if database == "postgres":
                like = request.getfixturevalue("ready_postgres")
                url = request.getfixturevalue("postgres").create_database(like)
            stack.callback(shutil.rmtree, home)
            return stack.enter_context(Site(home, url, COMMAND))

        yield make


@pytest.fixture
def site(make_site, database):
    return make_site(database)
