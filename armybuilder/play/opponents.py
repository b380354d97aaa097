"""The opponent's list. It is kept with the game, so no later edit of theirs changes the table."""

from django.db import transaction

from armybuilder import quotas, tokens
from armybuilder.forces import links
from armybuilder.forces.checking import check_document
from armybuilder.forces.packing import pack
from armybuilder.play import games
from armybuilder.play.models import Opponent, PlayedGame
from rules.document.decoding import decode_stored, encode_json
from rules.play import TooManyModelsError, describe

MOST_OPPONENTS = 20


def take_in(game: PlayedGame, link: str, host: str) -> Opponent:
    """From a link to a force, or to a game of it. Raises links.LinkError."""
    table = _public_table(link, host)
    ours, theirs = decode_stored(game.table), decode_stored(table)
    if theirs["game"] != ours["game"]:
        raise links.LinkError(
            f"That list is for {theirs['game_name']}, and this game is {ours['game_name']}."
        )
    return keep(game, table)


@transaction.atomic
def keep(game: PlayedGame, table: str, uid: str = "") -> Opponent:
    uid = uid or tokens.digest(table)[:20]
    if known := game.opponents.filter(uid=uid).first():
        return known
    if game.opponents.count() >= MOST_OPPONENTS:
        raise links.LinkError(f"A game takes in {MOST_OPPONENTS} lists at most.")
    quotas.charge(len(pack(table)))
    return game.opponents.get_or_create(uid=uid, defaults={"table": table})[0]


def _public_table(link: str, host: str) -> str:
    kind, page = links.page_of(link, host)
    if kind == "play":
        if theirs := games.find_public(page):
            return theirs.public_table or theirs.table
        raise links.LinkError("There is no game at that link. It may have been deleted.")
    checked = check_document(links.find(link, host).document, fixes=False, public=True)
    try:
        return encode_json(describe(checked.force, checked.report)).decode()
    except TooManyModelsError as error:
        raise links.LinkError(str(error)) from None
