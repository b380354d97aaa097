"""When a catalogue version came to this site. Players know a version by that, not by its hash."""

from datetime import datetime

from armybuilder.catalogue.models import Snapshot
from rules.catalogue.game import Game


def date_of(game: Game, version: str) -> datetime | None:
    snapshots = Snapshot.objects.filter(game=game.id, version=version)
    return snapshots.values_list("created", flat=True).first()
