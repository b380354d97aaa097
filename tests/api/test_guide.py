import html
import json
import os
import re
import shutil
import subprocess

import pytest


@pytest.mark.server
@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_requests_to_copy_run_in_order(live_server, tmp_path):
    kept = {"PATH": os.environ["PATH"]}

    def run(command):
        shell = ["sh", "-ec", 'curl() { command curl -sS --fail-with-body "$@"; }\n' + command]
        done = subprocess.run(shell, cwd=tmp_path, env=kept, capture_output=True, text=True)
        assert done.returncode == 0, (command, done.stdout, done.stderr)
        return done.stdout

    page = run(f"curl {live_server.url}/api/v1/docs/")
    assert page.rindex("</pre>") < page.index('id="reference"')
    commands = iter(map(html.unescape, re.findall(r"<pre[^>]*>(.*?)</pre>", page, re.DOTALL)))

    def reply():
        return json.loads(run(next(commands)))

    assert reply()["results"][0]["id"] == "blitz-beta"
    assert "north/hunter" in [unit["id"] for unit in reply()["results"]]
    assert reply()["name"] == "Hunter"
    assert reply()["legal"]
    assert "Total: 24 of 50 TV" in run(next(commands))
    assert reply()["unread"] == []
    stored = reply()
    kept |= {"ID": stored["id"], "TOKEN": stored["edit_token"]}
    kept["ETAG"] = re.search(r"(?im)^etag: (.*)$", run(next(commands)))[1]
    assert reply()["id"] == stored["id"]
    frozen = reply()
    assert frozen["id"] != stored["id"]
    assert "Frozen on" in run(f"curl {frozen['share_url']}")
    assert list(commands) == []
