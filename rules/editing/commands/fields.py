"""The fields that a player fills in: names, notes, counts, typed prices and a force's settings."""

from collections.abc import Collection, Mapping
from typing import Any

from rules.document import values
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.reader import read
from rules.editing.commands.change import Change, ConflictError, Done, NotSavedError, some
from rules.editing.commands.lines import add_more
from rules.editing.places import Place

OPTION = "option_"


def field_values(force: Force, place: Place) -> dict[str, str]:
    """The fields of a force, group or line, as text to edit."""
    part = place.part_of(force.document)
    fields = {"name": part.get("name"), "notes": part.get("notes")}
    if place.level == "force":
        fields |= {key: part.get(key) for key in ("limit", "faction", "sublist")}
        fields |= {OPTION + o.id: force.options.get(o.id) for o in force.ruleset.game.options}
    elif place.level == "line":
        line = force.line_at(place.path)
        fields["count"] = line.count
        if line.unit.cost is None:
            fields["cost"] = line.cost
    return {name: _shown(name, value) for name, value in fields.items()}


def typed_fields(
    force: Force, place: Place, arguments: Mapping[str, str], touched: Collection[str] = ()
) -> dict[str, str]:
    """The fields that were given something other than the force's value, or were `touched`: a box
    ticked and unticked looks as it was.
    """
    shown = field_values(force, place)
    sent = {name: _shown(name, arguments[name]) for name in shown if name in arguments}
    return {name: text for name, text in sent.items() if text != shown[name] or name in touched}


def describe(change: Change) -> Done:
    """Saves only what was typed, so two tabs clash only over the same field."""
    typed = typed_fields(change.base, change.base_place, change.arguments, change.touched)
    was = field_values(change.base, change.base_place)
    now = field_values(change.force, change.place)
    typed = {name: value for name, value in typed.items() if value != now.get(name)}
    if change.contested and any(was[name] != now.get(name) for name in typed):
        raise ConflictError(typed)
    if typed.get("count") == "":
        raise NotSavedError("The count is missing.", typed)
    for name, value in typed.items():
        change.draft.set(f"{change.place.path}/{name.replace(OPTION, 'options/')}", value or None)
    try:
        after = read(change.draft.document, change.force.ruleset)
    except UnreadableError as error:
        raise NotSavedError(explain(error), typed) from None
    label = "; ".join(_label(change, after, name, value) for name, value in typed.items())
    extra = after.line_at(change.place.path).count - change.line.count if "count" in typed else 0
    if extra > 0:
        change.draft.set(f"{change.place.path}/count", change.line.count)
        label += add_more(change, extra)
    return Done(label, change.place)


def explain(error: UnreadableError) -> str:
    """A refusal for a player: the field's name in place of a JSON Pointer."""
    problem = error.problems[0]
    field = problem.path.rpartition("/")[2]
    named = field.isalpha() and field != "groups"
    return f"{field.capitalize()}: {problem.message}" if named else problem.message


def _shown(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else ""
    text = "" if values.absent(value) else str(value).replace("\r\n", "\n").replace("\r", "\n")
    # A one-line input drops line breaks.
    return (text if name == "notes" else text.replace("\n", "")).strip()


def _label(change: Change, after: Force, name: str, value: str) -> str:
    game, level = after.ruleset.game, change.place.level
    subject = f"the {game.words.force.lower()}"
    if level != "force":
        subject = change.group.label if level == "group" else some(change.line, 1)
    match name:
        case "name":
            return f"Renamed {subject} to {value}" if value else f"Removed the name of {subject}"
        case "notes":
            return f"Changed the notes on {subject}"
        case "limit":
            return f"Set the limit to {after.limit} {game.words.points}"
        case "faction":
            return f"Changed the faction to {after.faction.name}"
        case "sublist":
            return f"Set the sub-list to {after.sublist.name if after.sublist else 'none'}"
        case "count" | "cost":
            return f"Set the {name} of {subject} to {value or 'none'}"
    option = next(option for option in game.options if OPTION + option.id == name)
    chosen = after.options.get(option.id)
    if option.kind == "flag":
        return f"Turned {option.name} {'on' if chosen else 'off'}"
    factions = after.ruleset.catalogue.factions
    return f"Set {option.name} to {factions[chosen].name if chosen else 'none'}"
