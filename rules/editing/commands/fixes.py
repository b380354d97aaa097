"""Taking one of the report's fixes. A form names the fix; its patch comes from the checker."""

from hashlib import sha256

import jsonpatch

from rules.checking.checker import check
from rules.document import limits
from rules.document.decoding import encode_json
from rules.document.report import Fix
from rules.editing.commands.change import Change, ConflictError, Done, NotSavedError
from rules.editing.commands.lines import one_of
from rules.editing.places import Place


def fix_key(fix: Fix) -> str:
    return sha256(encode_json(fix)).hexdigest()[:12]


def fix(change: Change) -> Done:
    offered = _fixes(change, base=True)
    chosen = next((fix for fix in offered if fix_key(fix) == change.text("fix")), None)
    if chosen is None:
        raise NotSavedError("That fix is no longer on offer.")
    if change.force is not change.base:
        chosen = _same_fix_now(change, chosen)
    change.draft.document = jsonpatch.apply_patch(change.force.document, chosen.patch)
    _join_new_lines(change)
    return Done(f"Fix: {chosen.label}")


def _join_new_lines(change: Change) -> None:
    """Models that a fix adds join their squad's line of the same models, as the picker's do."""
    draft = change.draft
    if len(draft.document.get("groups", ())) != len(change.force.groups):
        return
    for squad in change.force.squads():
        lines = draft.get(f"{squad.path}/models") or []
        for index in reversed(range(len(squad.lines), len(lines))):
            models = [one_of(line) for line in lines[: index + 1]]
            twin = lines[models.index(models[index])]
            count = twin.get("count", 1) + lines[index].get("count", 1)
            if twin is not lines[index] and count <= limits.COUNT:
                twin["count"] = count
                del lines[index]


def _fixes(change: Change, *, base: bool) -> list[Fix]:
    force, place = (change.base, change.base_place) if base else (change.force, change.place)
    violations = check(force).violations
    return [fix for each in violations if Place.of(each.path) == place for fix in each.fixes]


def _same_fix_now(change: Change, old: Fix) -> Fix:
    """The newest revision's fix that does the same thing to the same, unchanged parts."""

    def touched(fix: Fix, *, base: bool) -> list[object]:
        force = change.base if base else change.force
        places = (Place.of(step["path"]) for step in fix.patch)
        return [p.part_of(force.document) for p in places if p.level != "force" and p.is_in(force)]

    for new in _fixes(change, base=False):
        if new.label == old.label and touched(new, base=False) == touched(old, base=True):
            return new
    raise ConflictError
