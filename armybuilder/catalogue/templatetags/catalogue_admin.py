from typing import Any

from django import template

from armybuilder.catalogue.admin.overview import game_states
from armybuilder.catalogue.changes import shown

register = template.Library()
register.filter(shown)


@register.inclusion_tag("admin/catalogue/banner.html", takes_context=True)
def draft_banner(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    if request is None or not (
        request.user.is_staff and request.user.has_perm("catalogue.view_head")
    ):
        return {}
    # A game's own pages say it all at length.
    return {"states": [one for one in game_states(request).values() if one != context.get("state")]}
