"""`armybuilder serve`, seen from outside."""

import json
import os
import re
import shutil
import signal
import socket
import sys
from contextlib import ExitStack

import psutil
import pytest

from armybuilder.hosting import bodies, gateway
from tests.hosting.installed import build_share_and_print
from tests.hosting.sites import ApiForce, Site, Visitor, wait_for

pytestmark = pytest.mark.server

VALIDATE = "/api/v1/validate/"
NOT_ASCII = bytes(range(0x80, 0x100)).decode("latin-1")
HEADERS = """Accept Accept-Encoding Authorization Content-Type Cookie Host If-Match
    If-Modified-Since If-None-Match Origin Range Referer X-Forwarded-For"""


@pytest.fixture(scope="module")
def server(ready_home, tmp_path_factory):
    with Site(shutil.copytree(ready_home, tmp_path_factory.mktemp("site") / "home")) as site:
        yield site.start(workers=1)


def begin_post(server, header):
    client = server.connect()
    client.sendall(f"POST {VALIDATE} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
    return client


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_listens_on_loopback_alone(server):
    assert server.get("/healthz").status_code == 200
    listening = [c.laddr.ip for c in server.workers[0].net_connections() if c.status == "LISTEN"]
    assert set(listening) == {"127.0.0.1"}


def test_static_files_are_hashed_compressed_and_cached(server):
    page = server.get("/")
    assert page.headers["Content-Encoding"] == "gzip"
    links = re.findall(r'"(/static/[^"]+)"', page.text + server.get("/api/v1/docs/").text)
    assert len(links) > 4
    for link in links:
        reply = server.get(link, headers={"Accept-Encoding": "br, gzip"})
        assert "immutable" in reply.headers["Cache-Control"], link
        if link.endswith(".css"):
            assert reply.headers["Content-Encoding"] == "br"


def test_a_chunked_body_is_read(server, example):
    body = json.dumps(example).encode()
    reply = server.post(VALIDATE, data=iter([body[:10], body[10:]]))
    assert reply.request.headers["Transfer-Encoding"] == "chunked"
    assert reply.json()["legal"] is True


@pytest.mark.parametrize("frame", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_the_limit_on_a_body_is_exact(server, example, frame):
    body = json.dumps(example).encode().ljust(bodies.API_BYTES)
    assert server.post(VALIDATE, data=frame(body)).status_code == 200
    for extra in (1, 20 * bodies.MEGABYTE):
        reply = server.post(VALIDATE, data=frame(body + b" " * extra))
        assert (reply.status_code, reply.json()["status"]) == (413, 413)


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with begin_post(server, "Content-Length: 10000000000") as client:
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_an_endless_body_is_refused_at_the_limit(server):
    with begin_post(server, "Transfer-Encoding: chunked") as client:
        client.sendall((b"10000\r\n" + b" " * 0x10000 + b"\r\n") * 17)
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_half_a_body_changes_nothing(server, example):
    force, body = ApiForce(server, example), json.dumps(example | {"name": "Half"})
    with server.connect() as client:
        client.sendall(
            f"PUT {force.path} HTTP/1.1\r\nHost: localhost\r\nIf-Match: *\r\n"
            f"Authorization: Bearer {force.token}\r\n"
            f"Content-Length: {len(body) + 5}\r\n\r\n{body}".encode()
        )
        client.shutdown(socket.SHUT_WR)
        assert b" 200 " not in client.recv(100)
    assert force.name_at(server) == example["name"]


def test_half_a_chunked_body_changes_nothing(server, example):
    force, body = ApiForce(server, example), json.dumps(example | {"name": "Half"})
    with server.connect() as client:
        client.sendall(
            f"PUT {force.path} HTTP/1.1\r\nHost: localhost\r\nIf-Match: *\r\n"
            f"Authorization: Bearer {force.token}\r\n"
            f"Transfer-Encoding: chunked\r\n\r\n{len(body):x}\r\n{body}\r\n".encode()
        )
        client.shutdown(socket.SHUT_WR)
        assert b" 200 " not in client.recv(100)
    assert force.name_at(server) == example["name"]


def test_another_programs_cookie_hides_none_of_ours(server):
    with Visitor(server) as player:
        builder = player.submit("/example/blitz-beta/", form_at="/").url.removeprefix(server.url)
        ours = player.cookies.get_dict()
        player.cookies.set("city", "Köln".encode().decode("latin-1"))
        player.cookies.set("bytes", NOT_ASCII)
        assert builder in player.get("/").text
        assert player.get(builder, allow_redirects=False).status_code == 200
        assert ours.items() <= player.cookies.get_dict().items()
        player.sign_up("Jürgen")
        assert builder in player.get("/").text


@pytest.mark.parametrize("header", HEADERS.split())
def test_any_byte_in_a_header_is_no_fault(server, example, header):
    force, logged = ApiForce(server, example), server.log
    style = re.search(r'"(/static/[^"]+)"', server.get("/").text)[1]
    for method, path in (
        ("GET", f"/f/{force.id}/"),
        ("GET", style),
        ("GET", force.path),
        ("PUT", force.path),
    ):
        headers = {"Authorization": f"Bearer {force.token}", "If-Match": "*"}
        headers[header] = f"Bearer {NOT_ASCII}"
        body = example if method == "PUT" else None
        assert server.request(method, path, json=body, headers=headers).status_code < 500, path
    assert server.log == logged


@pytest.mark.parametrize(
    "parameter", ["charset=hex", "charset=idna", "charset=utf-16", "a*=nope''b", "a*=hex''b"]
)
def test_a_strange_content_type_leaves_the_query_alone(server, parameter):
    headers = {"Content-Type": f"text/plain; {parameter}"}
    page = server.get("/games/blitz-beta/units/?q=Jäger", headers=headers)
    assert 'value="Jäger"' in page.text
    headers = {"Content-Type": f"multipart/form-data; boundary=b; {parameter}"}
    body = b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\nx\r\n--b--\r\n'
    reply = server.post("/new/", data=body, headers=headers, cookies={"csrftoken": "a" * 32})
    assert reply.status_code in (400, 403)


def test_an_address_may_hold_bytes_outside_ascii(server):
    for address, status in ((b"/?from=K\xc3\xb6ln", b"200"), (b"/f/%FF/", b"404")):
        with server.connect() as client:
            client.sendall(b"GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n" % address)
            assert client.recv(100).split()[1] == status


def test_slow_clients_keep_nobody_waiting(server, example):
    with ExitStack() as stack:
        for _ in range(10 * gateway.QUICK_SEATS):
            stack.enter_context(begin_post(server, "Content-Length: 100")).sendall(b"{")
        assert server.post(VALIDATE, json=example).status_code == 200


def test_behind_an_https_proxy(make_site, example):
    site = make_site("sqlite")
    public = {"ARMYBUILDER_HOSTS": "lists.example.org", "ARMYBUILDER_HTTPS_PROXIES": "1"}
    server, host = site.start(workers=1, **public), {"Host": "lists.example.org"}
    plain = server.get("/", headers=host, allow_redirects=False)
    assert plain.headers["Location"] == "https://lists.example.org/"
    assert server.get("/healthz", allow_redirects=False).status_code == 200

    proxied = host | {"X-Forwarded-Proto": "https"}
    login = server.get("/account/login/", headers=proxied)
    assert "Secure" in login.headers["Set-Cookie"]
    assert "max-age=31536000" in login.headers["Strict-Transport-Security"]
    created = server.post("/api/v1/forces/", json=example, headers=proxied).json()
    assert created["share_url"].startswith("https://lists.example.org/f/")

    # An error at an edit link is logged, and its token is not.
    link = created["edit_url"].removeprefix("https://lists.example.org")
    (site.home / "armybuilder.sqlite3").unlink()
    assert server.get(link, headers=proxied).status_code == 503
    assert f"/f/{created['id']}/key/" in server.log
    assert created["edit_token"] not in server.log


def test_a_busy_port_is_a_clear_error(server, tmp_path):
    done = Site(tmp_path).run("serve", "--port", server.port)
    assert done.returncode == 2
    assert (
        done.stderr == f"armybuilder: Port {server.port} is in use. Choose another with --port.\n"
    )


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.kill, signal.SIGTERM, 0),
        (os.killpg, signal.SIGINT, 0),
        (os.killpg, signal.SIGHUP, 0),
        (os.kill, signal.SIGKILL, -9),
    ],
    ids=["SIGTERM", "Ctrl-C", "a closed terminal", "SIGKILL"],
)
def test_it_stops_quietly_and_leaves_no_worker(make_site, send, number, status):
    server = make_site("sqlite").start(workers=3)
    assert server.get("/healthz").status_code == 200
    workers = server.workers
    assert len(workers) == 3
    send(server.process.pid, number)
    assert server.process.wait(60) == status
    wait_for(lambda: all(map(has_ended, workers)))
    assert len(server.log.splitlines()) == 1, server.log


