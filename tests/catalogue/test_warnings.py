"""The keeper is warned before harm, and only then."""

import io

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from armybuilder.catalogue import releases, versions
from armybuilder.catalogue.records.content import by_id, with_record
from armybuilder.catalogue.review.cautions import cautions
from armybuilder.catalogue.review.lookalikes import lookalikes
from armybuilder.catalogue.sheets.exporting import to_csv
from armybuilder.catalogue.sheets.grid import SheetError, read_grid
from armybuilder.catalogue.sheets.storing import into_draft, into_version
from rules.catalogue.records import Availability, Upgrade
from rules.registry import games
from tests.catalogue.admin.support import errors, page_of, submit, text_at, url
from tests.catalogue.sheets.support import applied, changes_from
from tests.catalogue.support import BLITZ, GAMES, HUNTER, edit, game_id, live, publish, row

pytestmark = pytest.mark.django_db

SILCORE = games()["silcore"]


def warnings(text, game=BLITZ, into=into_version):
    return into(game, read_grid(text.encode()), dry_run=True).remarks


def warnings_of(upgrade, game=BLITZ):
    own = versions.own_data(game)
    return cautions(releases.plan({game: with_record(own, "upgrades", upgrade)}), own)


def test_an_older_sheet_is_warned_of_for_each_value_that_it_reverts():
    old = to_csv(BLITZ, versions.own_data(BLITZ))
    edit(cost=5, stats={"armor": 7})
    first = publish()
    edit(cost=4)
    publish()
    armor, cost = warnings(old.replace(",Jaguar,north,", ",Jaguar II,north,"))
    assert armor.startswith("Hunter: armor 7 → 6 (north/hunter) reverts a newer change")
    assert cost.startswith("Hunter 4 → 6 TV (north/hunter) reverts") and first in cost
    assert warnings("id,cost\nnorth/hunter,6") == [cost]
    assert warnings("id,cost\nnorth/hunter,3") == []


def test_a_sheet_that_undoes_a_pending_edit_is_warned_of():
    edit(cost=5)
    (warning,) = warnings("id,cost\nnorth/hunter,6", into=into_draft)
    assert "reverts an edit that is pending in the draft" in warning


@pytest.mark.parametrize("flags", [["--dry-run"], []])
def test_the_command_warns_whether_or_not_it_publishes(tmp_path, capsys, flags):
    edit(cost=5)
    newer = publish()
    (tmp_path / "old.csv").write_text("id,cost,retired\nnorth/hunter,6,yes\n")
    call_command("catalogue", "import", BLITZ.id, str(tmp_path / "old.csv"), *flags)
    said = capsys.readouterr().err
    assert "Warning: Hunter 5 → 6 TV" in said and "Hunter has been retired" in said
    assert (live().cost, f"roll back to {newer}" in said) == ((5, False) if flags else (6, True))


def test_both_of_the_admins_previews_warn(keeper):
    edit(cost=5)
    publish()
    sheet = b"id,name,cost,retired\nnorth/hunter,Hunter,6,yes\nnorth/jagaur,Jaguar,9,\n"
    tried = keeper.post(url("import", BLITZ.id), {"file": io.BytesIO(sheet)}).text
    into_draft(BLITZ, read_grid(sheet))
    for page in (tried, text_at(keeper, url("preview", BLITZ.id))):
        assert "reverts a newer change" in page
        assert "duplicate of Jaguar (north/jaguar)" in page
        assert f"breaks the example force of {BLITZ.name}" in page


@pytest.mark.parametrize(
    ("line", "twins"),
    [
        ("north/huntr,Hunter", [HUNTER]),
        ("north/hunterr,Hunterr", [HUNTER]),
        ("south/hunter,Hunter", [HUNTER]),
        ("northern/hunter,Hunter", ["north", HUNTER]),
        ("nroth/sled,Sled", ["north"]),
        ("cfe/sled,Sled", ["cef"]),
        ("north/sled,Sled,1\nnorth/sledd,Sled", ["north/sled"]),
        ("north/snow-hunter,Snow Hunter", []),
        ("sand-riders/dune-buggy,Dune Buggy", []),
    ],
)
def test_a_mistyped_id_names_the_record_that_was_meant(line, twins):
    found = lookalikes(versions.own_data(BLITZ), applied(f"id,name,cost\n{line},1").data)
    assert [text.rpartition("(")[2].partition(")")[0] for text in found] == twins


