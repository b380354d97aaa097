"""A PostgreSQL server of a test run's own, on loopback.

`python -m tests.hosting.postgres COMMAND…` runs a command with DATABASE_URL set to one.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def find_programs():
    """The folder of initdb and pg_ctl, which Debian keeps off the PATH; None if there is none."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    return max(
        (path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
    )


class Postgres:
    def __init__(self, folder):
        self.folder, self.port, self.databases = folder, free_port(), 0
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)

    def stop(self):
        """As a crash would: clients are cut off, and the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--wait", "-m", "immediate")

    def url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def create_database(self, like=None):
        """The URL of a new database: an empty one, or a copy of the one at the URL `like`."""
        self.databases += 1
        name, template = f"site{self.databases}", like.rpartition("/")[2] if like else "template1"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [find_programs() / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, user=self.user, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory(prefix="armybuilder-postgres-") as folder:
        postgres = Postgres(Path(folder))
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()


if __name__ == "__main__":
    with running_postgres() as server:
        status = subprocess.call(
            sys.argv[1:], env=os.environ | {"DATABASE_URL": server.create_database()}
        )
    sys.exit(status)
