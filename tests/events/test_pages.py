import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.events.models import Entry, Event
from armybuilder.forces import store
from armybuilder.forces.models import StoredForce
from tests.catalogue.support import edit, publish
from tests.events.support import FUTURE, PAST, Desk, opened, southern, value_of
from tests.support import hunters
from tests.web.pages.support import keep
from tests.web.pages.test_secrets import squad

pytestmark = pytest.mark.django_db

TERMS = {"name": "Open", "game": "blitz-beta", "limit": "100", "time_zone": "America/Toronto"}
ROSTER = "Faction: North\nGroup 1 (GP)\nHunter (CO)\n3x Hunter"


def upload(name, document):
    return SimpleUploadedFile(name, json.dumps(document).encode("utf-16"))


def hand_in(client, desk, player="Ann", **fields):
    fields = {name.replace("_", "-"): value for name, value in fields.items()}
    return client.post(f"{desk.page}hand-in/", {"player": player, **fields}, follow=True)


def test_making_an_event_shows_its_private_link_once(client):
    form = TERMS | {"deadline": "2999-07-01T18:00"}
    form["csrfmiddlewaretoken"] = value_of(client.get("/events/new/"), "csrfmiddlewaretoken")
    client.post("/events/new/", form)
    desk = client.post("/events/new/", form, follow=True)
    event, link = Event.objects.get(), value_of(desk, "private")
    assert event.deadline.isoformat() == "2999-07-01T22:00:00+00:00"
    assert "18:00 (America/Toronto)" in desk.text
    assert link not in client.get(f"/e/{event.pk}/desk/").text
    assert "Open the desk" in client.get("/events/").text

    deputy = opened(link)
    new = value_of(client.post(f"/e/{event.pk}/link/", follow=True), "private")
    assert deputy.get(f"/e/{event.pk}/desk/").status_code == deputy.get(link).status_code == 403
    # Nobody who is given the link can shut out the maker.
    opened(new).post(f"/e/{event.pk}/link/")
    assert client.get(f"/e/{event.pk}/desk/").status_code == 200


@pytest.mark.parametrize(
    ("deadline", "cause"),
    [
        ("2030-03-10T02:30", "clocks change"),
        ("2030-11-03T01:30", "clocks change"),
        ("soon", "such as"),
    ],
)
def test_a_deadline_that_is_no_one_instant_is_refused(client, deadline, cause):
    reply = client.post("/events/new/", TERMS | {"deadline": deadline, "notes": "Bring dice"})
    assert (reply.status_code, cause in reply.text, "Bring dice" in reply.text) == (400, True, True)


def test_each_way_of_handing_in_gives_a_copy_that_nothing_changes(api, client):
    desk, stored = Desk(api), keep(client, hunters(limit=10))
    frozen = store.freeze(stored)
    export = client.get(f"/f/{stored.pk}/export/text/").text
    for player, fields in enumerate(
        [
            {"force_1": stored.pk},
            {"text_1": f"Mine: http://testserver/f/{stored.pk}/"},
            {"text_1": f"/frozen/{frozen.pk}/"},
            {"text_1": ROSTER},
            {"text_1": export},
            {"file_1": upload("list.json", hunters())},
        ]
    ):
        assert "The entry is handed in" in hand_in(client, desk, str(player), **fields).text
    before = desk.entries(desk.token)
    assert [(one["legal"], one["reports"][0]["cost"]) for one in before] == [(True, 24)] * 6
    store.save(stored, hunters(6), label="Grown")
    client.post(f"/f/{stored.pk}/delete/")
    client.post(f"/f/{stored.pk}/erase/")
    assert not StoredForce.objects.exists()
    assert desk.entries(desk.token) == before


