"""Commands on groups and squads, and those that work on any part."""

from msgspec.structs import replace

from rules.editing.commands.change import Change, Done, NotSavedError, some
from rules.editing.commands.copies import copy_group, copy_models
from rules.editing.places import Place


def add_group(change: Change) -> Done:
    path = change.draft.append("/groups", {"primary": {}})
    label = f"Added {change.force.ruleset.game.words.group} {len(change.force.groups) + 1}"
    return Done(label, Place.of(f"{path}/primary"), "add")


def reorder(change: Change) -> Done:
    group, way = change.group, change.text("way")
    if way not in ("up", "down"):
        raise NotSavedError("A group moves up or down.")
    index = group.index + (1 if way == "down" else -1)
    if not 0 <= index < len(change.force.groups):
        return Done("", change.place)
    change.draft.remove(group.path)
    change.draft.insert(Place(index).path, group.document)
    return Done(f"Moved {group.label} {way}", Place(index))


def set_ua(change: Change) -> Done:
    ua = change.record(change.force.ruleset.catalogue.uas, "ua")
    change.draft.set(f"{change.place.path}/ua", ua.id)
    return Done(f"Set {change.squad_title} to {ua.name}", change.place)


def duplicate(change: Change) -> Done:
    place = change.place
    if place.line is None:
        beside = Place(change.group.index + 1)
        copy = copy_group(change.force, place)
    else:
        beside = replace(place, line=place.line + 1)
        copy = copy_models(change.force, place, change.line.count)
    change.draft.insert(beside.path, copy.part)
    return Done(f"Duplicated {_name(change)}{copy.without}", beside)


def remove(change: Change) -> Done:
    place = change.place
    if place.level == "squad":
        change.draft.set(place.path, None)
    else:
        change.draft.remove(place.path)
    return Done(f"Removed {_name(change)}", place.parent)


def _name(change: Change) -> str:
    if change.place.level == "line":
        return some(change.line, change.line.count)
    return change.squad_title if change.place.level == "squad" else change.group.label
