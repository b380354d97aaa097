import time

import pytest
from django.test import RequestFactory

from armybuilder.hosting import ratelimits
from armybuilder.hosting.ratelimits import RateLimitedError, client_address, throttle

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def limits_on(settings):
    settings.RATE_LIMITS = True


def request_from(address="192.0.2.1", **more):
    return RequestFactory().post("/", REMOTE_ADDR=address, **more)


def allowed(times, action, subject="", address="192.0.2.1"):
    count = 0
    for _ in range(times):
        try:
            throttle(request_from(address), action, subject)
            count += 1
        except RateLimitedError as error:
            assert 0 < error.retry_after <= 3600
    return count


@pytest.mark.parametrize(("action", "each"), [("login", 3), ("signup", 3), ("reset", 1)])
def test_a_hall_of_100_players_can_use_their_accounts(action, each):
    assert sum(allowed(each, action, f"player{number}") for number in range(100)) == 100 * each


@pytest.mark.parametrize(("action", "most"), [("create", 600), ("pdf", 400), ("complete", 500)])
def test_an_address_has_a_halls_allowance_and_no_more(action, most):
    assert allowed(most + 2, action) == most
    assert allowed(1, action, address="192.0.2.2") == 1


def test_guessing_is_slowed_without_locking_out_the_owner_or_the_hall():
    assert allowed(600, "login", "miranda") == 10
    assert allowed(1, "login", " ＭIRANDA ") == 0
    assert allowed(1, "login", "miranda", "192.0.2.2") == 1
    assert allowed(1, "login", "neighbour") == 1


def test_guessing_from_many_addresses_is_slowed():
    assert sum(allowed(1, "login", "miranda", f"192.0.2.{last}") for last in range(120)) == 100


def test_a_window_ends_when_retry_after_says(monkeypatch):
    allowed(10, "login", "miranda")
    with pytest.raises(RateLimitedError) as refused:
        throttle(request_from(), "login", "miranda")
    later = time.time() + refused.value.retry_after
    monkeypatch.setattr(ratelimits.time, "time", lambda: later)
    assert allowed(11, "login", "miranda") == 10


def test_limits_can_be_turned_off(settings):
    settings.RATE_LIMITS = False
    assert allowed(11, "login", "miranda") == 11


def test_the_admins_login_is_limited_but_good_logins_are_not(client, admin_user):
    def status(password):
        form = {"username": admin_user.username, "password": password}
        return client.post("/admin/login/", form).status_code

    assert [status("password") for _ in range(12)] == [302] * 12
    assert [status("guess") for _ in range(11)] == [200] * 10 + [429]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "198.51.100.7", "192.0.2.1"),
        (1, "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "203.0.113.9, 198.51.100.7,192.0.2.8", "198.51.100.7"),
        (2, "198.51.100.7", "192.0.2.1"),
        (1, "", "192.0.2.1"),
        (1, "198.51.100.7:5123", "198.51.100.7"),
        (1, "::ffff:198.51.100.7", "198.51.100.7"),
        (1, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        (1, "[2001:db8:1:2::9]:5123", "2001:db8:1:2::/64"),
        (1, "nonsense", "unknown"),
    ],
)
def test_the_clients_address(settings, proxies, forwarded, expected):
    settings.HTTPS_PROXIES = proxies
    assert client_address(request_from(HTTP_X_FORWARDED_FOR=forwarded)) == expected


def test_only_long_imports_are_limited(client):
    assert allowed(60, "import", address="127.0.0.1") == 60
    for text, status in (("4x Hunter", 200), ("4x Hunter" + "\n" * ratelimits.LONG_ROSTER, 429)):
        assert client.post("/api/v1/import/", text, "text/plain").status_code == status
        assert client.post("/import/", {"text": text}).status_code == status
