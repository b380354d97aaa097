"""Real `armybuilder` processes on loopback, for tests and benchmarks."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import requests

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "a long walk to Khayr ad-Din"


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Site:
    """A home and its database. Leaving a `with` block ends the servers that it started."""

    def __init__(self, home, database_url="", command=(sys.executable, "-m", "armybuilder")):
        self.home, self.database_url, self.command = Path(home), database_url, command
        self.folder = ROOT
        self.servers = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.kill()

    def environment(self, **more):
        # With no bytecode written, every process would compile the source again.
        ours = ("ARMYBUILDER_", "DJANGO_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        own = {"ARMYBUILDER_HOME": str(self.home), "DATABASE_URL": self.database_url}
        return inherited | own | {"ARMYBUILDER_RATE_LIMITS": "off"} | more

    def run(self, *arguments, command=None, stdin="", **environment):
        return subprocess.run(
            [*(command or self.command), *map(str, arguments)],
            env=self.environment(**environment),
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def python(self, code):
        """Run code against this site, set up as a server would have it. Returns what it prints."""
        done = self.run(f"import armybuilder.wsgi\n{code}", command=[sys.executable, "-c"])
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, workers=2, port=0, **environment):
        """Returns at once; `url` waits until the server is up."""
        command = [*self.command, "serve", "--port", str(port), "--workers", str(workers)]
        self.servers.append(Server(command, self.environment(**environment), self.folder))
        return self.servers[-1]


class Server:
    def __init__(self, command, environment, folder=ROOT):
        descriptor, name = tempfile.mkstemp(prefix="armybuilder-log-")
        self._log = Path(name)
        self._url = ""
        self.process = subprocess.Popen(
            command,
            env=environment,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=descriptor,
            start_new_session=True,
        )
        os.close(descriptor)

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def url(self):
        def announced():
            assert self.process.poll() is None, self.log
            return re.search(r"http://127\.0\.0\.1:\d+(?=/?\s)", self.log)

        self._url = self._url or wait_for(announced)[0]
        return self._url

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    @property
    def workers(self):
        return psutil.Process(self.process.pid).children()

    def request(self, method, path, **options):
        with Visitor(self) as visitor:
            return visitor.request(method, path, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=30)

    def kill(self):
        """SIGKILL for the server and its workers together."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self._log.unlink(missing_ok=True)


class Visitor(requests.Session):
    """A browser. Its cookies go to whichever `server` it is pointed at."""

    def __init__(self, server):
        super().__init__()
        self.server, self.trust_env = server, False

    def request(self, method, url, **options):
        return super().request(method, self.server.url + url, timeout=90, **options)

    def submit(self, path, form_at=None, **fields):
        self.get(form_at or path)
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.post(path, data=fields)

    def sign_up(self, name):
        self.submit("/account/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
        assert self.is_signed_in()

    def is_signed_in(self):
        return self.get("/account/data/", allow_redirects=False).status_code == 200


class ApiForce:
    """A stored force, as the API's client holds it."""

    def __init__(self, server, document):
        created = server.post("/api/v1/forces/", json=document)
        assert created.status_code == 201, created.text
        self.document, self.etag = document, created.headers["ETag"]
        self.id, self.token = created.json()["id"], created.json()["edit_token"]
        self.path = f"/api/v1/forces/{self.id}/"

    def rename(self, server, name, etag=None):
        headers = {"Authorization": f"Bearer {self.token}", "If-Match": etag or self.etag}
        reply = server.request(
            "PUT", self.path, json=self.document | {"name": name}, headers=headers
        )
        if reply.status_code == 200:
            self.etag = reply.headers["ETag"]
        return reply

    def name_at(self, server):
        return server.get(self.path).json()["force"]["name"]
