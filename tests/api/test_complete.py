import pytest

from tests.support import hunters


def test_suggestions_validate_as_reported(api):
    reply = api("POST", "complete/", {"force": hunters(), "seed": "7", "none": "infantry"}).json()
    assert (reply["outcome"], len(reply["suggestions"])) == ("found", 3)
    for suggestion in reply["suggestions"]:
        assert suggestion["report"]["legal"]
        assert api("POST", "validate/", suggestion["force"]).json() == suggestion["report"]


def test_owned_takes_names_and_an_empty_shelf_is_no_free_hand(api):
    reply = api("POST", "complete/", {"force": hunters(), "owned": {" HUNTER ": 5.0}}).json()
    assert [s["report"]["cost"] for s in reply["suggestions"]] == [30]
    reply = api("POST", "complete/", {"force": hunters(groups=[]), "owned": {}}).json()
    assert (reply["suggestions"], reply["outcome"]) == ([], "impossible")


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        *(({"owned": {"hunter": n}}, "/owned/hunter") for n in (-1, 1.5, True, "NaN", None, 1e99)),
        ({"owned": {"north/huntr": 1}}, "/owned/north~1huntr"),
        ({"owned": 3}, "/owned"),
        ({"owend": {}}, "/owend"),
        ({"seed": {}}, "/seed"),
        ({"more": ["cavalry of the moon"]}, "/more/0"),
        ({"models": {}}, "/models"),
        ({"force": None}, "/force"),
        ({"force": hunters(limit=0)}, "/force/limit"),
    ],
)
def test_a_refusal_points_at_its_field(api, fields, pointer):
    reply = api("POST", "complete/", {"force": hunters(), **fields})
    assert (reply.status_code, reply.json()["errors"][0]["pointer"]) == (400, pointer)
