"""Every route, tried by everyone. A new route fails here until the table says who may use it."""

import re
from contextlib import contextmanager
from copy import deepcopy
from functools import partial

import pytest
from django.contrib import admin
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from armybuilder import tokens
from armybuilder.accounts.models import ApiToken, User
from armybuilder.catalogue.models import Unit
from armybuilder.events import entries, judging, organising, terms
from armybuilder.events.models import Entry, Event, Key
from armybuilder.forces import access, store
from armybuilder.forces.checking import check_document
from armybuilder.forces.models import EditKey, FrozenForce, Handover, Revision, StoredForce
from armybuilder.forces.store.keys import issue_token
from armybuilder.play import games, snapshots
from armybuilder.play.models import PlayedGame, Seat
from tests.support import hunters

# A stranger has at most the share link. A guest has opened an edit link, and a signed-in guest
# has an account too. The maker has no account, and holds the token that the API gave on creation.
ANYONE = ROLES = ("stranger", "other player", "guest", "signed-in guest", "maker", "owner", "admin")
OWNERS = ("maker", "owner")
EDITORS = ("guest", "signed-in guest", *OWNERS)
ACCOUNTS = ("other player", "signed-in guest", "owner", "admin")

PAGES = {
    ANYONE: """
        / /new/ /example/G/ /import/ /healthz /f/F/ /f/F/copy/ /f/F/print/ /f/F/export/T/
        /frozen/F/ /frozen/F/copy/ /frozen/F/print/ /frozen/F/export/T/
        /games/G/units/ /games/G/units/U/ /games/G/rulings/ /games/G/versions/ /games/G/design/
        /games/G/glossary/ /games/G/shelf/ /account/forces/ /account/forces/bin/ /account/signup/
        /account/login/ /account/logout/ /account/reset/ /account/reset/X/X/ /move/ /report/X/
        /f/F/play/ /frozen/F/play/ /f/F/games/ /play/ /play/P/watch/ /play/P/watch/log/
        /play/P/opponents/X/ /offline/ /service-worker.js /manifest.webmanifest
        /games/G/odds/ /games/G/compare/ /f/F/compare/ /frozen/F/compare/
        /events/ /events/new/ /e/E/ /e/E/build/ /e/E/hand-in/ /entry/N/ /entry/N/1/ /entry/N/1/play/
    """,
    EDITORS: """
        /f/F/edit/ /f/F/auto-fill/ /f/F/finish/
        /f/F/links/ /f/F/leave/ /f/F/delete/ /f/F/undelete/
        /f/F/update/ /f/F/history/ /f/F/history/1/ /f/F/history/1/restore/
        /f/F/history/1/freeze/ /f/F/hand-in/
    """,
    OWNERS: "/f/F/links/revoke/ /f/F/erase/ /f/F/hand-over/ /frozen/F/withdraw/",
    # The owner's account began the game. Being able to edit its force gives no seat at it.
    ("owner",): """
        /play/P/ /play/P/log/ /play/P/links/ /play/P/delete/ /play/P/opponents/ /play/P/odds/
        /e/E/desk/ /e/E/desk/add/ /e/E/desk/add-many/ /e/E/export/T/ /e/E/settings/ /e/E/delete/
        /e/E/link/ /entry/N/manage/
    """,
    # The owner's account made the event too, and the other player has entered it.
    ("owner", "other player"): "/entry/N/replace/ /entry/N/link/",
    ("other player",): "/entry/N/withdraw/",
    ACCOUNTS: """
        /account/ /account/password/ /account/email/ /account/tokens/revoke/ /account/data/
        /account/remove/ /account/import/
    """,
}
PAGE_TABLE = {route: roles for roles, routes in PAGES.items() for route in routes.split()}
EDIT_LINK, HANDOVER_LINK, GAME_LINK = LINKS = "/f/F/key/X/", "/take/X/", "/play/P/join/"
EVENT_LINKS = "/e/E/key/X/", "/entry/N/key/X/"
API_TABLE = {
    ("POST", "/api/v1/events/"): ("stranger", *ACCOUNTS),
    ("GET", "/api/v1/events/E/"): ANYONE,
    ("PATCH", "/api/v1/events/E/"): ("owner",),
    ("DELETE", "/api/v1/events/E/"): ("owner",),
    ("POST", "/api/v1/events/E/token/"): ("owner",),
    ("GET", "/api/v1/events/E/export/"): ("owner",),
    ("POST", "/api/v1/events/E/entries/"): ANYONE,
    ("PATCH", "/api/v1/events/E/entries/N/"): ("owner",),
    **{
        (method, "/api/v1/events/E/entries/N/"): ("owner", "other player")
        for method in ("GET", "PUT", "DELETE")
    },
    ("GET", "/api/v1/forces/"): ACCOUNTS,
    ("GET", "/api/v1/forces/F/"): ANYONE,
    ("PUT", "/api/v1/forces/F/"): EDITORS,
    ("DELETE", "/api/v1/forces/F/"): EDITORS,
    ("POST", "/api/v1/forces/F/freeze/"): EDITORS,
    ("GET", "/api/v1/frozen/F/"): ANYONE,
    **{
        ("POST", f"/api/v1/{route}/"): ANYONE
        for route in ("validate", "export", "import", "complete", "odds")
    },
    **{
        ("GET", f"/api/v1/{route}"): ANYONE
        for route in ("", "docs/", "schema/", "games/", "games/G/", "games/G/units/U/")
    },
    **{
        ("GET", f"/api/v1/games/G/{part}/"): ANYONE
        for part in "factions units upgrades uas weapons traits rulings versions changes".split()  # noqa: SIM905
    },
}
# A refused request changes none of these.
GUARDED = (
    StoredForce,
    Revision,
    EditKey,
    FrozenForce,
    Handover,
    PlayedGame,
    Seat,
    Event,
    Entry,
    Key,
)
_LETTERS = {"force_id": "F", "frozen_id": "F", "game": "G", "game_id": "G", "to": "T"}
_LETTERS |= {"unit_id": "U", "number": "1", "played_id": "P", "event_id": "E", "entry_id": "N"}


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield re.sub(r"<(?:\w+:)?(\w+)>", lambda found: _LETTERS.get(found[1], "X"), route)


