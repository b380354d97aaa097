import json

import pytest

from armybuilder.hosting.validating import judge
from tests.catalogue.support import BLITZ, BRIGANDS, edit, publish
from tests.support import hunters

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("to", ["text", "markdown"])
def test_a_newer_price_is_no_sign_of_a_list_cut_short(client, tmp_path, to):
    roster = client.post(f"/api/v1/export/?to={to}", hunters(), "application/json").text
    edit(cost=7)
    publish()
    (file := tmp_path / "roster.txt").write_text(roster, encoding="utf-8")
    for current, cost in [(False, 24), (True, 28)]:
        outcome = judge(str(file), None, current)
        assert outcome.checked.report.cost == cost
        assert not any("all of it is here" in warning for warning in outcome.warnings)

    file.write_text(roster[: roster.index("- 3x Hunter")], encoding="utf-8")
    assert any("all of it is here" in warning for warning in judge(str(file), None, True).warnings)


@pytest.mark.parametrize("to", ["text", "json"])
def test_with_a_game_a_file_of_another_is_refused(client, tmp_path, to):
    text = client.post("/api/v1/export/", hunters(), "application/json").text
    (file := tmp_path / "list").write_text(text if to == "text" else json.dumps(hunters()), "utf-8")
    assert judge(str(file), None, False, BLITZ).status == 0
    refused = judge(str(file), None, False, BRIGANDS)
    assert refused.status == 2
    assert f"is for {BLITZ.name}, not {BRIGANDS.name}" in refused.problems[0].message