def test_what_cannot_be_taken_says_why_and_keeps_what_was_typed(api, client):
    desk, theirs = Desk(api), keep(Client(), hunters())
    for fields, cause in [
        ({}, "Choose a force"),
        ({"force_1": theirs.pk}, "no longer among yours"),
        ({"text_1": f"https://elsewhere.example/f/{theirs.pk}/"}, "another site"),
        ({"text_1": f"{ROSTER}\n1x Zzzyx"}, "Line 5"),
        ({"text_1": "\0"}, "Nothing was handed in"),
        ({"text_1": json.dumps(squad(False))}, "and the event is"),
        ({"file_1": SimpleUploadedFile("list.pdf", b"%PDF-1.7")}, "This is a PDF"),
    ]:
        reply = hand_in(client, desk, **fields)
        assert (reply.status_code, cause in reply.text) == (400, True), cause
    desk.change(deadline=PAST)
    late = hand_in(client, desk, file_1=upload("list.json", hunters(name="Late")))
    assert (late.status_code, "Entries closed" in late.text, "Late" in late.text) == (
        409,
        True,
        True,
    )
    assert not Entry.objects.exists()


def test_an_illegal_list_is_handed_in_only_knowingly(api, client):
    desk, stored = Desk(api, limit=20), keep(client, hunters())
    asked = hand_in(client, desk, force_1=stored.pk)
    assert "Hand it in anyway" in asked.text
    store.save(stored, hunters(5), label="Grown meanwhile")
    asked = hand_in(client, desk, force_1=stored.pk, seen=value_of(asked, "seen"))
    assert not Entry.objects.exists()
    done = hand_in(client, desk, force_1=stored.pk, seen=value_of(asked, "seen"))
    assert "Not legal" in done.text

    assert hand_in(Client(), desk, "ANN", text_1=json.dumps(hunters(3)), seen="").status_code == 200
    phone = opened(value_of(done, "private"))
    phone.post(f"/entry/{Entry.objects.get().pk}/withdraw/")
    assert not Entry.objects.exists()


def test_a_link_gives_secrets_only_to_someone_who_may_edit_the_force(api, client):
    desk, stored = Desk(api, game="brutality"), keep(client, squad(secret=True))
    for link in (f"/f/{stored.pk}/", f"/frozen/{store.freeze(stored).pk}/"):
        refused = hand_in(desk.browser(), desk, text_1=link)
        assert (refused.status_code, "public version" in refused.text) == (400, True)
        assert "Holo-Copy" in hand_in(client, desk, text_1=link).text

        assert "holo-copy" not in Client().post("/api/v1/import/", link, "text/plain").text
        stranger = Client()
        stranger.post(
            "/import/",
            {"text": link, "seen": value_of(stranger.post("/import/", {"text": link}), "seen")},
        )
        assert "holo-copy" not in StoredForce.objects.latest("created").body
        assert client.post("/import/", {"text": link}).status_code == 302
        assert "holo-copy" in StoredForce.objects.latest("created").body


def test_a_list_built_for_the_event_is_followed_in_the_builder(api, client):
    desk = Desk(api, limit=75, lists=2)
    edit(cost=7)
    publish()
    builder = client.post(f"{desk.page}build/", {"faction": "north"})["Location"]
    stored = StoredForce.objects.get()
    assert (stored.document["limit"], stored.document["catalogue"]) == (75, desk.made["catalogue"])
    assert "not handed in" in client.get(builder).text
    store.save(stored, hunters(limit=75), label="Built")
    form = client.get(f"/f/{stored.pk}/hand-in/", {"link": desk.made["url"]}, follow=True)
    assert f'"{stored.pk}" selected' in form.text
    hand_in(client, desk, text_1=ROSTER, force_2=stored.pk)
    assert "Handed in, as it is" in client.get(builder).text

    store.save(stored, hunters(5, limit=75), label="Grown")
    assert "has moved on" in client.get(builder).text
    replace = f"/entry/{Entry.objects.get().pk}/replace/"
    first, second = client.get(replace, {"force": stored.pk}).text.split("List 2")
    assert ('"keep-1" selected' in first, f'"{stored.pk}" selected' in second) == (True, True)
    client.post(replace, {"player": "Ann", "force-1": "keep-1", "force-2": stored.pk})
    assert "Handed in, as it is" in client.get(builder).text
    assert [one["cost"] for one in desk.entries(desk.token)[0]["reports"]] == [24, 30]
    assert "has been replaced" in client.get(replace.removesuffix("replace/"), {"v": 1}).text


