import gzip
import logging

import pytest
from django.db import OperationalError

from armybuilder import tokens
from armybuilder.catalogue import versions
from armybuilder.hosting import bodies, logs

pytestmark = pytest.mark.django_db

ORIGIN = {"Origin": "https://tools.example.org"}


@pytest.mark.parametrize("path", ["/", "/nowhere/", "/admin/login/", "/api/v1/games/"])
def test_every_reply_has_the_security_headers(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "same-origin"


def test_other_sites_may_call_the_api_and_nothing_else(client):
    asking = ORIGIN | {"Access-Control-Request-Method": "PUT"}
    preflight = client.options("/api/v1/forces/any/", headers=asking).headers
    assert "PUT" in preflight["Access-Control-Allow-Methods"]
    allowed = set(preflight["Access-Control-Allow-Headers"].split(", "))
    assert {"authorization", "if-match", "if-none-match", "content-type"} <= allowed

    reply = client.get("/api/v1/games/", headers=ORIGIN).headers
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in reply
    exposed = set(reply["Access-Control-Expose-Headers"].split(", "))
    assert {"ETag", "Location", "Retry-After"} <= exposed
    assert "origin" in client.get("/api/v1/games/")["Vary"]
    assert "Access-Control-Allow-Origin" not in client.get("/", headers=ORIGIN)


def test_pages_are_compressed_for_those_who_ask(client):
    assert b"<html" in gzip.decompress(client.get("/", headers={"Accept-Encoding": "gzip"}).content)
    assert b"<html" in client.get("/").content


@pytest.mark.parametrize(
    ("path", "megabytes", "kind"),
    [
        ("/api/v1/validate/", 1, "application/problem+json"),
        ("/import/", 4, "text/html"),
        ("/admin/login/", 10, "text/html"),
    ],
)
def test_a_body_past_its_limit_is_refused_unread(client, path, megabytes, kind):
    length = str(megabytes * bodies.MEGABYTE + 1)
    reply = client.post(path, b"x", "text/plain", CONTENT_LENGTH=length, headers=ORIGIN)
    assert reply.status_code == 413
    assert reply["Content-Type"].startswith(kind)
    assert f"larger than {megabytes} MB" in reply.text
    assert ("Access-Control-Allow-Origin" in reply) == path.startswith("/api/")


def test_an_unknown_host_is_told_why_but_may_ask_for_health(client):
    reply = client.get("/", headers={"Host": "lists.example.org"})
    assert reply.status_code == 400
    assert "ARMYBUILDER_HOSTS" in reply.text
    assert client.get("/healthz", headers={"Host": "lists.example.org"}).status_code == 200


def test_a_page_answers_503_when_a_query_fails(client, monkeypatch, example):
    def fail(game):
        raise OperationalError("the server closed the connection")

    monkeypatch.setattr(versions, "current_version", fail)
    reply = client.get(f"/games/{example['game']}/glossary/")
    assert (reply.status_code, reply["Retry-After"]) == (503, "5")


@pytest.mark.parametrize(
    "text",
    [
        "Service Unavailable: /f/abc/key/{}/",
        "Forbidden: /account/reset/MQ/{}/",
        "Not Found: /account/login/?next=%2Ff%2Fabc%2Fkey%2F{}",
    ],
)
@pytest.mark.parametrize("secret", [tokens.new_token, lambda: "cz1x2k-0123456789abcdef"])
def test_no_log_has_a_token(text, secret):
    token = secret()
    error = ValueError(text.format(token))
    record = logging.makeLogRecord(
        {"msg": "%s", "args": (text.format(token),), "exc_info": (ValueError, error, None)}
    )
    written = logs.Redacting().format(record)
    assert token not in written
    assert written.count("[hidden]") == 2
