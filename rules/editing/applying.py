"""Applying a named command to a force."""

from collections.abc import Collection, Mapping

from rules.document.draft import Document, ForceDraft
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.reader import read
from rules.editing.commands import COMMANDS
from rules.editing.commands.change import Change, ConflictError, Done, NotSavedError
from rules.editing.commands.fields import explain
from rules.editing.following import follow
from rules.editing.places import Place

NOT_UNDERSTOOD = "The builder did not understand that. This is the latest list."
_OVERTAKEN = "Your change just before had moved or removed that. This is the latest list."


def apply_command(
    force: Force,
    name: str,
    place: Place,
    arguments: Mapping[str, str],
    *,
    base: Force | None = None,
    contested: bool = False,
    touched: Collection[str] = (),
) -> tuple[Force, Done]:
    """The force after one of `COMMANDS`, and what was done. Raises NotSavedError.

    If the player chose it from an earlier revision, `base`, then `place` is a place in that one,
    and both forces are as `write` spells them. See `Change` for `contested` and `touched`.
    """
    command, base = COMMANDS.get(name), base or force
    if not (command and place.level in command.levels and place.is_in(base)):
        raise NotSavedError(NOT_UNDERSTOOD)
    now = follow(place, base.document, force.document)
    if now is None and not contested:
        if name == "fewer" and not _has_twin(place, base):
            # One tap more than the line had models.
            return force, Done("")
        raise NotSavedError(_OVERTAKEN)
    if now is None or base.ruleset.game is not force.ruleset.game:
        raise ConflictError
    changed = place.part_of(base.document) != now.part_of(force.document)
    if changed and contested and not command.merges:
        raise ConflictError
    change = Change(
        force=force,
        place=now,
        draft=ForceDraft(force.document),
        base=base,
        base_place=place,
        arguments=arguments,
        contested=contested,
        touched=touched,
    )
    try:
        done = command.run(change)
        return read(change.draft.document, force.ruleset, like=force), done
    except UnreadableError as error:
        raise NotSavedError(explain(error)) from None


def _has_twin(line: Place, force: Force) -> bool:
    lines: list[Document] = line.parent.part_of(force.document)["models"]
    return lines.count(line.part_of(force.document)) > 1