def test_under_nohup_and_with_few_open_files_it_serves_a_crowd(make_site, example):
    site = make_site("sqlite")
    site.command = ("nohup", "prlimit", "--nofile=256", *site.command)
    server = site.start(workers=1)
    force, (worker,) = ApiForce(server, example), server.workers
    os.killpg(server.process.pid, signal.SIGHUP)
    request = f"GET {force.path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    with ExitStack() as stack:
        crowd = [stack.enter_context(server.connect()) for _ in range(300)]
        for client in crowd:
            client.sendall(request.encode())
        assert {client.recv(12) for client in crowd} == {b"HTTP/1.1 200"}
    assert server.workers == [worker]
    assert len(server.log.splitlines()) == 1, server.log


def test_spawned_workers_serve_on_a_machine_with_no_time_zone_files(make_site):
    site = make_site("sqlite")
    site.command = (sys.executable, "-m", "tests.hosting.spawning")
    server = site.start(workers=1, PYTHONTZPATH="")
    build_share_and_print(server)
    children = server.workers
    assert any("spawn_main" in " ".join(child.cmdline()) for child in children)
    os.killpg(server.process.pid, signal.SIGINT)
    assert server.process.wait(60) == 0
    wait_for(lambda: all(map(has_ended, children)))
    assert len(server.log.splitlines()) == 1, server.log


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_linux_forks_where_python_would_not(tmp_path):
    code = (
        "import multiprocessing as m; from armybuilder.hosting.workers import choose_forking;"
        "m.set_start_method('forkserver'); print(choose_forking(), m.get_start_method())"
    )
    assert Site(tmp_path).run(code, command=[sys.executable, "-c"]).stdout == "True fork\n"
