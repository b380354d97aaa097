"""The upgrades that add, swap or alter a weapon, and which weapons they can go on."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, product

from rules.games.blitz_common.profiles import Changes, Mount, Profile, Refit, Trait, changed
from rules.games.brigands.data.catalogue import CompiledCatalogue, CompiledUpgrade

# Only data far richer than the book's could reach this many ways to arm one model.
_MOST_ARRANGEMENTS = 256


def fitting(profile: Profile, needs: str, library: CompiledCatalogue) -> list[str]:
    """The codes of the model's melee or Snap weapons."""
    mounts = profile.every_weapon()
    if needs == "melee":
        return list(dict.fromkeys(mount.code for mount in mounts if mount.code in library.melee))
    return list(dict.fromkeys(mount.code for mount in mounts if _is_snap(mount)))


def _is_snap(mount: Mount) -> bool:
    # A fast turret with a limited arc is printed like FT+F.
    return any(trait.name.partition("+")[0] in ("Arm", "FT", "Snap") for trait in mount.traits)


def has_fitting(profile: Profile, needs: str, on: str, library: CompiledCatalogue) -> bool:
    codes = fitting(profile, needs, library)
    return on in codes if on else bool(codes)


def exchangeable(profile: Profile, new: str, library: CompiledCatalogue) -> list[str]:
    """The model's melee weapons that have the weight of this one."""
    held = fitting(profile, "melee", library) if new in library.melee else ()
    return [old for old in held if old[0] == new[0]]


def best_armed(
    profile: Profile,
    chosen: dict[CompiledUpgrade, set[str]],
    last: list[Changes],
    wanted: Counter[tuple[str, str]],
    library: CompiledCatalogue,
) -> Profile:
    """The profile with its weapons added and exchanged. A list doesn't say which weapon goes, so
    take the way that meets most of the `wanted` (needs, on) pairs. `last` follows each way.
    """
    ways = [list(_ways(profile, perk, sorted(ons), library)) for perk, ons in chosen.items()]

    def armed(steps: Iterable[Changes]) -> Profile:
        result = profile
        for step in (*steps, *last):
            result = changed(result, step)
        return result

    def unmet(result: Profile) -> int:
        return sum(n for need, n in wanted.items() if not has_fitting(result, *need, library))

    return min(map(armed, islice(product(*filter(None, ways)), _MOST_ARRANGEMENTS)), key=unmet)


def _ways(
    profile: Profile, perk: CompiledUpgrade, ons: list[str], library: CompiledCatalogue
) -> Iterator[Changes]:
    for on in ons:
        if perk.terms.exchange:
            for old in exchangeable(profile, on, library):
                yield Changes(chosen_weapon=Refit(codes=frozenset({old}), recode={old: on}))
        else:
            for code in (on,) if on else perk.terms.one_of:
                yield Changes(add_weapons=(Mount(code),))


def altered(
    profile: Profile, perk: CompiledUpgrade, on: str, library: CompiledCatalogue
) -> Profile:
    """With a weapon marked, lengthened or copied: the one named, or else the first that fits."""
    codes = [on] if on else fitting(profile, perk.terms.needs, library)
    mount = next((mount for mount in profile.every_weapon() if mount.code in codes[:1]), None)
    if mount is None:
        return profile
    marks = perk.weapon_marks
    if perk.terms.reach:
        reach = max((t.level or 0 for t in mount.traits if t.name == "Reach"), default=0)
        marks += (Trait("Reach", f'{reach + perk.terms.reach}"'),)
    refit = Refit(codes=frozenset({mount.code}), add=marks)
    copied = (mount,) if perk.terms.copy else ()
    return changed(profile, Changes(add_weapons=copied, chosen_weapon=refit))
