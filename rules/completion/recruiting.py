"""What a game tells the search: who may join a squad, how large it is, and who leads it.

These answers only guide the search. The checker judges every force that comes of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from msgspec import Struct

from rules.catalogue.records import Unit
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.parts import Line, Role, Squad

# Errors that no model, leader or group added to the force can clear, unless marked `unfinished`.
_LASTING = frozenset(
    {"over-limit", "primary-size", "support-only", "group-leader", "force-commander", "rank"}
)


class Recruit(Struct, frozen=True, eq=False, kw_only=True):
    """One model as it would stand in one kind of squad."""

    unit: Unit
    # With `upgrades`, and rounded up.
    cost: int
    # What it adds to the squad's size.
    size: int = 1
    # The most of its unit that the squad may hold; None for any number.
    most: int | None = None
    # What it must be given to be there, such as Veteran in an elite force.
    upgrades: tuple[str, ...] = ()
    # Its type as a player would say it, such as "Infantry".
    kind: str = ""
    # Models of different sides don't share a squad; "" mixes with any.
    side: str = ""
    # How readily a player would pick it: 1 for the force's own models, less for allies.
    appeal: float = 1.0
    # Offered only from a shelf, on request, or when nothing else is on sale within the limit.
    last_resort: bool = False
    needs_rank: bool = False
    leads: bool = True
    commands: bool = True
    # The game's own flags.
    bits: int = 0
    # For a model that the player has already chosen.
    line: Line | None = None

    @property
    def rank(self) -> str:
        return self.line.rank if self.line else ""


class Site(Struct, frozen=True, eq=False):
    """A squad to fill, under one UA. `squad` is None in a group that the search would add."""

    role: Role
    ua: str
    squad: Squad | None
    # An entry for each model that it has already.
    standing: tuple[Recruit, ...]
    size: int


class Bounds(Struct, frozen=True):
    """A whole squad's size. Past `usual`, only special rules allow it, and `quote` decides."""

    least: int
    usual: int
    most: int


class FilledModel(Struct, eq=False):
    """`Recruiter.dress` gives it its rank and any upgrades to be added."""

    recruit: Recruit
    rank: str
    upgrades: tuple[str, ...]


class FilledSquad(Struct, eq=False):
    site: Site
    soldiers: list[FilledModel]
    # To be added to the squad itself.
    upgrades: list[str] = []


class Recruiter(ABC):
    """Made for one force and one request."""

    # What `Recruit.size` counts.
    measure = "model"
    # Whether `uas` depends on the group's place in the force.
    ordered = False
    # Whether a support squad's models must be of other kinds than its primary's.
    unlike_support = False
    # Whether players like a squad's models to be of one family.
    uniform = True
    # How far a force's real cost may fall below, and rise above, the sum of its squads' quotes.
    leeway = (0, 0)
    # The optional upgrades that are worth the last points to any model or squad that may have them.
    useful: tuple[str, ...] = ()
    # Those of them that take a miniature of their own, and so are left out when there is a shelf.
    miniatures: tuple[str, ...] = ()

    def __init__(self, force: Force) -> None:
        self.force = force

    @abstractmethod
    def uas(self, role: Role, index: int) -> Sequence[str]:
        """The UAs that a new squad of this group could have; [""] in a game with none."""

    @abstractmethod
    def recruits(self, role: Role, ua: str) -> Sequence[Recruit]:
        """Every model with a printed price that the search may add to such a squad."""

    @abstractmethod
    def standing(self, squad: Squad, ua: str, line: Line) -> Recruit | None:
        """One of the player's models; None if it has no bearing on what may join it."""

    @abstractmethod
    def bounds(self, site: Site, primary_size: int) -> Bounds:
        """`primary_size` matters only for a support squad, which may also stay empty."""

    @abstractmethod
    def dress(self, posting: FilledSquad, commanding: bool, alone: bool) -> None:
        """Name a squad's leaders, and add the upgrades that the rules then demand.

        The `commanding` group supplies the force-wide ranks that the player hasn't given out.
        `alone` says that the force has no other group.
        """

    def quote(self, site: Site, recruits: Sequence[Recruit]) -> int | None:
        """What adding these costs; None only if the squad would be illegal in any force.
        `bounds`, `most` and `side` have been checked.
        """
        return sum([recruit.cost for recruit in recruits])

    def lacks_command(self) -> bool:
        """Whether the force is short of a force-wide rank."""
        return False

    def lacks_prices(self) -> str:
        """What the player must add and price, if that is why the search can find nothing."""
        return ""

    def owed(self, primaries: Sequence[str]) -> Collection[str]:
        """The UAs that the next primary squad must choose from, after these; empty for any."""
        return ()

    def lasting(self, finding: Finding) -> bool:
        """Whether this error is certain to survive whatever is added."""
        return finding.code in _LASTING and not finding.unfinished

    def covers(self, units: Collection[Unit]) -> bool:
        """Whether `recruits` holds every way to make these units into a squad, at the lowest
        price, so that finding none proves there is none.
        """
        return False


def appoint(soldiers: Sequence[FilledModel], rank: str, commanding: bool) -> None:
    """Give the rank to the fittest model without one: one that needs a rank, else the best of
    the new ones, so that the player's own lines stay as they are.
    """

    def fitness(model: FilledModel) -> tuple[bool, bool, int]:
        return model.recruit.needs_rank, model.recruit.line is None, model.recruit.cost

    able = [
        model
        for model in soldiers
        if not model.rank and (model.recruit.commands if commanding else model.recruit.leads)
    ]
    if able:
        max(able, key=fitness).rank = rank
