"""Two real servers that set up one site at the same moment, on both databases."""

import pytest

from tests.hosting.sites import ApiForce, Site, Visitor

pytestmark = pytest.mark.server


def test_two_servers_that_start_at_once_are_one_site(
    database, request, tmp_path, example, with_static_files
):
    shared = database == "postgres"
    url = request.getfixturevalue("postgres").create_database() if shared else ""
    homes = [tmp_path / "one"] * 2
    if shared:  # Then they race for the database alone.
        homes = [with_static_files(tmp_path / name) for name in ("one", "two")]
    with Site(homes[0], url) as first, Site(homes[1], url) as second:
        one, two = first.start(workers=1), second.start(workers=1)
        assert one.get("/healthz").json() == two.get("/healthz").json()
        assert len({(home / "secret-key").read_text() for home in homes}) == 1

        force = ApiForce(one, example)
        assert force.rename(two, "From the other").status_code == 200
        assert force.name_at(one) == "From the other"
        visitor = Visitor(one)
        visitor.sign_up("miranda")
        visitor.server = two
        assert visitor.is_signed_in()
        assert [len(server.log.splitlines()) for server in (one, two)] == [1, 1]
