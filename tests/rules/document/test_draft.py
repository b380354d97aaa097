import copy

import jsonpatch
import pytest

from rules.document.draft import ForceDraft
from tests.support import hunters

LINE = "/groups/0/primary/models/1"
SUPPORT = "/groups/0/support"
HUNTER = {"unit": "north/hunter"}


@pytest.mark.parametrize("nothing", [None, "", [], {}, {"models": None}])
def test_adding_to_a_squad_that_was_left_out(nothing):
    document = hunters()
    document["groups"][0]["support"] = nothing
    draft = ForceDraft(document)
    assert draft.add_models(SUPPORT, "north/hunter") == f"{SUPPORT}/models/0"
    assert draft.get(SUPPORT) == {"models": [HUNTER]}
    assert jsonpatch.apply_patch(document, draft.patch) == draft.document


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (lambda d: d.drop_models(LINE, 2), [HUNTER]),
        (lambda d: d.drop_models(LINE, 3), []),
        (lambda d: d.move_models(LINE, SUPPORT), [HUNTER | {"count": 2}]),
        (
            lambda d: d.change_models(LINE, rank="xo"),
            [HUNTER | {"count": 2}, HUNTER | {"rank": "xo"}],
        ),
        (
            lambda d: d.add_upgrade(d.single_out(LINE, 2), "anti-air", "LAC"),
            [HUNTER, HUNTER | {"count": 2, "upgrades": [{"id": "anti-air", "on": "LAC"}]}],
        ),
    ],
)
def test_an_edit_and_its_patch_agree_and_leave_the_original(edit, lines):
    document = hunters()
    document["groups"].append({"name": "Untouched"})
    original, draft = copy.deepcopy(document), ForceDraft(document)
    edit(draft)
    assert draft.get("/groups/0/primary/models")[1:] == lines
    assert jsonpatch.apply_patch(document, copy.deepcopy(draft.patch)) == draft.document
    assert document == original
    assert draft.document["groups"][1] is document["groups"][1]
