"""What a rule reports, and the changes that it proposes."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from rules.catalogue.points import Points
from rules.document.draft import Edit


class Remedy(Struct, frozen=True):
    """A change that may clear a finding. The engine tries it before a player sees it."""

    label: str
    edit: Edit
    # For a way back under the limit, what it should save.
    saving: Points = 0


class Finding(Struct, frozen=True):
    code: str
    message: str
    path: str = ""
    source: str = ""
    # The id of the Ruling behind it.
    ruling: str = ""
    warning: bool = False
    # True when more building clears it (too few actions, no leader yet), so that the picker
    # doesn't hold it against the model being added.
    unfinished: bool = False
    # How far past the rule the force is, so that the picker can tell when a change makes it worse.
    excess: int = 1
    # Called only when fixes are wanted. Best first: the engine tries just the first few.
    remedies: Callable[[], Iterable[Remedy]] | None = None


class Faults:
    """Makes a game's errors, each citing the section of the book that its ruling reads."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources

    def __call__(
        self,
        ruling: str,
        code: str,
        message: str,
        path: str,
        ways: Callable[[], Iterable[Remedy]],
        excess: int = 1,
        unfinished: bool = False,
    ) -> Finding:
        source = self._sources[ruling]
        return Finding(code, message, path, source, ruling, False, unfinished, excess, ways)
