"""What a newcomer to Blitz Beta is told."""

from rules.catalogue.game import Guide, Term
from rules.document.parts import Role
from rules.games.blitz_beta.fielding.permissions import least_of, most_of
from rules.games.blitz_common.change_summary import change_summary
from rules.games.blitz_common.guide import FACTIONS, TERMS
from rules.games.blitz_common.ua_limits import UaLimit, parse_limit

_LEAGUELESS = (
    "Badlands raiders who mix four factions' machines, few of each, and some of them faulty."
)

_SUBLISTS = {
    "ng": "Combined arms: Support Units of another type, which can be upgraded and veteran.",
    "wfp": "Older Gears stripped for speed, under commanders who share a veteran upgrade.",
    "umf": "Cheaper command Gears, a better CO, sensor jamming, and Tigers in more roles.",
    "nlc": "Warrior monks with fighting staffs, for close combat.",
    "sra": "Better commanders, and an extra command point for a group of one model type.",
    "milicia": "Cheap conscripts in numbers, who must stay near their commanders.",
    "mk": "A veteran command unit, well-armed military police, and one allied faction.",
    "ese": "Free junior officers, quicker Basilisk Gears, and one allied faction.",
    "prdf": "Steadfast units that react under fire, and aircraft that arrive from any edge.",
    "poc": "Greyhound commanders, a unit of shielded police, and North or South allies.",
    "hgsf": "Defenders built around Fusilade and Pillium models, with fortifications.",
    "ctf": "All veterans, with an extra command point and sensor jamming, but no GP units.",
    "psbm": "A militia whose commanders share a veteran upgrade, with North or South allies.",
    "hapf": "Primary Units of big, multi-action models, with South models mixed in.",
    "pak": "Led from a hover vehicle, with CEF tanks and infantry and North and South Gears.",
    "lp": "Gears that arrive as Pathfinders, with South Gears and tanks as allies.",
    "fn": "Builds Ferrets and Sidewinders of its own, with a veteran test pilot in each unit.",
    "pg": "Commanders with better satellite uplinks, and North allies.",
    "en": "Everything but infantry moves an inch further. North or South allies.",
    "kada": "Any number of duelists, and commanders who buy duelist upgrades.",
    "th": "Sandriders in half its Primary Units, and Gears that can buy a second action.",
    "hover-tank": "Tanks in the lead, with a free anti-air upgrade in each Primary Unit.",
    "grel": "Infantry in the lead and tanks in support. Full GREL units get more command points.",
}

_TERMS = (
    Term(
        "CMD",
        "Command",
        "A commander's skill at orders and initiative. Beside a UA: for commanders only.",
    ),
    Term("CP", "Command Points", "Rerolls that a commander can hand out in a round."),
    Term("SU", "Support only", "Beside a UA: the model may serve only in a Support Unit."),
)


def _limit(printed: str) -> str:
    mark = parse_limit(printed)
    text = f"{_range(mark, 'primary')} in a Primary Unit"
    if mark.commander:
        text += ", as commanders only"
    else:
        text += f"; {_range(mark, 'support')} in a Support Unit"
    return f"{text[0].upper()}{text[1:]}{'. Veterans only' if mark.veteran else ''}."


def _range(mark: UaLimit, role: Role) -> str:
    least, most = least_of(mark, role), most_of(mark, role)
    if most is None:
        return f"at least {least}" if least else "any number"
    return f"{least} to {most}" if least else f"up to {most}" if most else "none"


GUIDE = Guide(
    terms=TERMS + _TERMS,
    limits=_limit,
    factions=FACTIONS | {"leagueless": _LEAGUELESS},
    sublists=_SUBLISTS,
    prices={
        "duelist-action": "Veteran is priced by the action, so that goes up 2 TV too.",
        "jannite-grel": "Veteran is priced by the action, so that goes up 2 TV too.",
        "duelist": "Free in itself, but the model must have Vet or buy it.",
    },
    changes=change_summary,
)
