import pytest

from armybuilder.slow_views import is_slow


@pytest.mark.parametrize(
    ("page", "slow"), [("preview/", True), ("roll-back/abc/", True), ("discard/", False)]
)
def test_pages_that_recheck_stored_forces_are_slow(rf, page, slow):
    assert is_slow(rf.get(f"/admin/catalogue/head/blitz-beta/{page}")) is slow
