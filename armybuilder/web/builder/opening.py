"""Finding the force to edit. One query also fetches what else every tap needs to know, since an
edit may take only ten.
"""

import re

from django.db.models import Exists, OuterRef, Subquery
from django.http import HttpRequest

from armybuilder import tokens
from armybuilder.catalogue.models import Head
from armybuilder.forces import access
from armybuilder.forces.models import EditKey, StoredForce
from armybuilder.web import visitors


def open_force(request: HttpRequest, force_id: str) -> tuple[StoredForce, dict[str, str]]:
    """As `visitors.own_force`, with the current catalogue version by game where that is known."""
    editor = visitors.editor_of(request)
    if re.fullmatch(access.ID_PATTERN, force_id):
        keys = EditKey.objects.filter(force=OuterRef("pk"), digest=tokens.digest(editor.browser))
        heads = Head.objects.filter(game=OuterRef("game")).values("version")
        forces = StoredForce.objects.annotate(admitted=Exists(keys), current=Subquery(heads))
        found = forces.filter(pk=force_id, deleted=None).first()
        if found and ((editor.browser and found.admitted) or access.may_edit(found, editor)):
            return found, {found.game: found.current}
    return visitors.own_force(request, force_id), {}
