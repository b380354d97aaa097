import codecs
import io
import os

import pytest
from django.core.management import CommandError, call_command

from armybuilder.catalogue import contributing, versions
from armybuilder.catalogue.apps import KEEPERS
from armybuilder.catalogue.fixtures import read_fixtures
from armybuilder.catalogue.models import Publication
from armybuilder.catalogue.records.content import encode
from armybuilder.paths import FIXTURES
from tests.catalogue.support import (
    BLITZ,
    GAMES,
    JAGUAR,
    drafted,
    edit,
    game_id,
    live,
    pending,
)

pytestmark = pytest.mark.django_db

PASSWORD = "a long and unusual phrase"


@pytest.fixture
def run(capsys):
    def command(*arguments):
        call_command(*map(str, arguments))
        return capsys.readouterr()

    return command


@pytest.fixture
def import_text(run, tmp_path):
    def command(text, *flags, game=BLITZ):
        (tmp_path / "units.csv").write_text(text, encoding="utf-8")
        return run("catalogue", "import", game.id, tmp_path / "units.csv", *flags)

    return command


@pytest.mark.parametrize("game", GAMES, ids=game_id)
def test_export_then_import_changes_nothing(run, import_text, tmp_path, game):
    exported = run("catalogue", "export", game.id).out
    assert exported.startswith("id,name,faction,cost,")
    assert import_text(exported, game=game) == ("No changes.\n", "")
    assert run("catalogue", "export", game.id, "--xlsx", tmp_path / "units.xlsx").out == ""
    assert run("catalogue", "import", game.id, tmp_path / "units.xlsx") == ("No changes.\n", "")
    assert Publication.objects.filter(game=game.id).count() == 1


def test_import_prints_the_changes_and_publishes_unless_it_is_a_dry_run(import_text):
    assert "Hunter 6 → 7 TV" in import_text("id,cost\nnorth/hunter,7\n", "--dry-run").out
    assert (live().cost, pending()) == (6, [])
    printed = import_text("id,cost\nnorth/hunter,7\n").out
    assert "Hunter 6 → 7 TV" in printed and versions.current_version(BLITZ) in printed
    assert (live().cost, pending()) == (7, [])


def test_import_neither_publishes_nor_discards_a_pending_draft(run, import_text):
    edit(cost=9, stats={"armor": 8})
    assert "north/hunter,Hunter,north,6," in run("catalogue", "export", BLITZ.id).out
    printed = import_text("id,cost\nnorth/hunter,7\nnorth/jaguar,20\n")
    assert (live().cost, live().stats["armor"], drafted(JAGUAR).cost) == (7, 6, 20)
    assert pending() == ["Hunter: armor 6 → 8", "Hunter 7 → 9 TV"]
    assert "The pending draft keeps its own cost for north/hunter" in printed.err


def test_one_bad_row_changes_nothing(import_text):
    with pytest.raises(CommandError, match=r'Row 3 .*column cost, "lots": it is not a number'):
        import_text("id,cost\nnorth/hunter,7\nnorth/jaguar,lots\n")
    assert (live().cost, pending()) == (6, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["export", "chess"], "Choose from blitz-beta"), (["import", "schnell", "no.csv"], "no.csv")],
)
def test_a_wrong_argument_is_named(run, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("catalogue", *arguments)


def test_load_reports_each_games_version(run):
    assert f"blitz-beta {versions.current_version(BLITZ)}\n" in run("catalogue", "load").out


@pytest.mark.parametrize("game", GAMES, ids=game_id)
def test_fixtures_written_from_scratch_load_to_the_same_data(run, tmp_path, monkeypatch, game):
    monkeypatch.setattr(contributing, "fixture_files", lambda _: [])
    run("catalogue", "fixtures", game.id, tmp_path / game.id)
    assert encode(read_fixtures(game.id, tmp_path)) == encode(versions.own_data(game))


def test_written_fixtures_differ_only_in_the_files_that_were_corrected(run, import_text, tmp_path):
    import_text("id,name,cost\nnorth/hunter,Hunter,6.5\nnorth/on,On,1\nbandits/raider,Raider,2\n")
    run("catalogue", "fixtures", BLITZ.id, tmp_path / BLITZ.id)
    assert encode(read_fixtures(BLITZ.id, tmp_path)) == encode(versions.own_data(BLITZ))
    south, north = (tmp_path / BLITZ.id / name for name in ("south.yaml", "north.yaml"))
    assert south.read_bytes() == (FIXTURES / BLITZ.id / "south.yaml").read_bytes()
    assert "  - id: north/on\n    name: 'On'\n    cost: 1\n" in north.read_text(encoding="utf-8")


def test_fixtures_are_not_written_among_another_games(run, tmp_path):
    (tmp_path / "other.yaml").touch()
    with pytest.raises(CommandError, match=r"other\.yaml would be loaded too"):
        run("catalogue", "fixtures", BLITZ.id, tmp_path)


def test_createadmin_reads_the_password_from_standard_input(run, monkeypatch, django_user_model):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSWORD}\r\n"))
    run("createadmin", "ada")
    user = django_user_model.objects.get(username="ada")
    assert user.is_superuser and user.is_staff and user.check_password(PASSWORD)


def test_createadmin_makes_a_keeper_from_the_environment(run, monkeypatch, django_user_model):
    monkeypatch.setenv("ARMYBUILDER_ADMIN_PASSWORD", PASSWORD)
    run("createadmin", "kim", "--keeper")
    user = django_user_model.objects.get(groups__name=KEEPERS)
    assert user.is_staff and not user.is_superuser and user.check_password(PASSWORD)
    with pytest.raises(CommandError, match="already exists"):
        run("createadmin", "kim")


@pytest.mark.parametrize(("typed", "cause"), [("", "Give a password"), ("admin\n", "too short")])
def test_createadmin_has_no_default_password(run, monkeypatch, django_user_model, typed, cause):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    with pytest.raises(CommandError, match=cause):
        run("createadmin", "ada")
    assert not django_user_model.objects.exists()


def test_csv_is_marked_for_excel_in_a_file_and_bare_in_a_pipe(run, tmp_path):
    with (tmp_path / "redirected.csv").open("w", encoding="utf-8") as file:
        call_command("catalogue", "export", "schnell", stdout=file)
    run("catalogue", "export", "schnell", "--csv", tmp_path / "named.csv")
    for name in ("redirected.csv", "named.csv"):
        assert (tmp_path / name).read_bytes().startswith(codecs.BOM_UTF8 + b"id,name,")
    reading, writing = os.pipe()
    with os.fdopen(writing, "w", encoding="utf-8") as pipe:
        call_command("catalogue", "export", "schnell", stdout=pipe)
    with os.fdopen(reading, "rb") as pipe:
        assert pipe.read().startswith(b"id,name,")
