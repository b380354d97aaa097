from typing import Any

from django import template
from django.http import HttpRequest

from armybuilder.play import games
from armybuilder.web.visitors import editor_of

register = template.Library()


@register.inclusion_tag("play/latest.html")
def latest_games(request: HttpRequest, force_id: str) -> dict[str, Any]:
    """The visitor's own games of this force, so only for a page that no one else is sent."""
    mine = games.of_player(editor_of(request)).filter(force_id=force_id, length__gt=0)
    return {"latest": mine.values("pk", "outcome", "created")[:3], "force_id": force_id}