@pytest.mark.parametrize(
    ("game", "fields", "cause"),
    [
        (BLITZ, {}, "has an `allow` rule"),
        (BLITZ, {"fits": ("generic/bunker",)}, "no unit in use can carry it"),
        (BLITZ, {"fits": (HUNTER,), "availabilities": (Availability("HT"),)}, "only for HT"),
        (BLITZ, {"fits": (HUNTER,)}, None),
        (BLITZ, {"tags": ("generic",)}, None),
        (SILCORE, {"id": "south/skis", "fits": ("north/hunter",)}, "no unit in use can carry it"),
    ],
)
def test_an_upgrade_that_nobody_can_buy(game, fields, cause):
    found = warnings_of(Upgrade(**{"id": "skis", "name": "Skis", "cost": 1} | fields), game)
    assert [cause in text and "Nobody can buy" in text for text in found] == [True] * bool(cause)


def test_retiring_its_last_carrier_strands_an_upgrade():
    fits = by_id(versions.own_data(BLITZ), "upgrades")["north/thunder-lion"].fits
    found = warnings("id,retired\n" + "".join(f"{unit},yes\n" for unit in fits))
    assert "(north/thunder-lion): every unit that it fits is retired" in " ".join(found)


@pytest.mark.parametrize("game", GAMES, ids=game_id)
def test_the_shipped_data_earns_no_warning(game):
    ruleset = versions.ruleset(game)
    data = ruleset.catalogue.data
    assert [one.id for one in data.upgrades if ruleset.why_unbuyable(one)] == []
    assert [one.id for one in data.units + data.upgrades if list(game.mismatches(one))] == []


@pytest.mark.parametrize("change", [{"stat_act": "2"}, {"actions": "2"}])
def test_the_form_refuses_an_act_that_is_not_the_actions(keeper, change):
    assert "Act stat is" in errors(submit(keeper, page_of(row()), **change))["actions"]
    assert submit(keeper, page_of(row()), stat_act="2", actions="2").status_code == 302


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (BLITZ, "id,act\nnorth/hunter,2", 'column act, "2": its Act stat is 2, but Actions is 1'),
        (BLITZ, "id,actions\nnorth/hunter,2", "column actions.*Act stat is 1, but Actions is 2"),
        (BLITZ, "id,actions\ncef/grel,2", "its notes count it as 1"),
        (SILCORE, "id,actions\nsouth/naga,3", "leave Actions at 1"),
    ],
)
def test_a_sheet_is_refused_for_the_same(game, text, message):
    with pytest.raises(SheetError, match=message):
        applied(text, game)


def test_the_notes_may_say_that_the_two_differ():
    assert changes_from("id,act,notes\nnorth/hunter,2,Counts as 1 action when building a force.")


def test_a_published_mismatch_still_opens_and_blocks_no_other_edit():
    edit(stats={"act": 2})
    publish()
    assert (live().actions, live().stats["act"]) == (1, 2)
    assert warnings("id,cost\nnorth/hunter,5") == []


def test_other_figures_that_are_held_twice_are_warned_of():
    (warning,) = warnings("id,subtotal\nsouth/naga-chassis,900", SILCORE)
    assert "it costs 148, but a third of its subtotal is 300" in warning
    lion = by_id(versions.own_data(BLITZ), "upgrades")["north/thunder-lion"]
    (warning,) = warnings_of(replace(lion, stats=lion.stats | {"printed": {"ew": "3+"}}))
    assert "its printed ew is 3+, but it sets ew to 5+" in warning
