from django.core import signing
from django.test import Client

from armybuilder.forces import store
from armybuilder.play.models import PlayedGame
from tests.play.support import SECRET, Screen, entry, with_a_secret
from tests.web.pages.support import PASSWORD, keep, patrol, publish, words


def test_a_visit_lists_the_models_and_stores_nothing(force):
    page = Screen(Client(), f"/f/{force.pk}/play/", script=False).page
    assert all(f"Hunter #{number}" in page.text for number in (1, 2, 3, 4))
    assert "no-store" in page["Cache-Control"]
    assert not PlayedGame.objects.exists()


def test_each_visitor_carries_on_a_game_of_their_own(client, force, screen):
    path = f"/f/{force.pk}/play/"
    stranger = Screen(Client(), path)
    screen.send(entry("mine"))
    assert Screen(client, path).id == screen.id != stranger.id == Screen(stranger.client, path).id
    assert (screen.ids(), stranger.ids()) == (["mine"], [])
    force.refresh_from_db()
    assert force.head == 1


def test_no_edit_repricing_or_erasing_touches_a_game(client, force, screen):
    path, before = f"/f/{force.pk}/play/", screen.page.context["table"]
    assert "has changed" not in words(client.get(path))
    publish("blitz-beta", "north/hunter", cost=9)
    store.save(force, patrol({"unit": "north/jaguar"}), label="Changed")
    assert "The list has changed" in words(client.get(path))
    client.post(f"/f/{force.pk}/delete/")
    client.post(f"/f/{force.pk}/erase/")
    assert client.get(f"/f/{force.pk}/").status_code == 404
    assert client.get(path).context["table"] == before
    assert screen.follower().page.context["table"] == before
    assert client.post(path, follow=True).context["table"] == before
    assert (PlayedGame.objects.count(), Client().post(path).status_code) == (2, 404)


def test_a_post_starts_another_game_once(client, force, screen):
    form = {"csrfmiddlewaretoken": "x" * 64}
    for _ in range(2):
        client.post(f"/f/{force.pk}/play/", form)
    assert PlayedGame.objects.count() == 2
    assert Screen(client, f"/f/{force.pk}/play/").id != screen.id


def test_a_finished_game_stays_listed_with_its_force_until_deleted(client, force, screen):
    screen.send(entry("end"), outcome="Won 3 to 1", seen=1)
    assert Screen(client, f"/f/{force.pk}/play/", script=False).id != screen.id
    assert "Finished Won 3 to 1" in words(client.get(f"/f/{force.pk}/games/"))
    assert f"/f/{force.pk}/games/" in client.get("/account/forces/").text
    assert "Last game: Won 3 to 1" in words(client.get(f"/f/{force.pk}/edit/"))
    assert "Won" not in words(Client().get(f"/f/{force.pk}/games/"))
    client.post(f"{screen.address}delete/")
    assert "No games yet" in words(client.get(f"/f/{force.pk}/games/"))
    assert screen.send(entry("late"), ticket=screen.ticket).status_code == 410
    assert not PlayedGame.objects.exists()


def test_a_ticket_is_good_for_its_own_ids_alone(client, force, screen):
    for played_id, ticket, status in [
        (screen.data("spares").split()[0], screen.ticket, 200),
        ("a" * 20, screen.ticket, 404),
        (screen.data("spares").split()[1], screen.ticket[:-2], 404),
    ]:
        reply = client.post(f"/play/{played_id}/log/", {"ticket": ticket}, "application/json")
        assert reply.status_code == status
    other = Screen(Client(), f"/f/{force.pk}/play/", script=False)
    other.address = screen.address
    assert other.send(ticket=screen.ticket).status_code == 403


def test_only_an_editor_gets_the_secrets(db, client):
    force = keep(client, with_a_secret())
    for path in (f"/f/{force.pk}/play/", f"/frozen/{store.freeze(force).pk}/play/"):
        mine, theirs = Screen(client, path), Screen(Client(), path)
        assert SECRET in str(mine.page.context["table"])
        assert SECRET in str(mine.second_device().page.context["table"])
        ticket = signing.loads(theirs.ticket, salt="armybuilder.play.ticket")
        own_view = client.get(f"{mine.address}watch/").text
        for shown in (theirs.page.text, str(ticket), mine.follower().page.text, own_view):
            assert "holo-copy" not in shown.lower()


def test_a_game_of_a_frozen_list_does_not_lead_to_the_force(client, force):
    path = f"/frozen/{store.freeze(force).pk}/play/"
    visitor = Client()
    visitor.post(
        "/account/signup/", {"username": "a", "password1": PASSWORD, "password2": PASSWORD}
    )
    theirs, mine = Screen(visitor, path), Screen(client, path)
    ticket = signing.loads(theirs.ticket, salt="armybuilder.play.ticket")
    download = visitor.get("/account/data/").getvalue().decode()
    assert theirs.id in download
    assert force.pk not in theirs.page.text + str(ticket) + download + visitor.get("/play/").text
    assert mine.id in client.get(f"/f/{force.pk}/games/").text


def test_too_large_a_force_says_so(db, client):
    force = keep(client, patrol(*[{"unit": "north/hunter", "count": 99}] * 4))
    reply = client.get(f"/f/{force.pk}/play/")
    assert (reply.status_code, "at most 300" in reply.text) == (422, True)


def test_a_private_link_can_be_ended(client, screen):
    (path, key), second = screen.private_link(), screen.second_device()
    assert key not in second.page.text + screen.page.text + screen.follower().page.text
    client.post(f"{screen.address}links/")
    assert second.send(entry("late")).status_code == 403
    assert Client().post(path, {"key": key}).status_code == 403
    assert screen.second_device().send(entry("again")).status_code == 200


def test_games_follow_their_player_into_an_account_and_out_with_it(client, screen):
    client.post("/account/signup/", {"username": "a", "password1": PASSWORD, "password2": PASSWORD})
    reply = client.post("/account/logout/")
    assert reply["Clear-Site-Data"] == '"storage"'
    assert reply.cookies["armybuilder_forget"].value == "all"
    assert client.get(screen.address).status_code == 403
    client.post("/account/login/", {"username": "a", "password": PASSWORD})
    assert client.get(screen.address).status_code == 200
    reply = client.post("/account/remove/", {"password": PASSWORD})
    assert reply.cookies["armybuilder_forget"].value == "all"
    assert not PlayedGame.objects.exists()
