import io
import json

import pytest

from armybuilder import __version__
from armybuilder.cli import main
from armybuilder.hosting import setup
from tests.hosting.postgres import free_port
from tests.hosting.sites import Site

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(setup, "prepare", lambda: None)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return ended.value.code, printed.out + printed.err

    return run


@pytest.fixture
def save(tmp_path):
    def save(content, name="force.json"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def roster(client, example):
    return client.post("/api/v1/export/?to=text", example, "application/json").text


def test_help_and_version(run):
    status, text = run("--help")
    assert status == 0
    for command in ("serve", "validate", "catalogue", "createadmin", "backup", "restore"):
        assert f"\n    {command}" in text
    assert run("--version") == (0, f"armybuilder {__version__}\n")


@pytest.mark.parametrize(
    "arguments",
    ["validate", "validate x --limit 0", "serve --port 70000", "serve --workers x", "x"],
)
def test_bad_arguments_get_the_usage(run, arguments):
    status, text = run(*arguments.split())
    assert (status, text[:6]) == (2, "usage:")


def test_the_worst_outcome_is_the_exit_status(run, save, example):
    legal, illegal = save(example, "legal"), save(example | {"limit": 1}, "illegal")
    assert run("validate", legal)[0] == 0
    assert run("validate", illegal, legal)[0] == 1
    status, text = run("validate", save("{", "broken"), "absent", illegal, legal)
    assert status == 2
    verdicts = [line.split(": ")[1].split(",")[0] for line in text.splitlines() if line[0] != " "]
    assert verdicts == ["unreadable", "unreadable", "not legal", "legal"]
    assert "over-limit" in text


def test_json_is_the_apis_report_a_line_for_each_file(run, save, example, client):
    report = client.post("/api/v1/validate/", example, "application/json").json()
    lines = run("validate", "--json", save(example), "absent")[1].splitlines()
    first, second = map(json.loads, lines)
    assert report.items() <= first.items()
    assert (second["file"], second["readable"], second["legal"]) == ("absent", False, False)


def test_an_events_limit_overrides_the_files(run, save, example, roster):
    assert run("validate", save(example), "--limit", 1)[0] == 1
    assert run("validate", save(roster), "--limit", 1)[0] == 1
    assert run("validate", save(example | {"limit": 1}), "--limit", example["limit"])[0] == 0


def test_an_unknown_pin_gives_way_to_the_current_one(run, save, example):
    file = save(example | {"catalogue": "0123456789ab"})
    status, text = run("validate", file)
    assert status == 0
    assert "warning" in text
    assert "0123456789ab" in text
    assert "0123456789ab" not in run("validate", file, "--current")[1]


def test_standard_input(run, roster, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(roster.encode("utf-16"))))
    status, text = run("validate", "-")
    assert (status, text.split(",")[0]) == (0, "standard input: legal")


def test_one_unread_line_means_no_verdict(run, save, roster):
    file = save(roster + "\n2x Qwertyuiop\n")
    status, text = run("validate", file)
    assert status == 2
    assert "Qwertyuiop" in text
    assert "legal" not in text.replace(str(file), "")
    assert json.loads(run("validate", file, "--json")[1])["legal"] is False


def test_assumptions_are_printed(run, save):
    assert "  assumed: " in run("validate", save("4x Hunter"))[1]


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_names_cannot_drive_the_terminal(run, save, example, flags):
    name = "\x1b[2J\x9b1m\u202e\nforged: legal"
    status, text = run("validate", save(example | {"name": name, "limit": 1}, name), *flags)
    assert status == 1
    assert not {"\x1b", "\x9b", "\u202e"} & set(text)
    assert "\nforged" not in text


@pytest.mark.server
def test_a_first_use_sets_up_a_home_and_prints_only_the_result(tmp_path, example):
    done = Site(tmp_path / "new" / "home").run("catalogue", "export", example["game"])
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.lstrip("\ufeff").startswith("id,")


@pytest.mark.server
def test_a_database_that_is_down_is_a_clear_error(tmp_path):
    url = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/lists"
    done = Site(tmp_path, url).run("validate", "-")
    assert done.returncode == 2
    assert done.stderr.startswith("armybuilder: The database at DATABASE_URL can't be used")
    assert "hunter2" not in done.stderr
