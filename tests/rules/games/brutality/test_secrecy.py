"""Nobody but the owner can tell a Squad with a Holo-Copy from one without."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.checking.secrecy import hides_something, public_view
from rules.document.decoding import encode_json
from tests.rules import invariants
from tests.rules.games.brutality.squads import item, squad
from tests.support import force_of, report_of


def seen(document):
    """Every byte that others are sent."""
    force, report = public_view(force_of(document))
    return encode_json([force.document, report])


def test_the_owner_pays_and_others_see_one_less():
    document = squad("light-recon lar holo-copy")
    assert hides_something(force_of(document))
    assert (report_of(document).cost, public_view(force_of(document))[1].cost) == (11, 10)
    assert b"holo" not in seen(document).lower()


@pytest.mark.parametrize(
    ("secret", "plain"),
    [
        (["light-recon holo-copy"], ["light-recon"]),
        (["light-recon Holo-Copy@lar lar cyberarm"], ["light-recon lar cyberarm"]),
        (["light-recon*2 lar", "light-recon lar holo-copy"], ["light-recon*3 lar"]),
        (["light-recon lar holo-copy", "light-recon lar"], ["light-recon lar"] * 2),
        (["light-recon holo-copy mar"], ["light-recon mar"]),
        (
            ["light-recon cyberarm holo-copy coldsuit ammochain"],
            ["light-recon cyberarm coldsuit ammochain"],
        ),
    ],
)
def test_the_view_is_that_of_a_squad_without_one(secret, plain):
    assert seen(squad(*secret)) == seen(squad(*plain))


def test_every_public_view_has_the_notice():
    report = public_view(force_of(squad("light-recon")))[1]
    assert "neither shown nor counted" in report.notes[0].text


@pytest.mark.parametrize(
    ("document", "codes"),
    [
        (squad("light-recon holo-copy", limit=6), ["over-limit"]),
        (squad("light-operative cyberarm holo-copy", "light-recon holo-copy*2"), ["upgrade-limit"]),
        (squad("light-recon", upgrades=[item("holo-copy")]), ["upgrade-unavailable"]),
        (squad("light-recon holo-copy*2", limit=7), ["over-limit", "upgrade-limit"]),
    ],
)
def test_a_secret_fault_shows_only_its_code(document, codes):
    report = public_view(force_of(document))[1]
    assert not report.legal
    assert [(v.code, v.path, v.fixes) for v in report.violations] == [(c, "", ()) for c in codes]
    for violation in report.violations:
        assert not any(word in violation.message for word in ("Recon", "Operative", *"0123456789"))
    assert b"holo" not in seen(document).lower()


kits = st.lists(st.sampled_from(["lar", "mar", "cyberarm", "scope@lar", "holo-copy"]), max_size=4)


@invariants.seeded(80)
@given(st.lists(kits, min_size=1, max_size=4))
def test_only_the_verdict_can_differ(carried):
    lines = [f"light-recon {' '.join(kit)}" for kit in carried]
    secret = squad(*lines, limit=40)
    plain = squad(*(line.replace("holo-copy", "") for line in lines), limit=40)
    legal = report_of(secret).legal
    assert public_view(force_of(secret))[1].legal == legal
    assert b"holo" not in seen(secret).lower()
    if legal == report_of(plain).legal:
        assert seen(secret) == seen(plain)
