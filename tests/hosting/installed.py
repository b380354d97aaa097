"""`python -m tests.hosting.installed COMMAND...` checks an `armybuilder` that pip has installed."""

import re
import sys
import tempfile
from pathlib import Path

from tests.hosting.sites import ROOT, Site, Visitor


def check(command, folder):
    with Site(folder / "home", command=command) as site:
        site.folder = folder  # Outside the checkout, so that nothing can be imported from there.
        done = site.run("validate", *sorted(ROOT.glob("fixtures/*/example.json")))
        assert done.returncode == 0, done.stdout + done.stderr
        server = site.start()
        links = build_share_and_print(server)
        assert len(server.log.splitlines()) == 1, server.log
    print(f"A force was built, shared and printed, with {len(links)} static files.")


def build_share_and_print(server):
    with Visitor(server) as player:
        builder = player.submit("/example/blitz-beta/", form_at="/")
        share = builder.url.removeprefix(server.url).removesuffix("edit/")
        assert re.fullmatch(r"/f/\w+/", share), (builder.url, server.log)
    links = set(re.findall(r'"(/static/[^"]+)"', builder.text))
    for path in ("/", share, f"{share}print/", "/api/v1/docs/", "/admin/login/"):
        page = server.get(path)
        assert page.status_code == 200, (path, server.log)
        links.update(re.findall(r'"(/static/[^"]+)"', page.text))
    assert any(link.endswith(".css") for link in links)
    for link in links:
        assert "immutable" in server.get(link).headers.get("Cache-Control", ""), link
    pdf = server.get(f"{share}export/pdf/")
    assert pdf.content.startswith(b"%PDF-"), (pdf.status_code, server.log)
    return links


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        check(sys.argv[1:], Path(temporary))
