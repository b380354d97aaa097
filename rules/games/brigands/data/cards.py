"""A Beta stat line as a Brigands card: Beta's values and labels, and Brigands' own traits."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from rules.document.report import StatLine, WeaponLine
from rules.games.blitz_common.profiles import Changes, Mount, Profile, Trait, changed
from rules.games.blitz_common.stat_lines import StatLines
from rules.games.brigands.data.adapting import BETA_FIGURES, INERT, NO_EFFECT

_SPECIAL_PEN = {"F": Trait("Fire", "2"), "H": Trait("Haywire"), "C": Trait("Corrosion")}
_LETTERED = {("Resist", "Fire"), ("Vuln", "Fire"), ("Vuln", "Haywire")}


class Cards:
    def __init__(self, armoury: StatLines) -> None:
        self._armoury, self._catalogue = armoury, armoury.catalogue
        self.card = lru_cache(maxsize=1024)(self._card)
        self._weapon = lru_cache(maxsize=1024)(self._print_weapon)

    def _card(self, profile: Profile) -> StatLine:
        profile = _shared_out(profile)
        traits = [self._model_trait(t) for t in profile.traits if t.name != "Stabilizer"]
        if "VTOL" in profile.type:
            traits.append(Trait("VTOL"))
        if profile.kind == "Infantry":
            traits.append(Trait("Transportable", "1" if "Team" in profile.type else "2"))
        stabilized = any(trait.name == "Stabilizer" for trait in profile.traits)
        return replace(
            self._armoury.stat_line(replace(profile, weapons=(), traits=(), components=())),
            weapons=tuple(self._weapon(mount, stabilized) for mount in profile.weapons),
            traits=tuple(dict.fromkeys(map(str, traits))),
            components={part.name: self.card(part) for part in profile.components},
        )

    def _works(self, name: str) -> bool:
        return INERT not in self._catalogue.traits[name].stats

    def _model_trait(self, trait: Trait) -> Trait:
        name, rating, level = trait.name, trait.rating, trait.level or 0
        seats = rating.rpartition(":")[2]
        if name in ("APC", "Transport") and seats.isdecimal():
            name, rating = "Transport", str(2 * int(seats))
        elif name == "Jump Jets":
            name = "Thrusters"
        elif (name, rating) in _LETTERED:
            rating = rating[0]
        elif name in ("Resist", "Vuln") or not self._works(name):
            return _inert(trait)
        elif name == "TD" or (name == "Smoke" and not rating):
            rating = "1"
        elif name in ("SatUp", "Recovery"):
            rating = ""
        elif rating.endswith("D6"):
            rating = {"Offroad": f'{level}"', "Comms": str(max(0, level))}.get(name, str(level))
        kept = [qualifier for qualifier in trait.qualifiers if qualifier == "Aux"]
        if idle := [qualifier for qualifier in trait.qualifiers if qualifier != "Aux"]:
            kept.append(f"{NO_EFFECT}: {', '.join(idle)}")
        return Trait(name, rating, tuple(kept))

    def _print_weapon(self, mount: Mount, stabilized: bool) -> WeaponLine:
        record = self._catalogue.weapons[mount.code]
        row = [self._armoury.trait(text) for text in record.stats.get("traits", ())]
        added = list(mount.traits)
        if Trait(BETA_FIGURES) in row:
            row, added = [], row + added
        pen = str(record.stats.get("pen") or "-")
        pen = next((trait.rating for trait in mount.traits if trait.name == "PEN"), pen)
        if special := _SPECIAL_PEN.get(pen[-1:]):
            added.append(special)
        if stabilized:
            added.append(Trait("Stabilizer"))
        traits, idle = {trait.name: trait for trait in row}, []
        for trait in (new for old in added for new in self._weapon_traits(old)):
            if NO_EFFECT in trait.qualifiers:
                idle.append(trait)
            elif trait.rating or trait.name not in traits:
                traits[trait.name] = trait
        if any(trait.name == "Link" for trait in mount.traits):
            burst = traits.get("Burst", Trait("Burst")).level or 0
            traits["Burst"] = Trait("Burst", str(burst + 1))
        stats = {
            "Range": record.stats.get("range") or "-",
            "PEN": pen.partition("/")[0],
            "Category": record.stats.get("mode") or "-",
        }
        shown = tuple(dict.fromkeys(map(str, (*traits.values(), *idle))))
        return WeaponLine(mount.code, record.name, str(mount), stats, shown)

    def _weapon_traits(self, trait: Trait) -> Iterator[Trait]:
        mounting, _, arcs = trait.name.partition("+")
        if mounting in ("Arm", "FT"):
            yield Trait("Snap")
            if mounting == "FT":
                yield from map(Trait, (arcs or "T").split("/"))
        elif trait.name in ("Link", "PEN"):
            return
        elif trait.name == "Blast" or not self._works(trait.name):
            yield _inert(trait)
        else:
            yield replace(trait, rating=str(trait.level)) if "D6" in trait.rating else trait


def _inert(trait: Trait) -> Trait:
    return replace(trait, qualifiers=(*trait.qualifiers, NO_EFFECT))


def _shared_out(profile: Profile) -> Profile:
    """A multi-component vehicle with what it has bought moved to its components (9.5)."""
    if not any(part.trait("Attached") for part in profile.components):
        return profile
    shared = tuple(trait for trait in profile.traits if trait.name != "Init")
    attached = Changes(stack_traits=shared)
    core = Changes(stack_traits=(Trait("Core"), *profile.traits), add_weapons=profile.weapons)
    # A component with a type of its own is a drone.
    parts = (
        p if p.type else changed(p, attached if p.trait("Attached") else core)
        for p in profile.components
    )
    return replace(profile, weapons=(), traits=(), components=tuple(parts))
