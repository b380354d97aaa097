"""Every route, tried by everyone. A new route fails here until the table says who may use it."""

import re

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import URLResolver, get_resolver

from armybuilder import tokens
from armybuilder.accounts.models import ApiToken, User
from armybuilder.catalogue.models import Unit
from armybuilder.forces import access, store
from armybuilder.forces.models import EditKey, FrozenForce, Revision, StoredForce
from tests.support import hunters

# A stranger has at most the share link; a link holder has opened the private edit link.
ANYONE = ROLES = ("stranger", "other player", "link holder", "owner", "admin")
EDITORS = ("link holder", "owner")
ACCOUNTS = ("other player", "owner", "admin")

PAGES = {
    ANYONE: """
        / /new/ /example/G/ /import/ /healthz /f/F/ /f/F/copy/ /f/F/print/ /f/F/export/T/
        /frozen/F/ /frozen/F/copy/ /frozen/F/print/ /frozen/F/export/T/
        /games/G/units/ /games/G/units/U/ /games/G/rulings/ /games/G/versions/ /games/G/design/
        /games/G/glossary/ /games/G/shelf/ /account/forces/ /account/forces/bin/ /account/signup/
        /account/login/ /account/logout/ /account/reset/ /account/reset/X/X/
    """,
    EDITORS: """
        /f/F/edit/ /f/F/finish/ /f/F/links/ /f/F/links/revoke/ /f/F/delete/ /f/F/undelete/
        /f/F/erase/ /f/F/update/ /f/F/history/ /f/F/history/1/ /f/F/history/1/restore/
        /f/F/history/1/freeze/
    """,
    ACCOUNTS: """
        /account/ /account/password/ /account/email/ /account/tokens/revoke/ /account/data/
        /account/remove/
    """,
}
PAGE_TABLE = {route: roles for roles, routes in PAGES.items() for route in routes.split()}
EDIT_LINK = "/f/F/key/X/"
API_TABLE = {
    ("GET", "/api/v1/forces/"): ACCOUNTS,
    ("GET", "/api/v1/forces/F/"): ANYONE,
    ("PUT", "/api/v1/forces/F/"): EDITORS,
    ("DELETE", "/api/v1/forces/F/"): EDITORS,
    ("GET", "/api/v1/frozen/F/"): ANYONE,
    **{
        ("POST", f"/api/v1/{route}/"): ANYONE
        for route in ("validate", "export", "import", "complete")
    },
    **{
        ("GET", f"/api/v1/{route}"): ANYONE
        for route in ("", "docs/", "schema/", "games/", "games/G/")
    },
    **{
        ("GET", f"/api/v1/games/G/{part}/"): ANYONE
        for part in "factions units upgrades uas weapons traits rulings versions changes".split()  # noqa: SIM905
    },
}
_LETTERS = {"force_id": "F", "frozen_id": "F", "game": "G", "game_id": "G", "to": "T"}
_LETTERS |= {"unit_id": "U", "number": "1"}


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield re.sub(r"<(?:\w+:)?(\w+)>", lambda found: _LETTERS.get(found[1], "X"), route)


class Site:
    def __init__(self, role):
        users = {name: User.objects.create_user(name) for name in ("owner", "other player")}
        users["admin"] = User.objects.create_superuser("admin")
        self.force = store.create(hunters(), access.Editor(users["owner"]))
        self.frozen = store.freeze(self.force)
        self.edit_token = access.issue_token(self.force)
        self.client, self.bearer = Client(), {}
        if role in users:
            self.client.force_login(users[role])
            self.bearer = {"Authorization": f"Bearer {ApiToken.issue(users[role], 'tool')}"}
        elif role == "link holder":
            self.client.get(f"/f/{self.force.pk}/key/{self.edit_token}/")
            self.bearer = {"Authorization": f"Bearer {self.edit_token}"}

    def url(self, route):
        values = {"G": "blitz-beta", "T": "text", "U": "north/hunter", "X": "x"}
        values["F"] = self.frozen.pk if "frozen" in route else self.force.pk
        return "/".join(values.get(step, step) for step in route.split("/"))

    def state(self):
        rows = [list(model.objects.values()) for model in (Revision, EditKey, FrozenForce)]
        return [list(StoredForce.objects.values()), *rows]

    def expect(self, allowed, send):
        before, response = self.state(), send()
        assert response.status_code < 500
        refused = response.status_code in (401, 403) or "/login/" in response.get("Location", "")
        assert refused != allowed
        assert allowed or self.state() == before
        shown = response.getvalue().decode() + str(response.headers)
        assert self.edit_token not in shown
        assert tokens.digest(self.edit_token) not in shown


@pytest.fixture
def site(db, role):
    return Site(role)


every_role = pytest.mark.parametrize("role", ROLES)


def test_the_table_has_every_route():
    found = {route for route in routes(get_resolver().url_patterns) if "/admin/" not in route}
    assert found == {*PAGE_TABLE, EDIT_LINK, *(route for _, route in API_TABLE)}


@every_role
@pytest.mark.parametrize("route", PAGE_TABLE)
def test_pages(site, role, route):
    url, allowed = site.url(route), role in PAGE_TABLE[route]
    if site.client.get(url).status_code != 405:
        site.expect(allowed, lambda: site.client.get(url))
    if Client().post(url).status_code != 405:
        site.expect(allowed, lambda: site.client.post(url, {"base": "1"}))


@every_role
@pytest.mark.parametrize(("method", "route"), API_TABLE)
def test_api(site, role, method, route):
    send = getattr(site.client, method.lower())
    body = {} if method == "GET" else {"data": hunters(), "content_type": "application/json"}
    headers = site.bearer | {"If-Match": "*"}
    site.expect(
        role in API_TABLE[method, route], lambda: send(site.url(route), headers=headers, **body)
    )


@every_role
def test_the_admin_is_for_admins(site, role):
    pages = ["/admin/", f"/admin/catalogue/unit/{Unit.objects.first().pk}/change/"]
    pages += [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]
    for url in pages:
        site.expect(role == "admin", lambda url=url: site.client.get(url))


@pytest.mark.parametrize("role", ROLES[:-1])
def test_no_admin_route_answers_anyone_else(site):
    for route in routes(get_resolver().url_patterns):
        # Those left out lead to the sign-in page or are patterns, not paths.
        if route.startswith("/admin/") and not re.search(r"login|logout|[(^]", route):
            url = site.url(route).replace("/x/", "/1/")
            site.expect(False, lambda url=url: site.client.post(url))


@pytest.mark.parametrize("role", ["stranger"])
def test_a_guessed_edit_link_admits_nobody(site):
    assert site.client.get(site.url(EDIT_LINK)).status_code in (403, 404)
    site.expect(False, lambda: site.client.get(site.url("/f/F/edit/")))


@pytest.mark.parametrize("role", ["owner"])
def test_cookies_alone_change_nothing(site):
    """Another site can make a browser send its cookies, but not the CSRF token."""
    site.client.handler.enforce_csrf_checks = True
    before = site.state()
    for route in PAGE_TABLE:
        assert site.client.post(site.url(route)).status_code in (403, 405), route
    assert site.client.delete(site.url("/api/v1/forces/F/")).status_code == 401
    assert site.state() == before
