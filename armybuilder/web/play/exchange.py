"""What the play screen's script asks for, in JSON: log entries, the opponent's list and odds."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from msgspec import Meta, Raw, Struct

from armybuilder.forces.links import LinkError
from armybuilder.hosting.ratelimits import throttle
from armybuilder.moderation import takedowns
from armybuilder.play import attacks, games, logs, opponents, snapshots
from armybuilder.play.models import PlayedGame
from armybuilder.quotas import RateLimitedError
from armybuilder.web.methods import private_form, private_page
from armybuilder.web.pages import inputs
from armybuilder.web.play.table import NO_GAME, own_game, public_game
from armybuilder.web.visitors import editor_of
from rules.document.errors import UnreadableError

_Body = TypeVar("_Body")
_Count = Annotated[int, Meta(ge=0, le=logs.MOST_ENTRIES * 10)]


class _Taps(Struct):
    entries: Annotated[list[logs.Entry], Meta(max_length=logs.MOST_AT_ONCE)] = []
    # How the game stands, after the `seen` entries that the device has.
    outcome: logs.Outcome | None = None
    seen: _Count = 0
    # For a game that the server may not have.
    ticket: str = ""


class _Link(Struct):
    link: str


class _BadRequestError(Exception):
    pass


def _in_json(view: Callable[..., object]) -> Callable[..., HttpResponse]:
    """A refusal is `{"detail": …}`, in words for the player."""

    @wraps(view)
    def answer(request: HttpRequest, played_id: str, **named: str) -> HttpResponse:
        try:
            return _json(view(request, played_id, **named))
        except (Http404, PlayedGame.DoesNotExist):
            gone = takedowns.gone(played_id)
            return _json({"detail": str(gone or NO_GAME)}, 410 if gone else 404)
        except PermissionDenied as error:
            return _json({"detail": str(error)}, 403)
        except (_BadRequestError, LinkError, UnreadableError) as error:
            return _json({"detail": str(error)}, 400)
        except logs.FullError as error:
            return _json({"detail": str(error)}, 409)
        except RateLimitedError as error:
            return _json({"detail": str(error)}, 429, {"Retry-After": error.retry_after})

    return answer


@private_form
@_in_json
def log(request: HttpRequest, played_id: str) -> object:
    """Takes the entries that are posted, and gives those that the device lacks."""
    if request.method != "POST":
        return _entries(request, own_game(request, played_id), secrets=True)
    if not games.find(played_id) and not takedowns.gone(played_id):
        _start(request, played_id, _read(request, _Taps).ticket)
    game, taps = own_game(request, played_id), _read(request, _Taps)
    throttle(request, "taps", game.pk)
    logs.append(game, taps.entries)
    if taps.outcome is not None:
        logs.settle(game, taps.outcome, taps.seen)
    return _entries(request, game, secrets=True)


@private_page
@_in_json
def public_log(request: HttpRequest, played_id: str) -> object:
    return _entries(request, public_game(played_id), secrets=False)


@require_POST
@_in_json
def add_opponent(request: HttpRequest, played_id: str) -> object:
    game = own_game(request, played_id)
    link = _read(request, _Link).link
    throttle(request, "create")
    added = opponents.take_in(game, link, request.get_host())
    return {"id": added.uid, "table": Raw(added.table)}


@private_page
@_in_json
def opponent(request: HttpRequest, played_id: str, uid: str) -> object:
    """It is a public version, so followers have it too."""
    game = games.find_public(played_id) or own_game(request, played_id)
    found = games.find_opponent(game, uid)
    if not found:
        raise _BadRequestError("This game has no such opponent. Paste their link again.")
    return {"id": found.uid, "table": Raw(found.table)}


@private_page
@_in_json
def odds(request: HttpRequest, played_id: str) -> object:
    return attacks.odds(own_game(request, played_id), request.GET.dict())


def _start(request: HttpRequest, played_id: str, ticket: str) -> None:
    snapshot, player = snapshots.redeem(ticket, played_id), editor_of(request)
    if snapshot is None:
        raise Http404
    if not (player.user or player.browser):
        raise PermissionDenied("Allow this site's cookies and reload, so that it can be saved.")
    throttle(request, "create")
    games.start(snapshot, player, played_id)


def _entries(request: HttpRequest, game: PlayedGame, *, secrets: bool) -> object:
    after, last = inputs.number(request.GET, "after") or 0, inputs.text(request.GET, "last")
    page = logs.read(game, after, last, secrets=secrets)
    return msgspec.structs.asdict(page) | ({"outcome": game.outcome} if secrets else {})


def _read(request: HttpRequest, shape: type[_Body]) -> _Body:
    if request.content_type != "application/json":
        raise _BadRequestError("Send JSON, as application/json.")
    try:
        return msgspec.json.decode(request.body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _BadRequestError(f"The request can't be read: {error}.") from None


def _json(body: object, status: int = 200, headers: dict[str, Any] | None = None) -> HttpResponse:
    content = msgspec.json.encode(body)
    return HttpResponse(content, "application/json", status, headers=headers)
