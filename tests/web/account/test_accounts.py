import json
import re

import pytest

from armybuilder.accounts.models import ApiToken, User
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.forces.models import Revision, StoredForce
from tests.web.pages.support import PASSWORD, field, keep, patrol, stranger, url, words

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "a-new-long-phrase", "new_password2": "a-new-long-phrase"}


def sign_up(client, name):
    return client.post(
        url("signup"), {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    )


def signs_in(client, name, password=PASSWORD):
    return client.post(url("login"), {"username": name, "password": password}).status_code == 302


@pytest.fixture
def user(client):
    user = User.objects.create_user("marcus", "marcus@example.org", PASSWORD)
    client.force_login(user)
    return user


def test_signing_up_and_in_adopts_the_browsers_forces(client):
    phone = stranger()
    keep(client, patrol(name="From the desk"))
    keep(phone, patrol(name="From the phone"))
    assert sign_up(client, "Marcus").url == url("my-forces")
    assert signs_in(phone, "marcus")
    said = words(client.get(url("my-forces")))
    assert "From the desk" in said and "From the phone" in said
    client.post(url("logout"))
    assert "no forces yet" in words(client.get(url("my-forces")))


@pytest.mark.parametrize(("name", "variant"), [("Marcus", "mARCUS"), ("Éloïse", "éLOÏSE")])
def test_user_names_ignore_case(name, variant):
    sign_up(stranger(), name)
    assert "already exists" in words(sign_up(stranger(), variant))
    assert signs_in(stranger(), variant)


def test_login_never_leads_to_another_site(user):
    fields = {"username": "marcus", "password": PASSWORD, "next": "https://example.org/"}
    assert stranger().post(url("login"), fields).url == url("my-forces")


def test_guessing_a_password_is_rate_limited(user, settings):
    settings.RATE_LIMITS = True
    guess = {"username": "MARCUS", "password": "wrong"}
    statuses = [stranger().post(url("login"), guess).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]


def test_changing_the_password(client, user):
    client.post(url("password-change"), {"old_password": PASSWORD, **NEW})
    assert client.get(url("account")).status_code == 200
    assert signs_in(stranger(), "marcus", NEW["new_password1"])


def test_a_reset_link_works_once(user, mailoutbox):
    visitor = stranger()
    for address in ("nobody@example.org", "MARCUS@example.org"):
        page = visitor.post(url("password-reset"), {"email": address}, follow=True)
        assert "If an account has that address" in words(page)
    [mail] = mailoutbox
    link = re.search(r"http://\S+", mail.body)[0]
    visitor.post(visitor.get(link).url, NEW)
    assert signs_in(visitor, "marcus", NEW["new_password1"])
    assert "has been used" in words(stranger().get(link))


def test_a_site_with_no_mail_says_so(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    assert "not set up to send email" in words(client.get(url("password-reset")))


def test_changing_the_email_takes_the_password(client, user):
    for password, expected in (("wrong", "marcus@example.org"), (PASSWORD, "new@example.org")):
        client.post(url("account-email"), {"email": "new@example.org", "password": password})
        assert User.objects.get().email == expected


def test_a_token_is_shown_once_and_only_its_user_revokes_it(client, user):
    token = field(client.post(url("account"), {"name": "Club bot"}), "new-token")
    assert token not in client.get(url("account")).text
    other = stranger()
    sign_up(other, "other")
    revocation = {"token": ApiToken.objects.get().pk}
    other.post(url("revoke-token"), revocation)
    assert ApiToken.user_for(token) == user
    client.post(url("revoke-token"), revocation)
    assert ApiToken.user_for(token) is None


def test_the_download_holds_every_revision_and_no_secret_of_the_account(client, user):
    stored = store.create(patrol(), Editor(user))
    for limit in range(101, 125):
        store.save(stored, patrol(limit=limit), label="Set the limit")
    store.delete(store.create(patrol(name="Binned"), Editor(user)))
    keep(stranger(), patrol(name="Theirs"))
    ApiToken.issue(user, "Club bot")
    text = b"".join(client.get(url("account-data")).streaming_content).decode()
    forces = {one["force"]["name"]: one for one in json.loads(text)["forces"]}
    assert set(forces) == {"Patrol", "Binned"}
    assert [one["force"]["limit"] for one in forces["Patrol"]["revisions"]] == list(range(100, 125))
    assert user.password not in text and ApiToken.objects.get().digest not in text


def test_removal_takes_the_password_and_leaves_only_frozen_copies(client, user):
    frozen = store.freeze(store.create(patrol(), Editor(user)))
    assert "not your password" in words(client.post(url("account-remove"), {"password": "no"}))
    client.post(url("account-remove"), {"password": PASSWORD})
    assert not any(model.objects.exists() for model in (User, StoredForce, Revision))
    assert client.get(url("frozen", frozen.pk)).status_code == 200


def test_my_forces_searches_and_pages_with_no_account(client):
    keep(client, patrol(name="Légion Étrangère"))
    for number in range(20):
        keep(client, patrol(name=f"Patrol {number}"))
    assert "Légion" not in words(client.get(url("my-forces")))
    assert "Légion" in words(client.get(url("my-forces", page=2)))
    found = words(client.get(url("my-forces", q="étrangère BLITZ")))
    assert "Légion" in found and "Patrol" not in found


@pytest.mark.parametrize("route", ["account", "account-data", "account-remove", "account-email"])
def test_account_pages_ask_a_visitor_to_sign_in(client, route):
    assert client.get(url(route)).url.startswith(url("login"))