class Site:
    def __init__(self, role):
        users = {name: User.objects.create_user(name) for name in ACCOUNTS[:-1]}
        users["admin"] = User.objects.create_superuser("admin")
        self.force = store.create(
            hunters(), access.Editor(None if role == "maker" else users["owner"])
        )
        self.frozen = store.freeze(self.force)
        snapshot = snapshots.take(check_document(hunters()), snapshots.Source("/"))
        self.game = games.start(snapshot, access.Editor(users["owner"]))
        given = terms.read({"name": "Open", "game": "blitz-beta", "limit": 100})
        self.event = organising.create(given, access.Editor(users["owner"]))
        sent = entries.Submission("Ann", judging.accept_all(self.event, [hunters()]))
        self.entry = entries.hand_in(self.event, sent, access.Editor(users["other player"]))
        self.edit_token = issue_token(self.force, owner=role == "maker")
        self.client, self.bearer = Client(), {}
        if role in users:
            self.client.force_login(users[role])
            self.bearer = {"Authorization": f"Bearer {ApiToken.issue(users[role], 'tool')}"}
        if role in ("guest", "signed-in guest", "maker"):
            self.client.get(f"/f/{self.force.pk}/key/{self.edit_token}/")
            self.bearer = self.bearer or {"Authorization": f"Bearer {self.edit_token}"}

    def url(self, route):
        values = {"G": "blitz-beta", "T": "text", "U": "north/hunter", "X": "x", "P": self.game.pk}
        values |= {"E": self.event.pk, "N": self.entry.pk}
        values["F"] = self.frozen.pk if "frozen" in route else self.force.pk
        return "/".join(values.get(step, step) for step in route.split("/"))

    def state(self):
        with connection.cursor() as cursor:
            rows = []
            for model in GUARDED:
                cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                rows.append(cursor.fetchall())
        return rows

    @contextmanager
    def trying(self, request):
        """Undoes all that is done within, so that each request meets the same site."""
        cookies = deepcopy(self.client.cookies)
        with transaction.atomic():
            try:
                yield
            except Exception as error:
                error.add_note(f"The request: {request}")
                raise
            transaction.set_rollback(True)
        self.client.cookies = cookies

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
    assert found == {*PAGE_TABLE, *LINKS, *EVENT_LINKS, *(route for _, route in API_TABLE)}


@every_role
def test_pages(site, role):
    for route, roles in PAGE_TABLE.items():
        url, allowed = site.url(route), role in roles
        with site.trying(route):
            if site.client.get(url).status_code != 405:
                site.expect(allowed, partial(site.client.get, url))
            if Client().post(url).status_code != 405:
                site.expect(allowed, partial(site.client.post, url, {"base": "1"}))


@every_role
def test_api(site, role):
    for (method, route), roles in API_TABLE.items():
        send = getattr(site.client, method.lower())
        body = {} if method == "GET" else {"data": hunters(), "content_type": "application/json"}
        headers = site.bearer | {"If-Match": "*"}
        with site.trying(f"{method} {route}"):
            site.expect(role in roles, partial(send, site.url(route), headers=headers, **body))


@every_role
def test_every_route_of_a_binned_force_tells_its_editors_and_nobody_else(site, role):
    store.delete(site.force)
    for route in PAGE_TABLE:
        if route.startswith("/f/") and not re.search("delete|erase|leave", route):
            reply = site.client.get(site.url(route))
            reply = site.client.post(site.url(route)) if reply.status_code == 405 else reply
            assert reply.status_code == 404, route
            assert ("is in the bin" in reply.text) == (role in EDITORS), route
    reply = site.client.get(site.url("/api/v1/forces/F/"), headers=site.bearer)
    assert (reply.status_code, "in the bin" in reply.text) == (404, role in EDITORS)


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
def test_a_guessed_link_admits_nobody(site):
    assert site.client.get(site.url(EDIT_LINK)).status_code in (403, 404)
    site.expect(False, lambda: site.client.post(site.url(HANDOVER_LINK)))
    site.expect(False, lambda: site.client.post(site.url(GAME_LINK), {"key": "0" * 48}))
    for link in EVENT_LINKS:
        site.expect(False, lambda link=link: site.client.get(site.url(link)))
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
