import re
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from armybuilder.hosting import environment, key_file, setup
from tests.hosting.sites import ROOT, Site

MANAGE = [sys.executable, "manage.py"]
MAIL = {"ARMYBUILDER_MAIL_FROM": "Lists <lists@example.org>", "ARMYBUILDER_HOSTS": "example.org"}


def documented_environment():
    page = (ROOT / "docs" / "operating.md").read_text(encoding="utf-8")
    found = dict(re.findall(r"^Environment=(\w+)=(.*)$", page, re.MULTILINE))
    del found["ARMYBUILDER_HOME"]
    return found


def read_all(monkeypatch, tmp_path, given):
    for name, value in ({"ARMYBUILDER_HOME": str(tmp_path)} | given).items():
        monkeypatch.setenv(name, value)
    environment.hosts(), environment.https_proxies(), environment.rate_limits()
    return environment.database(environment.home()) | environment.mail()


def test_the_documented_public_set_up_passes_the_deployment_check(tmp_path):
    arguments = ["check", "--deploy", "--fail-level", "WARNING"]
    done = Site(tmp_path).run(*arguments, command=MANAGE, **documented_environment())
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")


@pytest.mark.parametrize(
    "given",
    [
        {"ARMYBUILDER_HOME": __file__},
        {"ARMYBUILDER_HOSTS": "https://lists.example.org"},
        {"ARMYBUILDER_HOSTS": "lists.example.org:8000"},
        {"ARMYBUILDER_HTTPS_PROXIES": "nginx"},
        {"ARMYBUILDER_HTTPS_PROXIES": "1"},
        {"ARMYBUILDER_RATE_LIMITS": "of"},
        {"DATABASE_URL": "mysql://me:hunter2@localhost/lists"},
        {"DATABASE_URL": "postgresql://me:hunter2#@localhost/lists"},
        {"DATABASE_URL": "postgresql://me:hunter2@localhost:port/lists"},
        {"DATABASE_URL": "postgresql://me:hunter2@localhost"},
        {"DATABASE_URL": "hunter2"},
        {"ARMYBUILDER_MAIL_URL": "smtp://me:hunter2@localhost"},
        {"ARMYBUILDER_MAIL_URL": "smtp://me:hunter2/@localhost", **MAIL},
        {"ARMYBUILDER_MAIL_URL": "mail.example.org", **MAIL},
    ],
    ids=lambda given: next(iter(given)),
)
def test_a_bad_value_is_named_and_its_password_is_not(monkeypatch, tmp_path, capsys, given):
    with pytest.raises(SystemExit) as ended:
        read_all(monkeypatch, tmp_path, given)
    message = capsys.readouterr().err
    assert ended.value.code == 2
    assert message.startswith(f"armybuilder: {next(iter(given))} ")
    assert "hunter2" not in message


@pytest.mark.parametrize(
    ("url", "port", "starttls", "ssl"),
    [
        ("smtp://me%40club:p%2Fw@mail.example.org", 587, True, False),
        ("smtps://me%40club:p%2Fw@mail.example.org", 465, False, True),
        ("smtp://me%40club:p%2Fw@localhost:25", 25, False, False),
        ("smtp://me%40club:p%2Fw@127.0.0.1:25", 25, False, False),
    ],
)
def test_mail_is_encrypted_if_it_leaves_the_machine(
    monkeypatch, tmp_path, url, port, starttls, ssl
):
    read = read_all(monkeypatch, tmp_path, {"ARMYBUILDER_MAIL_URL": url, **MAIL})
    assert (read["EMAIL_HOST_USER"], read["EMAIL_HOST_PASSWORD"]) == ("me@club", "p/w")
    assert (read["EMAIL_PORT"], read["EMAIL_USE_TLS"], read["EMAIL_USE_SSL"]) == (
        port,
        starttls,
        ssl,
    )


def test_racing_processes_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(key_file.read_or_create, [tmp_path] * 16))
    assert len(key) >= 50
    (file,) = tmp_path.iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_sqlite_is_private_and_commits_durably(make_site):
    site = make_site("sqlite")
    printed = site.python(
        "from django.db import connection\n"
        "for name in ('journal_mode', 'synchronous'):\n"
        "    print(*connection.cursor().execute('PRAGMA ' + name).fetchone())"
    )
    assert printed.split() == ["wal", "2"]
    assert stat.S_IMODE((site.home / "armybuilder.sqlite3").stat().st_mode) == 0o600


@pytest.mark.django_db
def test_a_database_from_a_newer_release_is_left_alone():
    MigrationRecorder(connection).record_applied("forces", "9999_future")
    with pytest.raises(CommandError, match="newer Armybuilder"):
        setup.prepare()


@pytest.mark.django_db
def test_every_model_change_has_its_migration():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
