"""Commands on the models of a squad."""

from copy import deepcopy

from rules.document import values
from rules.document.draft import Document, ForceDraft
from rules.document.reader import read
from rules.editing.commands.change import Change, ConflictError, Done, NotSavedError, some
from rules.editing.commands.copies import copy_models
from rules.editing.commands.upgrades import read_parts
from rules.editing.following import follow
from rules.editing.new_models import arrival
from rules.editing.offers import Offers
from rules.editing.places import Place, squad_title


def add(change: Change) -> Done:
    """The first model may come with a rank, and may give its squad a UA."""
    squad, draft = change.squad, change.draft
    if change.contested and change.base.squad_at(change.base_place.path).ua not in ("", squad.ua):
        raise ConflictError
    unit, count = change.record(change.force.ruleset.catalogue.units, "unit"), change.count()
    line: Document = {"unit": unit.id}
    if name := values.text(change.text("name"), "/name"):
        line["name"] = name
    if unit.cost is None and change.text("cost"):
        line["cost"] = values.price(change.text("cost"), "/cost")
    offer = arrival(Offers(change.force), squad, unit)
    if offer.upgrade:
        line["upgrades"] = [offer.upgrade.id]
    draft.set(f"{squad.path}/ua", offer.ua or None)
    if offer.rank:
        _join(draft, squad.path, {**line, "rank": offer.rank}, 1)
    if rest := count - bool(offer.rank):
        _join(draft, squad.path, line, rest)
    what = f"{count} × " * (count > 1) + (name or unit.name)
    if offer.rank:
        what += f" ({change.force.ruleset.game.rank(offer.rank).short})"
    if offer.upgrade:
        what += f" with {offer.upgrade.name}"
    return Done(f"Added {what} to {change.squad_title}", change.place)


def add_design(change: Change) -> Done:
    """A model from the designer, into a squad or else a new group."""
    draft, ruleset = change.draft, change.force.ruleset
    unit = change.record(ruleset.catalogue.units, "unit")
    path = change.place.path or f"{draft.append('/groups', {'primary': {}})}/primary"
    force = read(draft.document, ruleset)
    squad = force.squad_at(path)
    line = Offers(force).unit(squad, unit).apply(draft, squad)
    draft.set(f"{line}/name", change.text("name") or None)
    draft.set(f"{line}/upgrades", read_parts(change.text("parts")) or None)
    label = f"Added {change.text('name') or unit.name} to {squad_title(force, squad)}"
    return Done(label, Place.of(line))


def more(change: Change) -> Done:
    left_out = add_more(change, 1)
    return Done(f"Added {change.line.label} to {change.squad_title}{left_out}", change.place)


def add_more(change: Change, count: int) -> str:
    """More models like the line's. Returns what they come without, to end a label."""
    draft, path = change.draft, change.place.path
    force = read(draft.document, change.force.ruleset, like=change.force)
    line = draft.get(path)
    copy = copy_models(force, change.place, count)
    if one_of(copy.part) == one_of(line):
        draft.set(f"{path}/count", change.line.count + count)
    else:
        _join(draft, change.squad.path, one_of(copy.part), count)
    return copy.without


def take_out(change: Change) -> Done:
    """One of the squad's models of a unit, the plainest first."""
    unit = change.record(change.force.ruleset.catalogue.units, "unit")
    lines = [line for line in reversed(change.squad.lines) if line.unit is unit]
    if not lines:
        return Done("", change.place)
    line = min(lines, key=lambda line: (bool(line.rank), bool(line.upgrades or line.name)))
    change.draft.drop_models(line.path)
    return Done(f"Removed {line.label} from {change.squad_title}", change.place)


def fewer(change: Change) -> Done:
    line = change.line
    change.draft.drop_models(line.path)
    place = change.place if line.count > 1 else change.place.parent
    return Done(f"Removed {line.label} from {change.squad_title}", place)


def split(change: Change) -> Done:
    return Done(f"Gave one {change.line.label} its own line", _single_out(change, 1))


def rank(change: Change) -> Done:
    """A rank goes to one model of the line; no rank, to all of them."""
    line, wanted = change.line, change.text("rank")
    if not wanted:
        change.draft.set(f"{line.path}/rank", None)
        return Done(f"Took the rank from {some(line, line.count)}", change.place)
    names = {rank.id: rank.name for rank in change.force.ruleset.game.ranks}
    if wanted not in names:
        raise values.unknown("rank", wanted, "/rank", tuple(names))
    place = change.place if wanted == line.rank else _single_out(change, 1)
    change.draft.set(f"{place.path}/rank", wanted)
    return Done(f"Made {line.label} the {names[wanted]}", place)


def swap(change: Change) -> Done:
    unit = change.record(change.force.ruleset.catalogue.units, "unit")
    count = min(change.count(), change.line.count)
    place = _single_out(change, count)
    change.draft.set(f"{place.path}/unit", unit.id)
    return Done(f"Swapped {some(change.line, count)} for {unit.name}", place, "model")


def move(change: Change) -> Done:
    line, draft, force = change.line, change.draft, change.force
    wanted = Place.parse(change.text("to"))
    if wanted.level != "squad" or not wanted.is_in(change.base):
        raise NotSavedError("Choose where to move it.")
    to = follow(wanted, change.base.document, force.document)
    if to is None:
        raise ConflictError
    count, squad = min(change.count(), line.count), force.squad_at(to.path)
    if squad is change.squad:
        return Done("", change.place)
    if not squad.ua and not squad.lines:
        uas = list(force.ruleset.uas_of(force, line.unit))
        ua = change.squad.ua if change.squad.ua in uas else next(iter(uas), None)
        draft.set(f"{to.path}/ua", ua)
    moved = _join(draft, to.path, one_of(draft.get(line.path)), count)
    draft.drop_models(line.path, count)
    return Done(f"Moved {some(line, count)} to {squad_title(force, squad)}", Place.of(moved))


def one_of(line: Document) -> Document:
    return {key: deepcopy(value) for key, value in line.items() if key != "count"}


def _join(draft: ForceDraft, squad: str, model: Document, count: int) -> str:
    """Add models to the squad's line of the same models, or else as a new line."""
    for index, line in enumerate(draft.get(f"{squad}/models") or ()):
        if line["unit"] == model["unit"] and one_of(line) == model:
            path = f"{squad}/models/{index}"
            draft.set(f"{path}/count", line.get("count", 1) + count)
            return path
    return draft.append(f"{squad}/models", {**model, "count": count} if count > 1 else model)


def _single_out(change: Change, count: int) -> Place:
    """As `ForceDraft.single_out`, but beside the old line, where the player is looking."""
    place, draft = change.place, change.draft
    if change.line.count <= count or place.line is None:
        return place
    beside = Place(place.group, place.role, place.line + 1)
    model = one_of(draft.get(place.path))
    draft.insert(beside.path, {**model, "count": count} if count > 1 else model)
    draft.drop_models(place.path, count)
    return beside
