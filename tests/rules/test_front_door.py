import subprocess
import sys

import pytest

import rules
from armybuilder.catalogue.fixtures import read_example, read_fixtures
from tests.test_layout import ROOT


def output_of(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=ROOT, text=True)
    return done.stdout + done.stderr


def test_the_example_runs_without_django():
    program = (
        "import doctest, sys; sys.modules['django'] = None; import rules;"
        "result = doctest.testmod(rules); print(result.failed, result.attempted > 5)"
    )
    assert output_of(program) == "0 True\n"


def test_importing_the_package_loads_none_of_the_rules():
    program = "import rules, sys; print(*sorted(m for m in sys.modules if m.startswith('rules.')))"
    assert output_of(program) == "rules._moved rules._old_names\n"


@pytest.mark.parametrize("game_id", rules.all_games())
def test_each_game_goes_from_bytes_to_a_report_and_back(game_id):
    document = rules.decode_json(rules.encode_json(read_example(game_id)))
    game, _ = rules.identify(document)
    force = rules.read(document, game.load(read_fixtures, "v1"))
    report = rules.check(force)
    assert (report.legal, report.catalogue) == (True, "v1")
    assert rules.check(rules.read(rules.write(force), force.ruleset)) == report


def test_what_is_no_force_is_refused():
    with pytest.raises(rules.UnreadableError, match="game is missing"):
        rules.identify({})
    assert not hasattr(rules, "nothing")
