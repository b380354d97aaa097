import pytest

from armybuilder.accounts.models import ApiToken, User
from armybuilder.forces import access, store
from tests.support import hunters


class Stored:
    def __init__(self, api, document, token=None):
        self.api, self.reply = api, api("POST", "forces/", document, token)
        assert self.reply.status_code == 201
        self.id, self.token = self.reply.json()["id"], self.reply.json()["edit_token"]
        self.path, self.etag = f"forces/{self.id}/", self.reply["ETag"]

    def get(self, token=None, **headers):
        return self.api("GET", self.path, token=token, **headers)

    def put(self, document, etag):
        return self.api("PUT", self.path, document, self.token, If_Match=etag)


def brutality(*models, limit=100):
    groups = [{"primary": {"models": [{"unit": "generic/light-recon", **m} for m in models]}}]
    return {"game": "brutality", "faction": "generic", "limit": limit, "groups": groups}


def test_a_force_is_stored_whole_and_pinned(api):
    document = hunters(3, colour="red", **{"x-tool": {"nul": "\0", "big": 2**70, "half": 0.5}})
    stored = Stored(api, document)
    seen = stored.get().json()
    assert seen["force"] == document | {"catalogue": seen["report"]["catalogue"]}
    assert seen["report"]["legal"] is False
    assert stored.token not in stored.get().text
    assert api.client.get(seen["share_url"]).status_code == 200


def test_put_needs_the_token_and_the_newest_etag(api):
    stored = Stored(api, hunters())
    assert api("PUT", stored.path, hunters(5), If_Match=stored.etag).status_code == 401
    assert api("PUT", stored.path, hunters(5), "wrong", If_Match=stored.etag).status_code == 403
    assert api("PUT", stored.path, hunters(5), stored.token).status_code == 428
    assert stored.put(hunters(limit=0), stored.etag).status_code == 400
    assert stored.put(hunters(5), f"W/{stored.get()['ETag']}").status_code == 200
    assert stored.put(hunters(6), stored.etag).status_code == 412
    assert stored.get().json()["report"]["cost"] == 30


def test_caching(api):
    stored = Stored(api, hunters())
    assert stored.get(If_None_Match=stored.etag).status_code == 304
    assert stored.get(stored.token)["Cache-Control"] == "private, no-store"
    stored.put(hunters(5), stored.etag)
    assert stored.get(If_None_Match=stored.etag).status_code == 200


def test_delete(api):
    stored = Stored(api, hunters())
    assert api("DELETE", stored.path).status_code == 401
    assert api("DELETE", stored.path, token=stored.token, If_Match='"old"').status_code == 412
    assert api("DELETE", stored.path, token=stored.token).status_code == 204
    assert stored.get().status_code == 404


def test_an_api_token_acts_for_its_own_account(api):
    mine, other = (ApiToken.issue(User.objects.create_user(name), "tool") for name in "ab")
    stored = Stored(api, hunters(), mine)
    assert [entry["id"] for entry in api("GET", "forces/", token=mine).json()["results"]] == [
        stored.id
    ]
    assert api("GET", "forces/", token=other).json()["results"] == []
    assert api("POST", "forces/", hunters(), "wrong").status_code == 401
    assert api("DELETE", stored.path, token=other).status_code == 403
    assert api("DELETE", stored.path, token=mine).status_code == 204


def test_a_frozen_force_hides_the_live_one(api):
    stored = Stored(api, hunters())
    frozen = store.freeze(access.find(stored.id))
    stored.put(hunters(5), stored.etag)
    response = api("GET", f"frozen/{frozen.pk}/")
    assert response.json()["report"]["cost"] == 24
    assert stored.id not in response.text


@pytest.mark.parametrize("spelling", ["holo-copy", "Holo-Copy", {"id": "holo-copy"}])
def test_others_see_the_same_force_with_or_without_a_secret(api, spelling):
    stored = Stored(api, brutality({"count": 2}))
    plain = stored.get()
    stored.put(brutality({}, {"upgrades": [spelling]}), stored.etag)
    assert (stored.get().content, stored.get()["ETag"]) == (plain.content, plain["ETag"])
    assert stored.get(stored.token).json()["report"]["cost"] == plain.json()["report"]["cost"] + 1


def test_a_view_that_hid_something_cannot_be_put_back(api):
    secret = Stored(api, brutality({"upgrades": ["holo-copy"]}))
    assert secret.put(secret.get().json()["force"], secret.get()["ETag"]).status_code == 412
    assert secret.put(brutality({}), secret.get(secret.token)["ETag"]).status_code == 200
    assert secret.put(brutality({"count": 2}), secret.get()["ETag"]).status_code == 200


def test_the_mark_is_dropped_only_from_a_view_known_to_hide_nothing(api):
    stored = Stored(api, brutality({}))
    public = stored.get()
    saved = stored.put(public.json()["force"], public["ETag"])
    assert saved.json()["report"]["legal"] and "secrets_withheld" not in saved.json()["force"]
    report = stored.put(public.json()["force"], saved["ETag"]).json()["report"]
    assert [violation["code"] for violation in report["violations"]] == ["secrets-withheld"]


def test_a_secret_never_makes_a_force_look_legal(api):
    report = Stored(api, brutality({"upgrades": ["holo-copy"]}, limit=6)).get().json()["report"]
    (error,) = report["violations"]
    assert (report["legal"], report["cost"]) == (False, 6)
    assert (error["code"], error["path"], error["fixes"]) == ("over-limit", "", [])
