"""What the builder has open beside the roster. It lives in the address, so it needs no script."""

from urllib.parse import urlencode

from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import replace

from armybuilder.forces.workspace import Edit, Workspace
from armybuilder.web.pages import inputs
from rules.editing.commands.change import Done
from rules.editing.places import Level, Place

_LEVELS: dict[str, tuple[Level, ...]] = {
    "add": ("squad",),
    "compare": ("squad", "line"),
    "model": ("line",),
    "squad": ("squad",),
    "group": ("group",),
    "settings": ("force",),
}
_LONGEST_QUERY = 200


class Screen(Struct, frozen=True):
    """With no panel, `place` is the part of the roster to return to."""

    panel: str = ""
    place: Place = Place()
    # The picker's search and page, and the unit whose family is being compared.
    query: str = ""
    page: int = 1
    unit: str = ""
    # The picker's filters and order: a kind of unit, a faction's id or "shelf", and a sort.
    kind: str = ""
    source: str = ""
    order: str = ""
    # Which part of a huge roster is shown.
    part: int = 0

    @classmethod
    def read(cls, query: QueryDict) -> "Screen":
        panel, place = query.get("panel", ""), Place.parse(query.get("at", ""))
        if place.level not in _LEVELS.get(panel, ()):
            return cls(place=Place() if panel else place, part=inputs.number(query, "part") or 0)
        text, unit, kind, source, order = (
            query.get(key, "")[:_LONGEST_QUERY] for key in ("q", "unit", "kind", "source", "order")
        )
        page = inputs.number(query, "page") or 1
        return cls(panel, place, text, page, unit, kind, source, order)

    @property
    def href(self) -> str:
        page = self.page if self.page > 1 else ""
        fields = {
            "panel": self.panel,
            "at": str(self.place),
            "q": self.query,
            "page": page,
            "unit": self.unit,
            "kind": self.kind,
            "source": self.source,
            "order": self.order,
        }
        if not self.panel:
            return self.roster_href
        return "?" + urlencode({key: value for key, value in fields.items() if value})

    @property
    def roster_href(self) -> str:
        """The roster with no panel open."""
        return f"?part={self.part}" if self.part > 1 else "?"

    def since(self, revision: int, workspace: Workspace) -> "Screen":
        """This screen of an earlier revision, in the newest; closed if its subject has gone."""
        place = workspace.follow(self.place, revision) if self.panel else self.place
        return Screen() if place is None else replace(self, place=place)

    def after(self, post: Edit, done: Done, workspace: Workspace) -> "Screen":
        if done.place is None:
            if self.panel:
                return self.since(post.base, workspace)
            return Screen(place=workspace.follow(post.place, post.base) or Place())
        if done.panel or not self.panel:
            return Screen(done.panel, done.place)
        if self.place != post.place:
            return self.since(post.base, workspace)
        if done.place.level == self.place.level:
            return replace(self, place=done.place)
        return Screen(place=done.place)
