"""What the games share."""

import pytest

from rules.catalogue.game import Coverage
from rules.checking.checker import check
from rules.checking.trials import Rechecker
from rules.document.reader import read
from rules.games.schnell.ruleset import SchnellRuleset
from tests.support import cases, shipped

COMPANY = cases("schnell")[0]["force"]


def test_a_released_ruleset_needs_only_its_four_methods():
    from rules.game import Ruleset

    schnell = shipped("schnell")

    class Released(Ruleset):
        def assess(self, force, memo):
            return schnell.assess(force, memo)

        def stat_line(self, unit):
            return schnell.stat_line(unit)

        def upgrade_choices(self, force, squad, line):
            return []

        def coverage(self):
            return [Coverage("1", "Points", "enforced")]

    report = check(read({**COMPANY, "limit": 380}, Released(schnell.game, schnell.catalogue)))
    assert [(error.code, bool(error.fixes)) for error in report.errors] == [("over-limit", True)]


def test_trying_an_edit_checks_only_the_group_that_it_changes():
    checked = []

    class Watched(SchnellRuleset):
        def check_group(self, force, group):
            checked.append(group.index)
            return super().check_group(force, group)

    schnell = shipped("schnell")
    rechecker = Rechecker(read(COMPANY, Watched(schnell.game, schnell.catalogue)))
    outcome = rechecker.attempt(lambda draft: draft.drop_models("/groups/1/primary/models/1", 1))
    assert (checked, outcome.cost_change) == ([0, 1, 2, 1], -5)


@pytest.mark.parametrize(("count", "said"), [(0, "no units"), (1, "1 unit")])
def test_retired_wording_is_as_released(count, said):
    from rules.silcore.muster import counted, listed

    assert (counted(count, "unit"), listed("aab", "or")) == (said, "a, a or b")
