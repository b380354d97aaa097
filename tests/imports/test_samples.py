"""Small lists in the layouts that people use, against what each one means."""

import json
from pathlib import Path

import pytest

from armybuilder.rosters.importing import read_any
from rules.document.errors import UnreadableError
from tests.rosters.support import rulesets
from tests.support import force_of, verdict_of

HERE = Path(__file__).parent
SAMPLES = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_sample(sample):
    data = (HERE / sample["file"]).read_bytes()
    if "refusal_names" in sample:
        with pytest.raises(UnreadableError, match=sample["refusal_names"]):
            read_any(data, rulesets)
        return
    result = read_any(data, rulesets, limit=100)
    if sample.get("may_be_unread"):
        lines = data.decode().splitlines()
        for unread in result.unread:
            lines[unread.line - 1] = unread.rewrites[0]
        result = read_any("\n".join(lines).encode(), rulesets, limit=100)
    assert result.unread == ()
    assert verdict_of(result.document) == (sample["cost"], set(sample["errors"]))
    assert sum(line.count for line in force_of(result.document).lines()) == sample["models"]
    groups = result.document["groups"]
    squads = [{r: g[r]["ua"] for r in ("primary", "support") if r in g} for g in groups]
    assert squads == [{role: text[:2] for role, text in g.items()} for g in sample["groups"]]
    assert not any("all of it is here" in warning for warning in result.warnings)
