import pytest

from armybuilder.catalogue.records.merging import merge
from rules.catalogue.records import Availability, CatalogueData, Unit


def data(**fields):
    return CatalogueData(units=(Unit(**{"id": "f/u", "name": "U", **fields}),))


def uas(**limits):
    return {"availabilities": tuple(Availability(ua, limit) for ua, limit in limits.items())}


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged", "conflicts"),
    [
        ({"cost": 1}, {"cost": 2}, {"cost": 2}, {"cost": 2}, []),
        ({"cost": 1}, {"cost": None}, {"cost": 3}, {"cost": None}, [("cost",)]),
        ({}, {"cost": 2}, {"family": "x"}, {"cost": 2, "family": "x"}, []),
        (
            {"stats": {"a": {"x": 1, "y": 1}, "b": 1, "c": 1}},
            {"stats": {"a": {"x": 2, "y": 1}, "c": 1}},
            {"stats": {"a": {"x": 1, "y": 3}, "b": 1}},
            {"stats": {"a": {"x": 2, "y": 3}}},
            [],
        ),
        ({"stats": {"a": 1}}, {}, {"stats": {"a": 2}}, {}, [("stats", "a")]),
        ({"stats": {"a": 1}}, {"stats": {"a": True}}, {}, {"stats": {"a": True}}, [("stats", "a")]),
        (uas(A="", B=""), uas(A="0+", B=""), uas(A="", C=""), uas(A="0+", C=""), []),
        ({}, {"aliases": ("A",)}, {"aliases": ("B",)}, {"aliases": ("B", "A")}, []),
    ],
)
def test_fields_merge_one_by_one(base, ours, theirs, merged, conflicts):
    result, places = merge(data(**base), data(**ours), data(**theirs))
    assert (result, [place.path for place in places]) == (data(**merged), conflicts)


def test_an_id_that_both_sides_added_conflicts_only_where_they_disagree():
    result, places = merge(CatalogueData(), data(cost=1), data(cost=2, family="x"))
    assert (result, [place.path for place in places]) == (data(cost=1, family="x"), [("cost",)])


def test_a_record_that_they_dropped_stays_only_if_we_edited_it():
    assert merge(data(), data(), CatalogueData())[0] == CatalogueData()
    assert merge(data(), data(cost=1), CatalogueData())[0] == data(cost=1)
