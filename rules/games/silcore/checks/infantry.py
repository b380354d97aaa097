"""What a squad of the player's own design may wear and carry (1.14)."""

from collections.abc import Iterator
from functools import partial

from rules.document.findings import Faults, Finding
from rules.games.silcore.data.catalogue import BOOK
from rules.games.silcore.fielding.prices import Item, Model
from rules.games.silcore.remedies import trimming

_fault = Faults({"infantry": f"{BOOK} 1.14"})


def check_design(owner: str, items: list[Item], model: Model) -> Iterator[Finding]:
    troopers = model.stats.troopers or 0
    armors = [item for item in items if item.stats.kind == "body-armor"]
    weapons = [item for item in items if item.stats.kind == "trooper-weapon"]
    heavy = [item for item in weapons if item.stats.heavy]
    for held, most, what, why in (
        (armors, 1, "kinds of armor", "the whole squad wears one"),
        (weapons, troopers, "weapons", f"its {troopers} troopers carry one each"),
        (heavy, troopers - 1, "heavy weapons", "its leader carries a standard one"),
    ):
        if (count := sum(item.bought.count for item in held)) > most:
            message, at = f"{owner} has {count} {what}; {why}.", held[-1].bought.path
            ways, excess = partial(trimming.down_to, held, most), (count - most) * model.line.count
            yield _fault("infantry", "upgrade-limit", message, at, ways, excess)
