"""The site behind the real Caddy, with the shipped config, and in front of the real PgBouncer."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import requests
from granian.http import HTTP1Settings
from requests.adapters import HTTPAdapter

from tests.hosting.postgres import free_port
from tests.hosting.sites import ROOT, ApiForce, Site, Visitor, wait_for

pytestmark = pytest.mark.server

CADDYFILE = ROOT / "deploy" / "Caddyfile"
# Keeps Caddy on loopback, and out of this machine's trusted certificates.
CADDY_IN_A_TEST = """
{{
    admin off
    skip_install_trust
    local_certs
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
"""
PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={database_port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 1
; Whatever relies on a session then fails every time, and not only under load.
server_reset_query_always = 1
"""


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return found or pytest.skip(f"{name.upper()} TESTS NOT RUN: install {name}")


@contextmanager
def listening(command, port, log, **options):
    def is_up():
        assert process.poll() is None, log.read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with log.open("w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, **options)
    try:
        wait_for(is_up)
        yield
    finally:
        process.kill()
        process.wait()


class FromAddress(HTTPAdapter):
    def __init__(self, address):
        self.address = address
        super().__init__()

    def init_poolmanager(self, *arguments, **options):
        super().init_poolmanager(*arguments, source_address=(self.address, 0), **options)


def test_caddy_drops_an_idle_connection_before_the_site_does():
    command = [program("caddy"), "adapt", "--config", CADDYFILE]
    config = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    (route,) = config["apps"]["http"]["servers"]["srv0"]["routes"]
    (proxy,) = route["handle"][0]["routes"][0]["handle"]
    nanoseconds = proxy["transport"]["keep_alive"]["idle_timeout"]
    assert 0 < nanoseconds / 1e6 < HTTP1Settings().header_read_timeout


def test_behind_caddy(make_site, example, tmp_path):
    caddy, port, log = program("caddy"), free_port(), tmp_path / "caddy.log"
    public = {"ARMYBUILDER_HOSTS": "localhost", "ARMYBUILDER_HTTPS_PROXIES": "1"}
    server = make_site("sqlite").start(workers=1, ARMYBUILDER_RATE_LIMITS="on", **public)
    config = CADDYFILE.read_text().replace("\n{\n", CADDY_IN_A_TEST.format(port=port), 1)
    config = config.replace("lists.example.org", "localhost").replace(":8000", f":{server.port}")
    (tmp_path / "Caddyfile").write_text(config)
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    url = f"https://localhost:{port}"

    def browser(address):
        session = requests.Session()
        session.trust_env = False
        session.verify = str(tmp_path / "caddy/pki/authorities/local/root.crt")
        session.mount("https://", FromAddress(address))
        return session

    def has_certificate():
        with suppress(OSError):
            return one.get(f"{url}/healthz").ok

    def guess(session, claimed):
        session.get(f"{url}/account/login/")
        form = {"username": "miranda", "csrfmiddlewaretoken": session.cookies["csrftoken"]}
        headers = {"Origin": url, "X-Forwarded-For": claimed}
        return session.post(f"{url}/account/login/", form, headers=headers).status_code

    with (
        listening([caddy, "run"], port, log, cwd=tmp_path, env=folders),
        browser("127.0.0.2") as one,
        browser("127.0.0.3") as other,
    ):
        wait_for(has_certificate)
        created = one.post(f"{url}/api/v1/forces/", json=example).json()
        assert created["share_url"].startswith(f"{url}/f/")
        assert one.get(created["edit_url"]).url == f"{created['share_url']}edit/"

        # A limit follows the true address, whatever a client claims.
        assert [guess(one, f"192.0.2.{n}") for n in range(11)] == [200] * 10 + [429]
        assert guess(other, "127.0.0.2") == 200

        token, site_log = created["edit_token"], server.log
        server.kill()
        for link in (created["edit_url"], f"{url}/account/reset/MQ/{token}/"):
            assert one.get(link, headers={"Referer": link}).status_code == 502
        wait_for(lambda: log.read_text().count('"status":502') == 2)
    assert token not in log.read_text() + site_log


@pytest.mark.postgres
def test_through_pgbouncer_in_transaction_mode(postgres, example, tmp_path, with_static_files):
    pgbouncer, port = program("pgbouncer"), free_port()
    url = postgres.create_database().replace(f":{postgres.port}/", f":{port}/")
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as config:
        config.write(PGBOUNCER.format(database_port=postgres.port, port=port))
        config.flush()
        Path(config.name).chmod(0o644)  # Like PostgreSQL, it refuses to run as root.
        with (
            listening([pgbouncer, config.name], port, tmp_path / "log", user=postgres.user),
            Site(with_static_files(tmp_path / "one"), url) as first,
            Site(with_static_files(tmp_path / "two"), f"{url}?pool=true") as second,
        ):
            one, two = first.start(workers=1), second.start(workers=1)
            assert one.get("/healthz").status_code == two.get("/healthz").status_code == 200
            with ThreadPoolExecutor(8) as pool:
                forces = list(pool.map(ApiForce, [one, two] * 8, [example] * 16))
            Visitor(two).sign_up("miranda")

            backup = tmp_path / "site.backup"
            assert "16 forces" in first.run("backup", backup).stdout
            assert forces[0].rename(one, "Undone").status_code == 200
            assert second.run("restore", backup, "--replace").returncode == 0
            assert forces[0].name_at(one) == example["name"]
            assert [len(server.log.splitlines()) for server in (one, two)] == [1, 1]
