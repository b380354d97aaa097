"""What the builder has open beside the roster. It lives in the address, so it needs no script."""

from urllib.parse import urlencode

from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import replace

from armybuilder.web.builder.commands.change import Done
from armybuilder.web.builder.editing import Post, Workspace, whole
from armybuilder.web.builder.places import Level, Place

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

    @classmethod
    def read(cls, query: QueryDict) -> "Screen":
        panel, place = query.get("panel", ""), Place.parse(query.get("at", ""))
        if place.level not in _LEVELS.get(panel, ()):
            return cls()
        text, unit = (query.get(key, "")[:_LONGEST_QUERY] for key in ("q", "unit"))
        return cls(panel, place, text, whole(query.get("page", "")) or 1, unit)

    @property
    def href(self) -> str:
        page = self.page if self.page > 1 else ""
        fields = {
            "panel": self.panel,
            "at": str(self.place),
            "q": self.query,
            "page": page,
            "unit": self.unit,
        }
        return "?" + urlencode(
            {key: value for key, value in fields.items() if value and self.panel}
        )

    def since(self, revision: int, workspace: Workspace) -> "Screen":
        """This screen of an earlier revision, in the newest; closed if its subject has gone."""
        place = workspace.follow(self.place, revision) if self.panel else self.place
        return Screen() if place is None else replace(self, place=place)

    def after(self, post: Post, done: Done, workspace: Workspace) -> "Screen":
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
