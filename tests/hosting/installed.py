"""`python -m tests.hosting.installed PROGRAM` checks an `armybuilder` that pip has installed."""

import json
import re
import sys
import tempfile
from pathlib import Path

from tests.hosting.sites import ROOT, ApiForce, Site


def check(program, folder):
    with Site(folder / "home", command=[program]) as site:
        site.folder = folder  # Outside the checkout, so that nothing can be imported from there.
        examples = sorted(ROOT.glob("fixtures/*/example.json"))
        done = site.run("validate", *examples)
        assert done.returncode == 0, done.stdout + done.stderr
        server = site.start()
        force = ApiForce(server, json.loads(examples[0].read_bytes()))
        links = set()
        for path in ("/", f"/f/{force.id}/", "/api/v1/docs/", "/admin/login/"):
            page = server.get(path)
            assert page.status_code == 200, (path, server.log)
            links.update(re.findall(r'"(/static/[^"]+)"', page.text))
        assert any(link.endswith(".css") for link in links)
        for link in links:
            assert "immutable" in server.get(link).headers.get("Cache-Control", ""), link
        pdf = server.get(f"/f/{force.id}/export/pdf/")
        assert pdf.content.startswith(b"%PDF-"), (pdf.status_code, server.log)
    print(f"{program} serves pages, {len(links)} static files and a PDF.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        check(sys.argv[1], Path(temporary))