def test_changing_the_terms_first_shows_whose_verdict_would_change(api):
    desk = Desk(api, deadline="2999-01-01T12:00:30+02:00")
    desk.enter("Ann"), desk.enter("Bo", hunters(6))
    browser, page = desk.browser(), f"{desk.page}settings/"
    form = {"limit": "30", "deadline": "2999-01-01T12:00", "time_zone": "+02:00"}
    preview = browser.post(page, form)
    assert ("<b>Bo</b> becomes" in preview.text, "Ann" in preview.text) == (True, False)
    desk.enter("Cy", hunters(6))
    preview = browser.post(page, form | {"seen": value_of(preview, "seen")})
    assert ("<b>Cy</b> becomes" in preview.text, Event.objects.get().limit) == (True, 100)
    browser.post(page, form | {"seen": value_of(preview, "seen")})
    assert [entry["legal"] for entry in desk.entries()] == [True, False, False]
    assert Event.objects.get().deadline.second == 30

    edit(cost=9)
    assert "<b>Ann</b> becomes" in browser.post(page, {"catalogue": publish()}).text
    assert "reveals every list" in browser.post(page, {"reveal": "now"}).text


def test_the_organiser_adds_many_links_and_files_at_once(api):
    desk = Desk(api, lists=2, deadline=PAST)
    one, two = (f"http://testserver/f/{keep(Client(), hunters(n)).pk}/" for n in (4, 5))
    pasted = f"AC/DC: {one}, {two}\nBo\t{one}\nbo\t{two}\n\n{one}\n{two}\nCy https://x.example/"
    names = ["Di_2.json", "Di_1.json", "Player 1.txt", "Player 2.txt", "Player 3.txt"]
    for _ in range(2):
        files = [upload(name, hunters()) for name in names] + [upload("Ed.json", {"game": 1})]
        reply = desk.browser().post(f"{desk.page}desk/add-many/", {"links": pasted, "files": files})
        assert "2 not added" in reply.text
        assert "<b>Cy:</b>" in reply.text
        assert ">Cy https://x.example/</textarea>" in reply.text
        assert {one["player"]: len(one["forces"]) for one in desk.entries(desk.token)} == {
            **dict.fromkeys(["AC/DC", "Bo", "Di"], 2),
            **dict.fromkeys(
                ["North force", "North force (2)", "Player 1", "Player 2", "Player 3"], 1
            ),
        }


def test_a_removal_shows_to_its_player_and_can_be_undone(api):
    desk = Desk(api, deadline=FUTURE, reveal="now")
    entry = desk.enter()
    player, organiser, page = opened(entry["entry_url"]), desk.browser(), entry["url"]
    organiser.post(f"{page}manage/", {"action": "remove"})
    assert "Removed by the organiser" in player.get(page).text
    assert Client().get(page).status_code == Client().get(f"{page}1/play/").status_code == 404
    assert player.post(f"{page}replace/", {"player": "Ann", "text-1": ROSTER}).status_code == 404
    namesake = desk.enter()
    assert (
        "already an entry"
        in organiser.post(f"{page}manage/", {"action": "put-back"}, follow=True).text
    )
    desk.entry("DELETE", namesake)
    organiser.post(f"{page}manage/", {"action": "put-back"})
    assert [one["id"] for one in desk.entries()] == [entry["id"]]


def test_the_reveal_charts_the_factions(api, client):
    desk = Desk(api, deadline=FUTURE)
    desk.enter("Ann"), desk.enter("<b>Bo", southern()), desk.enter("Cy", southern())
    assert client.get(desk.page).context["bars"] == []
    desk.change(deadline=PAST)
    page = client.get(desk.page)
    bars = [(bar.faction, bar.players, bar.width) for bar in page.context["bars"]]
    assert bars == [("South", 2, "100.0%"), ("North", 1, "50.0%")]
    assert "<b>Bo" not in page.text


def test_the_desk_takes_as_many_queries_for_many_as_for_one(api, django_assert_num_queries):
    desk = Desk(api)
    browser, counts = desk.browser(), []
    for players in ("A", "BCDEFGHIJ"):
        for player in players:
            desk.enter(player)
        with django_assert_num_queries(20, exact=False) as queries:
            assert browser.get(f"{desk.page}desk/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_review_tells_two_lists_of_one_name_apart(api, client):
    review = hand_in(client, Desk(api, lists=2, limit=20), text_1=ROSTER, text_2=ROSTER)
    assert "List 2: <b>North force</b>" in " ".join(review.text.split())
