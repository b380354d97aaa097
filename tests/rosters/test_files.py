"""Charsets and other tools' files, at every door."""

import io
import json
import zipfile

import pytest

from armybuilder.hosting.validating import judge
from armybuilder.rosters.importing import read_any
from rules.document.decoding import decode_text
from tests.rosters.support import patrol, rulesets
from tests.support import shipped
from tests.web.pages.support import url, words

ROS = (
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    '<roster id="1" name="Dune" battleScribeVersion="2.03" '
    'xmlns="http://www.battlescribe.net/schema/rosterSchema"><forces/></roster>'
)
GEARFORCE = json.dumps({"player": "A", "faction": {"name": "North"}, "cgs": [], "version": 3})


def zipped(name, text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


SAVED = {
    "gf": (GEARFORCE.encode(), "Gearforce"),
    "gf in utf-16": (GEARFORCE.encode("utf-16"), "Gearforce"),
    "ros": (ROS.encode(), "BattleScribe"),
    "ros with a mark": (ROS.encode("utf-8-sig"), "BattleScribe"),
    "rosz": (zipped("Dune Wätch.ros", ROS), "BattleScribe"),
    "html": (b"<html><body class='battlescribe'>2x Hunter</body></html>", "BattleScribe"),
    "json": (b'{"roster": {"name": "Dune", "forces": []}}', "New Recruit"),
    "docx": (zipped("word/document.xml", "2x Hunter"), "office document"),
}


@pytest.mark.django_db
@pytest.mark.parametrize("kind", SAVED)
def test_another_tools_file_is_refused_by_name(client, tmp_path, kind):
    data, tool = SAVED[kind]
    (file := tmp_path / "list.txt").write_bytes(data)
    page = client.post(url("import"), {"file": io.BytesIO(data)})
    reply = client.post("/api/v1/import/", data, "text/plain")
    assert (page.status_code, reply.status_code) == (400, 400)
    (problem,) = judge(str(file), None, False).problems
    assert tool in problem.message and "paste" in problem.message.lower()
    assert problem.message in words(page) and problem.message in reply.json()["detail"]


def test_a_force_may_carry_another_tools_keys():
    document = patrol(**{"x-gearforce": {"cgs": []}})
    assert read_any(json.dumps(document).encode(), rulesets).document == document


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "2x Jäger",
        "2× Hunter (CO)\n• 3× Hunter\n",
        "L'Été à Québec\n4x Hunter",
        "id;name\r\n1;Größe\r\n",
        "Tiger",
        "",
    ],
)
def test_short_and_accented_text(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.django_db
@pytest.mark.parametrize("charset", ["UTF-8", "utf-16", "UTF-16BE", "iso-8859-2", "windows-1250"])
def test_a_requests_charset_is_honoured(client, charset):
    def post(path, text, kind):
        return client.generic("POST", path, text.encode(charset), f"{kind}; charset={charset}")

    reply = post("/api/v1/import/?limit=77", "Name: Łódź\n4x Hunter", "text/plain").json()
    assert (reply["force"]["name"], reply["force"]["limit"]) == ("Łódź", 77)
    document = json.dumps(patrol("Łódź"), ensure_ascii=False)
    assert post("/api/v1/import/", document, "text/plain").json()["force"]["name"] == "Łódź"
    assert "Łódź" in post("/api/v1/export/", document, "application/json").text


@pytest.mark.django_db
@pytest.mark.parametrize("route", ["import", "validate"])
@pytest.mark.parametrize(
    ("charset", "cause"),
    [("klingon", "unknown"), ("hex", "unknown"), ("punycode", "unknown"), ("utf-8", "not text")],
)
def test_an_unknown_or_wrong_charset_is_refused(client, route, charset, cause):
    body, kind = "2x Jäger".encode("cp1252"), f"text/plain; charset={charset}"
    reply = client.generic("POST", f"/api/v1/{route}/", body, kind)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"] and charset in reply.json()["detail"]


def test_a_saved_public_reply_without_the_mark_gains_it():
    notes = [{"text": shipped("brutality").game.secrecy_notice}]
    force = {"game": "brutality", "limit": 48, "groups": []}
    force["faction"] = shipped("brutality").catalogue.data.factions[0].id
    reply = json.dumps({"force": force, "report": {"notes": notes}}).encode()
    assert read_any(reply, rulesets).document["secrets_withheld"] is True
