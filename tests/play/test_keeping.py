"""Downloads, backups, take-downs and pruning."""

import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.archives import reading, writing
from armybuilder.catalogue.fixtures import read_example
from armybuilder.forces import store
from armybuilder.forces.access import Editor
from armybuilder.hosting import copying
from armybuilder.moderation import takedowns
from armybuilder.play import games
from armybuilder.play.models import PlayedGame
from tests.play.support import SECRET, Screen, entry, with_a_secret
from tests.web.pages.support import GAMES, words


def signed_in(name):
    client, user = Client(), User.objects.create_user(name)
    client.force_login(user)
    return client, user


@pytest.fixture
def played(db):
    client, user = signed_in("miranda")
    force = store.create(with_a_secret(), Editor(user))
    screen = Screen(client, f"/f/{force.pk}/play/")
    screen.opponent = screen.add_opponent(f"/f/{force.pk}/").json()
    screen.send(entry("a"), entry("b", secret=True), outcome="Won", seen=2)
    return screen, b"".join(writing.archive(user))


def test_a_download_brings_its_games_into_another_account_once(played):
    (old, download), (client, user) = played, signed_in("other")
    assert [reading.take_in(user, download)["counts"]["games"] for _ in range(2)] == [1, 0]
    assert reading.take_in(User.objects.get(username="miranda"), download)["counts"]["games"] == 0
    game = games.of_player(Editor(user)).get()
    new = Screen(client, f"/play/{game.pk}/")
    assert new.page.context["table"] == old.page.context["table"]
    assert (new.read(), new.follower().ids()) == (old.read(), ["a"])
    assert SECRET not in new.follower().page.text
    assert client.get(f"{new.address}opponents/{old.opponent['id']}/").json() == old.opponent
    assert "Finished Won" in words(client.get(f"/f/{user.forces.get().pk}/games/"))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_comes_back_from_a_download(db, game):
    (client, user), (_, other) = signed_in("miranda"), signed_in("other")
    Screen(client, f"/f/{store.create(read_example(game), Editor(user)).pk}/play/")
    done = reading.take_in(other, b"".join(writing.archive(user)))
    assert (done["counts"]["games"], done["notes"]) == (1, [])


def test_a_damaged_game_is_named_and_the_rest_is_imported(played):
    download, (_, user) = json.loads(played[1]), signed_in("other")
    good = download["games"][0]
    faults = [{"table": {}}, {"source": "//lists.example/"}, {"log": [{}]}, {"name": "\0"}]
    faults += [{"table": good["table"] | part} for part in ({"cards": []}, {"notes": 1})]
    download["games"] = [*(good | fault for fault in faults), 7, good]
    done = reading.take_in(user, json.dumps(download).encode())
    assert (done["counts"]["games"], len(done["notes"])) == (1, 7)


def test_a_backup_holds_games(played):
    screen, rows = played[0], list(copying.dump(apps, "default"))
    before = screen.read()
    PlayedGame.objects.all().delete()
    copying.load(apps, "default", rows)
    assert screen.second_device().read() == before
    assert Screen(screen.client, screen.address).page.context["table"]["title"]


def test_the_host_finds_a_game_and_takes_it_down(screen, admin_client):
    assert f"/report/{screen.id}/" in screen.follower().page.text
    listing, link = "/admin/play/playedgame/", f"http://testserver{screen.address}watch/"
    assert screen.id + "/change/" in admin_client.get(listing, {"q": link}).text
    assert admin_client.get(f"{listing}{screen.id}/change/").status_code == 200
    admin_client.post(listing, {"action": "take_down", "_selected_action": screen.id})
    for path in ("", "log/", "watch/", "watch/log/", "join/"):
        assert screen.client.get(screen.address + path).status_code == 410


def test_taking_a_list_down_ends_its_games_read_only_links(force, screen):
    takedowns.take_down("force", force.pk)
    assert Client().get(f"{screen.address}watch/").status_code == 404
    assert screen.send(entry("a")).status_code == 200


def test_pruning_spares_accounts_and_a_device_can_store_its_game_again(force, screen, capsys):
    owned = Screen(signed_in("miranda")[0], f"/f/{force.pk}/play/")
    untouched = Screen(Client(), f"/f/{force.pk}/play/")
    for one in (screen, owned):
        one.send(entry("a"))
    long_ago = timezone.now() - timedelta(days=800)
    PlayedGame.objects.update(created=long_ago, updated=long_ago)
    games.clear_untouched()
    assert (games.find(untouched.id), PlayedGame.objects.count()) == (None, 2)
    call_command("prune", "--days", "730")
    assert "0 forces and 1 game left" in capsys.readouterr().out
    assert PlayedGame.objects.get().pk == owned.id
    assert untouched.send(entry("a"), ticket=untouched.ticket).status_code == 200
