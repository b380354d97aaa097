"""Files of any kind, and input that is no roster."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.rosters.importing import read_any
from armybuilder.rosters.reading import unread
from armybuilder.rosters.shelf import read_shelf
from rules.document.decoding import encode_json
from rules.document.errors import UnreadableError
from tests.rosters.support import imported, patrol, rulesets, summary
from tests.support import force_of, shipped

TYPED = "Sam’s Jägers\nGroup 1 (GP)\n• Jäger “Bob” (CO)\n• 3 ×\u00a0Jäger – 18 TV\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings(encoding, newline):
    result = read_any(TYPED.replace("\n", newline).encode(encoding), rulesets)
    assert (result.document["name"], result.unread) == ("Sam’s Jägers", ())
    assert summary(result.document) == ["GP: jager co, 3 jager"]


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(patrol("Ü", **{"x-tool": 1})).encode(),
        json.dumps(patrol("Ü", **{"x-tool": 1}), indent=2, ensure_ascii=False).encode("utf-16"),
        json.dumps({"id": "abc", "force": patrol("Ü", **{"x-tool": 1}), "report": {}}).encode(),
        f"```json\n{json.dumps(patrol('Ü', **{'x-tool': 1}))}\n```\n".encode(),
    ],
    ids=["plain", "utf-16", "api reply", "fenced"],
)
def test_json_is_kept_as_it_is(data):
    result = read_any(data, rulesets, faction="south", limit=5)
    assert (result.document, result.assumed) == (patrol("Ü", **{"x-tool": 1}), ())


def test_arguments_fill_in_json():
    data = json.dumps({"groups": []}).encode()
    assert (
        read_any(data, rulesets, game="blitz-beta", faction="south", limit=5).document["limit"] == 5
    )
    with pytest.raises(UnreadableError, match="limit is missing"):
        read_any(data, rulesets, game="blitz-beta", faction="south")


def test_a_saved_import_reply_keeps_its_unread_lines():
    first = imported("Hunter\n2x Huntr")
    reply = encode_json({"force": first.document, "unread": first.unread})
    assert read_any(reply, rulesets).unread == first.unread


@pytest.mark.parametrize("data", [json.dumps(patrol(catalogue="0ld")), "Catalogue: 0ld\nHunter"])
def test_an_unknown_pin_is_dropped_with_a_warning(data):
    result = read_any(data.encode(), rulesets)
    assert "catalogue" not in result.document
    assert '"0ld" is unknown' in result.warnings[0]


def test_a_known_pin_chooses_the_ruleset():
    asked = []
    read_any(
        b"Game: blitz-beta\nCatalogue: v1\nHunter", lambda g, v: asked.append(v) or shipped(g.id)
    )
    assert asked == ["v1"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n---\n", "empty"),
        (b"Dear Sam,\nsee you on Saturday.\nBest wishes", "not a roster"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"PK\x03\x04\x14\x00 2x Hunter", "archive"),
        (b'{"game": "blitz-beta",', "not valid JSON"),
        (b"{'game': 'blitz-beta'}", "not valid JSON"),
        (b'{"game": "blitz-beta", "limit": NaN}', "not valid JSON"),
        (b'// my list\n{"game": "blitz-beta"}', "not valid JSON"),
        (b"[1, 2]", "a force document"),
        (json.dumps(patrol(models=[{"unit": "huntr"}])).encode(), "north/hunter"),
        (b"x" * (2**20 + 1), "larger than 1 MB"),
        (b"1000x Hunter\n1001x Hunter", "more than 2,000 models"),
        (b"Group (GP)\n" * 201, "more than 200 groups"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_any(data, rulesets)


@pytest.mark.parametrize("arguments", [{"game": "chess"}, {"faction": "west"}, {"limit": 0}])
def test_bad_arguments(arguments):
    with pytest.raises(UnreadableError) as refusal:
        imported("Hunter", **arguments)
    assert refusal.value.problems[0].path == f"/{next(iter(arguments))}"


def test_junk_costs_a_bounded_number_of_searches(monkeypatch):
    searches = []
    monkeypatch.setattr(unread, "nearest", lambda *given, **_: searches.append(given) or [])
    with pytest.raises(UnreadableError, match="More than 500 lines"):
        imported("2x Zorblax\n" * 10_000, game="blitz-beta")
    assert len(searches) == unread.MOST_SEARCHES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\n" * 500_000, "more than 20,000 lines"),
        (("Hunter" + "," * 3000 + "\n") * 50, "too many"),
    ],
    ids=["lines", "words"],
)
def test_endless_text_is_refused(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        imported(text, game="blitz-beta")


PIECES = [
    *(
        "Hunter",
        "Headhunter",
        "Grizzlies",
        "Gear",
        "Light Recon",
        "M.AR",
        "Scope",
        "Anti-Air",
        "MAC",
    ),
    *(
        "Light Grenades",
        "Veteran",
        "Weapon",
        "Group",
        "Support",
        "Primary",
        "Cadre",
        "GP",
        "UA",
        "no",
    ),
    *(
        "CO",
        "w/",
        "on",
        "one",
        "plus",
        "upgraded to",
        "each",
        "typed",
        "price",
        "TV",
        "of",
        "South",
    ),
    *("Game:", "Faction:", "Limit:", "Total:", "Notes:", "Option:", "Upgrades:", "Squad upgrades:"),
    *("0", "1", "2", "x", "2x", "2000", "1.5", "1,000", "9" * 40, "NaN", "1e999", "²", "٣", "-1"),
    *"()[]\"“‹›'\\,:;+#*-=@/.\0\ud800\u202e\u0301",
    *("\n", "\n", "\n", "\n  ", "\r", "‹\\u0000›", "‹\\ud800›", "- **Game:** "),
]
JUNK = st.lists(
    st.tuples(st.sampled_from(PIECES) | st.text(max_size=3), st.sampled_from([" ", " ", ""])),
    max_size=25,
).map(lambda pairs: "".join(piece + gap for piece, gap in pairs))
SEEDED = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@SEEDED
@given(JUNK, st.sampled_from(["", "blitz-beta", "schnell", "silcore", "brutality"]))
def test_any_text_gives_a_readable_force_or_a_refusal(text, game):
    try:
        result = imported(text, game=game)
    except UnreadableError as error:
        assert encode_json(error.problems)
    else:
        assert force_of(json.loads(json.dumps(result.document))).limit >= 1
        assert b"\\u0000" not in encode_json(result).replace(b"\\\\", b"")


@SEEDED
@given(JUNK)
def test_any_text_gives_a_shelf(text):
    shelf = read_shelf(text, shipped("blitz-beta"), "north")
    assert all(1 <= count <= 2000 for count in shelf.owned.values())
    assert encode_json(shelf)


@SEEDED
@given(st.binary(max_size=60))
def test_any_bytes(data):
    with contextlib.suppress(UnreadableError):
        assert force_of(read_any(data, rulesets, game="blitz-beta").document)
