"""Forms that are tapped twice or reloaded, and signing in on the way to somewhere."""

import copy
import html
import re

import pytest
from django.test import Client

from armybuilder.accounts.models import ApiToken, User
from armybuilder.forces import store
from armybuilder.forces.models import EditKey
from tests.web.pages.support import PASSWORD, field, keep, stranger, url, words

pytestmark = pytest.mark.django_db

SIGN_UP = {"username": "Marcus", "password1": PASSWORD, "password2": PASSWORD}
NEW = {"new_password1": "a-new-long-phrase", "new_password2": "a-new-long-phrase"}


def form_of(client, path, **fields):
    return {"csrfmiddlewaretoken": field(client.get(path), "csrfmiddlewaretoken"), **fields}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


@pytest.fixture(params=["first reply kept", "first reply dropped"])
def double_tap(request, browser):
    def tap(path, **fields):
        form = form_of(browser, path, **fields)
        cookies = copy.deepcopy(browser.cookies)
        assert browser.post(path, form).status_code == 302
        if "dropped" in request.param:
            browser.cookies = cookies
        return browser.post(path, form, follow=True)

    return tap


@pytest.fixture
def user():
    return User.objects.create_user("marcus", "marcus@example.org", PASSWORD)


def test_signing_up(browser, double_tap):
    keep(browser)
    page = double_tap(url("signup"), **SIGN_UP)
    assert "Welcome, marcus" in words(page) and "Patrol" in words(page)


def test_signing_in(browser, double_tap, user):
    page = double_tap(url("login"), username="marcus", password=PASSWORD, next=url("account"))
    assert page.redirect_chain == [(url("account"), 302)]


def test_changing_the_password(browser, double_tap, user):
    browser.force_login(user)
    page = double_tap(url("password-change"), old_password=PASSWORD, **NEW)
    assert words(page).count("Your password is changed") == 1


def test_resetting_the_password(browser, double_tap, user, mailoutbox):
    double_tap(url("password-reset"), email=user.email)
    [mail] = mailoutbox
    page = double_tap(browser.get(re.search(r"http://\S+", mail.body)[0]).url, **NEW)
    assert "Your password is set" in words(page)


def test_removing_the_account(browser, double_tap, user):
    browser.force_login(user)
    assert "are removed" in words(double_tap(url("account-remove"), password=PASSWORD))


def test_erasing(browser, double_tap):
    stored = keep(browser)
    store.delete(stored)
    assert "The bin is empty" in words(double_tap(url("erase", stored.pk)))


def test_taking_over(client, double_tap):
    link = field(client.post(url("hand-over", keep(client).pk)), "handover-link")
    assert "Patrol" in words(double_tap(link))


def test_a_reload_shows_the_same_edit_link_and_never_revives_it(client):
    stored = keep(client)
    path = url("links", stored.pk)
    form, links = form_of(client, path), EditKey.objects.filter(is_browser=False)
    first, again = (field(client.post(path, form), "edit-link") for _ in range(2))
    assert first == again and links.count() == 1
    assert field(client.post(path, form_of(client, path)), "edit-link") != first
    client.post(url("revoke", stored.pk))
    assert "has been revoked" in words(client.post(path, form)) and not links.exists()


def test_a_reload_shows_the_same_handover_link_until_it_is_used(client):
    path = url("hand-over", keep(client).pk)
    form = form_of(client, path)
    first, again = (field(client.post(path, form), "handover-link") for _ in range(2))
    assert first == again and stranger().post(first).status_code == 302
    assert "has been used" in words(client.post(path, form))


def test_a_reload_shows_the_same_api_token_and_never_revives_it(client, user):
    client.force_login(user)
    form = form_of(client, url("account"), name="Club bot")
    first, again = (field(client.post(url("account"), form), "new-token") for _ in range(2))
    assert first == again and ApiToken.user_for(first) == user
    client.post(url("revoke-token"), {"token": ApiToken.objects.get().pk})
    assert "has been revoked" in words(client.post(url("account"), form))
    assert not ApiToken.objects.exists()


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]*)">{text}<', page.text)[1])


def test_the_destination_survives_the_way_through_signing_in_and_up(client):
    wanted = url("history", keep(stranger()).pk, page=2)
    login = client.get(link(client.get(wanted), "Sign in"))
    signup = client.get(link(login, "Sign up"))
    assert field(client.get(link(signup, "Sign in")), "next") == wanted
    assert client.post(url("signup"), SIGN_UP | {"next": field(signup, "next")}).url == wanted


def test_the_destination_survives_a_forgotten_password(client, user, mailoutbox):
    login = client.get(url("account-import"), follow=True)
    client.post(link(login, r"Forgot your password\?"), {"email": user.email})
    form = client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url
    assert field(client.post(form, NEW, follow=True), "next") == url("account-import")


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org", "admin:index"])
def test_signing_up_leads_only_to_a_path_here(client, elsewhere):
    assert client.post(url("signup"), SIGN_UP | {"next": elsewhere}).url == url("my-forces")
