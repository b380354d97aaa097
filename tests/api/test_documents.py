import pytest

from tests.support import case_id, cases, hunters


@pytest.mark.parametrize("case", cases(), ids=case_id)
def test_conformance_cases(api, case):
    report = api("POST", "validate/", case["force"]).json()
    errors = {v["code"] for v in report["violations"] if v["severity"] == "error"}
    assert (report["cost"], errors) == (case["cost"], set(case["errors"]))
    assert report["legal"] == (not errors)


def test_a_check_takes_one_query(api, django_assert_num_queries):
    api("POST", "validate/", hunters())
    with django_assert_num_queries(1):
        assert api("POST", "validate/", hunters(5)).json()["cost"] == 30


@pytest.mark.parametrize("route", ["validate/", "forces/", "export/"])
@pytest.mark.parametrize(
    ("body", "status", "pointer"),
    [
        (b"{", 400, ""),
        (b"", 400, "/game"),
        ([], 400, ""),
        (b"null", 400, ""),
        (hunters(limit=[1]), 400, "/limit"),
        (hunters(catalogue="0123456789ab"), 400, "/catalogue"),
        (hunters(notes="n" * 2**20), 413, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_are_problem_documents(api, route, body, status, pointer):
    response = api("POST", route, body)
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    assert [fault["pointer"] for fault in response.json()["errors"]] == [pointer][: status == 400]


def test_an_unknown_id_comes_with_the_nearest(api):
    document = hunters()
    document["groups"][0]["primary"]["models"][1]["unit"] = "north/hunter-guner"
    (fault,) = api("POST", "validate/", document).json()["errors"]
    assert fault["pointer"] == "/groups/0/primary/models/1/unit"
    assert fault["nearest"][0] == "north/hunter-gunner"


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "validate/", 405), ("POST", "validate", 404), ("POST", "export/?to=doc", 400)],
)
def test_a_wrong_route_is_a_problem_document_too(api, method, path, status):
    response = api(method, path, hunters())
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")


@pytest.mark.parametrize("to", ["text", "markdown"])
def test_an_illegal_export_says_so(api, to):
    assert "not legal" in api("POST", f"export/?to={to}", hunters(3)).text
    assert "not legal" not in api("POST", f"export/?to={to}", hunters(4)).text.lower()


def test_pdf_export(api):
    response = api("POST", "export/?to=pdf&paper=letter", hunters(), Accept="application/pdf")
    assert (response["Content-Type"], response.content[:5]) == ("application/pdf", b"%PDF-")


def test_import_reads_an_export_back(api):
    reply = api("POST", "import/", api("POST", "export/", hunters(5)).content).json()
    assert (reply["unread"], reply["assumed"]) == ([], [])
    assert api("POST", "validate/", reply["force"]).json()["cost"] == 30


def test_import_names_what_it_did_not_understand(api):
    roster = "2x Hunter\r\n2x Huntr Gunner\r\n".encode("utf-16")
    reply = api("POST", "import/?game=blitz-beta&faction=north&limit=150", roster).json()
    assert reply["force"]["limit"] == 150
    assert [(line["line"], line["nearest"][0]) for line in reply["unread"]] == [
        (2, "north/hunter-gunner")
    ]
