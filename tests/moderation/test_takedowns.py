import pytest
from django.test import Client
from django.urls import get_resolver

from armybuilder.accounts.models import User
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.forces.models import FrozenForce, Revision
from armybuilder.forces.store import keys
from armybuilder.hosting import ratelimits
from armybuilder.moderation.models import PageReport
from tests.support import hunters
from tests.test_access import routes

FORCES, FROZEN = "/admin/forces/storedforce/", "/admin/forces/frozenforce/"
REPORTS, TAKEDOWNS = "/admin/moderation/pagereport/", "/admin/moderation/takedown/"


@pytest.fixture
def force(db, client):
    client.force_login(owner := User.objects.create_user("miranda"))
    return store.create(
        hunters(name="Cheap <b>pills</b>", notes="Visit spam.example"), Editor(owner)
    )


@pytest.fixture
def frozen(force):
    return store.freeze(force)


def act(admin_client, listing, action, *rows, **more):
    fields = {"action": action, "_selected_action": [row.pk for row in rows], **more}
    assert admin_client.post(listing, fields).status_code == 302


def statuses(client, row):
    page, api = ("frozen", "frozen") if isinstance(row, FrozenForce) else ("f", "forces")
    paths = [f"/{page}/{row.pk}/{part}" for part in ("", "print/", "copy/", "export/text/")]
    paths += [f"/api/v1/{api}/{row.pk}/", f"/report/{row.pk}/"]
    return {client.get(path).status_code for path in paths}


def test_the_host_finds_a_page_by_words_owner_or_link(admin_client, force, frozen):
    store.freeze(store.create(hunters(name="Honest"), Editor()))
    for listing, row, path in ((FORCES, force, "f"), (FROZEN, frozen, "frozen")):
        for words in ("PILLS", "spam.example", "miranda", f"https://example.org/{path}/{row.pk}/"):
            found = admin_client.get(listing, {"q": words})
            assert list(found.context["cl"].result_list) == [row]
            assert "<b>pills" not in found.text
        assert "spam.example" in admin_client.get(f"{listing}{row.pk}/change/").text


def test_a_force_taken_down_is_gone_from_caches_too(admin_client, client, force, frozen):
    paths = (f"/f/{force.pk}/", f"/frozen/{frozen.pk}/")
    tags = {path: client.get(path)["ETag"] for path in paths}
    act(admin_client, FORCES, "take_down", force)
    for path, tag in tags.items():
        reply = Client().get(path, headers={"If-None-Match": tag})
        assert (reply.status_code, "pills" in reply.text) == (410, False)
        assert "no-store" in reply["Cache-Control"]
    assert client.post(f"/f/{force.pk}/undelete/").status_code == 410
    assert client.get(f"/f/{force.pk}/edit/").status_code == 410
    assert statuses(client, force) == statuses(client, frozen) == {410}
    assert b"spam.example" in client.get("/account/data/").getvalue()
    act(admin_client, TAKEDOWNS, "put_back", force, frozen)
    assert statuses(client, force) == statuses(client, frozen) == {200}


def test_every_route_of_a_force_taken_down_answers_410(admin_client, client, force, frozen):
    token = keys.issue_token(force, owner=True)
    act(admin_client, FORCES, "take_down", force)
    found = [route for route in routes(get_resolver().url_patterns) if "/F/" in route]
    assert len(found) > 20
    # Its owner and guests can still be rid of it.
    for route in set(found) - {"/f/F/erase/", "/f/F/leave/"}:
        values = {"F": frozen.pk if "frozen" in route else force.pk, "T": "text", "X": token}
        path = "/".join(values.get(step, step) for step in route.split("/"))
        for visitor in (client, Client(headers={"Authorization": f"Bearer {token}"})):
            answers = {visitor.generic(method, path).status_code for method in ("GET", "POST")}
            assert answers - {405} == {410}, route
    assert client.post(f"/f/{force.pk}/erase/").status_code == 302
    assert (Revision.objects.exists(), statuses(client, force)) == (False, {410})


def test_a_frozen_page_taken_down_is_not_frozen_again(admin_client, client, force, frozen):
    act(admin_client, FROZEN, "take_down", frozen)
    assert (statuses(client, force), statuses(client, frozen)) == ({200}, {410})
    assert client.post(f"/f/{force.pk}/history/1/freeze/").status_code == 410
    assert client.post(f"/frozen/{frozen.pk}/withdraw/").status_code == 410


def test_deleting_in_the_admin_erases_and_leaves_410(admin_client, client, force, frozen):
    act(admin_client, FORCES, "delete_selected", force, post="yes")
    assert not Revision.objects.exists()
    assert not FrozenForce.objects.exists()
    assert statuses(client, force) == statuses(client, frozen) == {410}


def test_reports_wait_in_a_queue(admin_client, force, frozen):
    for row, reason in ((force, "Spam"), (force, "Spam"), (frozen, "<i>Rude</i>"), (force, " ")):
        reply = Client().post(f"/report/{row.pk}/", {"reason": reason})
        assert ("Thank you" in reply.text) == (reason != " ")
    spam, rude = admin_client.get(REPORTS).context["cl"].result_list
    act(admin_client, REPORTS, "dismiss", spam)
    act(admin_client, REPORTS, "take_down", rude)
    assert not PageReport.objects.exists()
    assert (statuses(Client(), force), statuses(Client(), frozen)) == ({200}, {410})


def test_a_report_past_the_limit_keeps_its_words(force, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(ratelimits.LIMITS, "report", (ratelimits.Limit(0, 60),))
    reply = Client().post(f"/report/{force.pk}/", {"reason": "My own words"})
    assert (reply.status_code, "My own words" in reply.text) == (429, True)
    assert not PageReport.objects.exists()


def test_an_owner_withdraws_a_frozen_link(admin_client, client, force, frozen):
    path = f"/frozen/{frozen.pk}/withdraw/"
    assert path in client.get(f"/f/{force.pk}/links/").text
    assert "Withdraw this frozen link?" in client.get(path).text
    assert statuses(client, frozen) == {200}
    client.post(path)
    act(admin_client, TAKEDOWNS, "put_back", frozen)
    assert statuses(client, frozen) == {410}
    assert "withdrawn by its owner" in Client().get(f"/frozen/{frozen.pk}/").text
    assert store.freeze(force).pk != frozen.pk


@pytest.mark.parametrize(
    ("document", "warning"),
    [(hunters(), None), (hunters(2), "is not legal"), (hunters(groups=[]), "is empty")],
)
def test_freezing_asks_first_and_warns(client, force, document, warning):
    store.save(force, document, label="Changed")
    page = client.get(f"/f/{force.pk}/history/2/freeze/").text
    assert (f"This list {warning}" in page) if warning else ("anyway" not in page)
    assert not FrozenForce.objects.exists()
