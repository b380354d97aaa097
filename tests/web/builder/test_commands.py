import pytest

from tests.support import cases, verdict_of
from tests.web.builder.forces import (
    GUNNER,
    HUNTER,
    JAGUAR,
    Tab,
    buttons,
    force,
    group,
    line,
    two_groups,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def tab():
    return Tab.on(two_groups())


def test_a_new_group_opens_its_picker():
    tab = Tab.on(force())
    reply = tab.do("add-group")
    assert tab.document["groups"] == [{"primary": {}}]
    assert reply.context["screen"].href == "?panel=add&at=0-primary"


def test_adding_names_a_leader_and_merges_the_rest():
    tab = Tab.on(force(group(ua="")))
    for _ in range(4):
        tab.do(f"add?at=0-primary&unit={HUNTER}")
    assert tab.document["groups"] == [group(line(rank="co"), line(count=3))]
    assert verdict_of(tab.document) == (24, set())
    assert tab.label == "Added Hunter to Group 1"


def test_a_model_that_is_not_allowed_is_added_and_flagged(tab):
    reply = tab.do("add?at=0-primary&unit=north/klemm")
    assert tab.models()[-1] == line("north/klemm")
    assert "ua-mismatch" in {error.code for error in reply.context["report"].errors}


def test_adding_starts_a_support_squad(tab):
    tab.do("ua?at=0-support&ua=FS")
    tab.do("add?at=0-support&unit=north/grizzly")
    assert tab.document["groups"][0]["support"] == {"ua": "FS", "models": [line("north/grizzly")]}
    tab.do("remove?at=0-support")
    assert "support" not in tab.document["groups"][0]


def test_a_typed_unit_takes_its_name_price_and_count():
    tab = Tab.on(force(group(ua=""), game="schnell", faction="generic"))
    tab.do("add?at=0-primary&unit=generic/gear", name=" Jäger ", cost="12.5", count="3")
    gear = line("generic/gear", name="Jäger", cost=12.5)
    assert tab.models() == [{**gear, "rank": "company-commander"}, {**gear, "count": 2}]
    tab.do("describe?at=0-primary-1", cost="0")
    assert tab.models()[1]["cost"] == 0


def test_counts_go_up_and_down_to_nothing(tab):
    tab.do("more?at=0-primary-1")
    assert tab.models()[1]["count"] == 4
    for _ in range(4):
        tab.do("fewer?at=0-primary-1")
    assert tab.models() == [line(rank="co")]


def test_one_model_is_split_off_and_upgraded_alone(tab):
    reply = tab.do("split?at=0-primary-1", "panel=model&at=0-primary-1")
    assert reply.context["screen"].href == "?panel=model&at=0-primary-2"
    tab.do("upgrade?at=0-primary-2&upgrade=anti-air&on=LAC&count=1")
    upgraded = line(upgrades=[{"id": "anti-air", "on": "LAC"}])
    assert tab.models()[1:] == [line(count=2), upgraded]


def test_a_rank_goes_to_one_model_and_comes_off(tab):
    tab.do("rank?at=0-primary-1&rank=xo")
    assert tab.models()[1:] == [line(count=2), line(rank="xo")]
    tab.do("rank?at=0-primary-2")
    assert tab.models()[2] == line()


@pytest.mark.parametrize(
    ("count", "after"), [(1, [line(count=2), line(GUNNER)]), (3, [line(GUNNER, count=3)])]
)
def test_swapping(tab, count, after):
    tab.do(f"swap?at=0-primary-1&unit={GUNNER}&count={count}")
    assert tab.models()[1:] == after


def test_moving_joins_a_line_of_the_same_models(tab):
    tab.do("move?at=0-primary-1", to="1-primary", count=1)
    reply = tab.do("move?at=0-primary-1", "panel=model&at=0-primary-1", to="1-primary", count=2)
    assert tab.models() == [line(rank="co")]
    assert tab.models(1)[2] == line(count=3)
    assert reply.context["screen"].href == "?panel=model&at=1-primary-2"


def test_upgrades_are_counted_and_sold(tab):
    drones = "upgrade?at=0-primary-0&upgrade=recon-drone"
    tab.do(f"{drones}&step=1")
    tab.do(f"{drones}&step=1")
    assert tab.models()[0]["upgrades"] == [{"id": "recon-drone", "count": 2}]
    tab.do(f"{drones}&step=-1")
    assert tab.models()[0]["upgrades"] == ["recon-drone"]
    tab.do(drones, count="0")
    assert tab.models()[0] == line(rank="co")


def test_a_squad_buys_an_upgrade(tab):
    tab.do("upgrade?at=0-primary&upgrade=light-grenades&count=1")
    assert tab.document["groups"][0]["primary"]["upgrades"] == ["light-grenades"]


def test_groups_are_duplicated_reordered_and_removed(tab):
    def names():
        return [each["name"] for each in tab.document["groups"]]

    tab.do("duplicate?at=0")
    assert names() == ["Alpha", "Alpha", "Bravo"]
    tab.do("reorder?at=2&way=up")
    assert names() == ["Alpha", "Bravo", "Alpha"]
    tab.do("remove?at=0")
    assert (names(), tab.label) == (["Bravo", "Alpha"], "Removed Alpha")


def test_lines_are_duplicated_and_removed(tab):
    tab.do("duplicate?at=1-primary-0")
    assert tab.models(1)[:2] == [line(JAGUAR, rank="cgl"), line(JAGUAR)]
    reply = tab.do("remove?at=1-primary-1", "panel=model&at=1-primary-1")
    assert tab.models(1) == two_groups()["groups"][1]["primary"]["models"]
    assert reply.context["panel"] is None


@pytest.mark.parametrize(
    ("do", "added"),
    [("more?at=0-primary-0", 1), ("describe?at=0-primary-0&count=3", 2)],
)
def test_more_of_the_cos_line_are_plain_models(do, added):
    co = line(rank="co", name="Sarge")
    tab = Tab.on(force(group(co, line(count=3))))
    assert tab.do(do).context["report"].legal
    assert tab.models() == [co, line(count=3 + added)]
    assert tab.label.endswith(", without CO")


@pytest.mark.parametrize("do", ["more", "duplicate"])
def test_a_copy_keeps_only_the_upgrades_that_can_be_held_again(do):
    upgrades = ["duelist", "north/headhunter"]
    tab = Tab.on(force(group(line(rank="co"), line(upgrades=upgrades), line(count=2))))
    before = verdict_of(tab.document)[1]
    tab.do(f"{do}?at=0-primary-1")
    assert verdict_of(tab.document)[1] == before
    assert [each.get("upgrades") for each in tab.models()].count(upgrades) == 1


def test_a_copy_that_breaks_no_rule_is_whole():
    armed = line(upgrades=[{"id": "anti-air", "on": "LAC"}])
    tab = Tab.on(force(group(line(rank="co"), line(count=2), armed)))
    tab.do("more?at=0-primary-2")
    assert tab.models()[2] == {**armed, "count": 2}


def test_a_copy_of_the_cos_group_has_an_ordinary_leader():
    tab = Tab.on(force(group(line(rank="co"), line(rank="xo"), line(count=2))))
    assert tab.do("duplicate?at=0").context["report"].legal
    assert tab.models(1) == [line(rank="cgl"), line(), line(count=2)]


def test_the_pickers_minus_takes_the_officer_last(tab):
    for own in range(5):
        reply = tab.send(f"take-out?at=0-primary&unit={HUNTER}", own=min(own, 4), token=own + 1)
        assert reply.status_code == 200
        assert (line(rank="co") in tab.models()) == (own < 3)


def test_names_and_notes_are_set_and_cleared(tab):
    tab.do("describe?at=0-primary-0", name="Sarge", notes="One\r\nTwo", count="1")
    assert tab.models()[0] == line(rank="co", name="Sarge", notes="One\nTwo")
    assert tab.label == "Renamed Hunter to Sarge; Changed the notes on Hunter"
    tab.do("describe?at=0", name="", notes="")
    assert "name" not in tab.document["groups"][0]


def test_a_form_saved_as_it_was_makes_no_revision(tab):
    tab.do("describe", name="", notes="", limit="100", faction="north", option_elite="")
    assert tab.revisions == 1


def test_settings_and_options(tab):
    tab.do("describe", limit="150", sublist="nlc", option_elite="true")
    settings = {key: tab.document[key] for key in ("limit", "sublist", "options")}
    assert settings == {"limit": 150, "sublist": "nlc", "options": {"elite": True}}
    tab.do("describe", sublist="", option_elite="")
    assert not {"sublist", "options"} & tab.document.keys()


def test_another_faction_keeps_models_that_were_written_by_name():
    tab = Tab.on(force(group(line("Hunter", count=4)), **{"x-tool": 1}))
    reply = tab.do("describe", faction="south")
    assert (tab.models(), tab.document["x-tool"]) == ([line(count=4)], 1)
    assert "unit-unavailable" in {error.code for error in reply.context["report"].errors}


def test_undo_and_redo(tab):
    tab.do("more?at=0-primary-1")
    reply = tab.do("undo")
    assert tab.models()[1]["count"] == 3
    assert (reply.context["can_undo"], reply.context["can_redo"]) == (False, True)
    tab.do("redo")
    assert (tab.models()[1]["count"], tab.revisions) == (4, 4)


def test_a_fix_button_clears_the_books_error():
    tab = Tab.on(next(c for c in cases("blitz-beta") if c["name"] == "book-example")["force"])
    reply = tab.do(buttons(tab.get(), "fix")[0])
    assert reply.context["report"].legal
    assert tab.label.startswith("Fix: ")


def test_without_scripts_a_command_redirects_to_its_place():
    tab = Tab.on(two_groups(), swaps=False)
    reply = tab.send("more?at=1-primary-1")
    assert (reply.status_code, reply["Location"]) == (303, f"{tab.address}#at-1-primary-1")


def test_a_model_that_a_fix_adds_joins_its_line():
    tab = Tab.on(force(group(line(rank="co"), line(count=2))))
    assert tab.do(buttons(tab.get(), "fix")[0]).context["report"].legal
    assert tab.models() == [line(rank="co"), line(count=3)]


@pytest.mark.parametrize(
    ("unit", "ua", "upgrades"),
    [
        ("north/thunderhammer", "IN", ["north/thunderhammer-bastion"]),
        ("north/thunderhammer", "ST", None),
        ("north/thunderhammer", "GP", None),
        ("peace-river/skirmisher", "SF", ["peace-river/special-forces-skirmisher"]),
    ],
)
def test_a_unit_comes_with_the_upgrade_that_gives_it_the_squads_ua(unit, ua, upgrades):
    tab = Tab.on(force(group(ua=ua), faction=unit.partition("/")[0]))
    tab.do(f"add?at=0-primary&unit={unit}")
    assert [model.get("upgrades") for model in tab.models()] == [upgrades]
