"""What an upgrade changes, in words. They come from its figures, so they can't go stale."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from rules.catalogue.index import Catalogue
from rules.catalogue.records import Unit, Upgrade
from rules.games.blitz_common.schema import ChangeStats, Figures, RefitStats
from rules.games.blitz_common.stat_lines import HEADINGS


def change_summary(upgrade: Upgrade, catalogue: Catalogue) -> str:
    """Such as "LAC becomes MAC; EW 6+ to 5+."."""
    shared = {
        key: upgrade.stats[key] for key in upgrade.stats.keys() & ChangeStats.__struct_fields__
    }
    stats = msgspec.convert(shared, ChangeStats)
    units = [catalogue.units[unit] for unit in upgrade.fits]
    clauses = [*_weapons(stats), *_figures(stats, units), *_traits(stats)]
    if grants := upgrade.stats.get("grants"):
        clauses.append(f"may join {_listed([grant['ua'] for grant in grants])} units")
    text = "; ".join(clauses) or "changes nothing on the stat line"
    return f"{text[0].upper()}{text[1:]}."


def _weapons(stats: ChangeStats) -> Iterator[str]:
    # A table may take a weapon away only to give it back.
    before, after = Counter(stats.remove_weapons), Counter(stats.add_weapons)
    removed = list((before - after).elements())
    lost, gained = _listed(removed), _listed(list((after - before).elements()))
    if lost and gained:
        yield f"{lost} {'become' if len(removed) > 1 else 'becomes'} {gained}"
    elif lost or gained:
        yield f"loses {lost}" if lost else f"adds {gained}"
    for which, refit in (("every", stats.every_weapon), ("one", stats.chosen_weapon)):
        if refit:
            kind = " ".join(filter(None, (which, refit.mode.lower(), "/".join(refit.ending))))
            yield f"{kind} weapon {_refitted(refit)}"
    if stats.add_components:
        yield f"adds {_listed([part.name for part in stats.add_components])}"


def _refitted(refit: RefitStats) -> str:
    if refit.remove:
        return "is removed"
    if refit.replace:
        return f"becomes {refit.replace}"
    effects = [f"gains {_listed(refit.add)}"] if refit.add else []
    return ", or ".join(effects + [f"turns from {a} to {b}" for a, b in refit.becomes.items()])


def _figures(stats: ChangeStats, units: Sequence[Unit]) -> Iterator[str]:
    figures = stats.set or Figures()
    for field, heading in HEADINGS.items():
        if (new := getattr(figures, field)) in (None, ""):
            continue
        old = {str(unit.stats.get(field, "-")) for unit in units}
        if len(old) != 1:
            yield f"{heading} becomes {new}"
        elif old != {str(new)}:
            yield f"{heading} {old.pop()} to {new}"
    if steps := stats.add:
        named = (("MR", steps.move), ("hull", steps.hull), ("ACT", steps.act))
        yield from (f"{heading} {step:+}" for heading, step in named if step)


def _traits(stats: ChangeStats) -> Iterator[str]:
    if gained := _listed(stats.add_traits + stats.stack_traits):
        yield f"gains {gained}"
    if stats.remove_traits:
        yield f"loses {_listed(stats.remove_traits)}"
    yield from (f"{trait} gains {mark}" for trait, mark in stats.qualify_traits.items())
    yield from (f"{trait} improves by {by}" for trait, by in stats.improve_traits.items())


def _listed(names: Sequence[str]) -> str:
    counted = [f"{n} × {name}" if n > 1 else name for name, n in Counter(names).items()]
    return " and ".join(filter(None, (", ".join(counted[:-1]), *counted[-1:])))
