"""A mapped download is not kept in memory as it is read."""

import json
import mmap

import psutil
import pytest

from armybuilder.accounts.models import User
from armybuilder.archives import mapped
from armybuilder.archives.reading import take_in
from tests.support import hunters

MOMENT = "2026-01-01T00:00:00Z"


@pytest.mark.skipif(not psutil.LINUX, reason="MEMORY TEST NOT RUN: it reads Linux's memory maps")
def test_little_of_a_download_is_resident_at_any_time(db, tmp_path, monkeypatch):
    force, path = hunters(**{"x-padding": "x" * 500_000}), tmp_path / "armybuilder.json"
    revisions = [{"number": n, "created": MOMENT, "force": force} for n in range(1, 13)]
    history = {"id": "a" * 20, "created": MOMENT, "updated": MOMENT, "revisions": revisions}
    path.write_text(json.dumps({"account": {}, "forces": [history]}))
    resident, note_read = [], mapped.note_read

    def measure(size):
        resident.extend(one.rss for one in psutil.Process().memory_maps() if one.path == str(path))
        note_read(size)

    monkeypatch.setattr(mapped, "_MOST_BYTES_HELD", 2**19)
    monkeypatch.setattr(mapped, "note_read", measure)
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        done = take_in(User.objects.create_user("miranda"), content)
    assert done["counts"]["revisions"] == 12
    # Once as it is decoded, and again as it is stored.
    assert len(resident) >= 24 and max(resident) < path.stat().st_size * 0.75


def test_a_map_that_was_written_to_keeps_its_changes(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY) as content:
        content[:] = b"new"
        with mapped.releasing(content):
            mapped.note_read(2**30)
        assert content[:] == b"new"
