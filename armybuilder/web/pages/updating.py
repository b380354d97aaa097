"""Moving a force to the current catalogue, after seeing what that would change."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from msgspec import Struct

from armybuilder import tokens
from armybuilder.forces import store
from armybuilder.forces.checking import Checked, check_document, check_today
from armybuilder.forces.models import StoredForce
from armybuilder.web.pages import inputs
from armybuilder.web.pages.owning import conflict
from armybuilder.web.visitors import own_force
from rules.report import SquadReport, StatLine


class Effect(Struct, frozen=True):
    """One figure that the update would change."""

    place: str
    what: str
    old: str
    new: str


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def update(request: HttpRequest, force_id: str) -> HttpResponse:
    stored = own_force(request, force_id)
    pinned = check_document(stored.document, fixes=False)
    today = check_today(pinned, stored.document) if pinned.outdated else None
    if request.method == "POST":
        return _take(request, stored, today)
    context = {
        "stored": stored,
        "game": pinned.force.ruleset.game,
        "pinned": pinned,
        "today": today,
        "submission": tokens.new_token(),
    }
    if today:
        before, after = ({error.message for error in one.report.errors} for one in (pinned, today))
        context["effects"] = effects(pinned, today)
        context["new_errors"] = [e for e in today.report.errors if e.message not in before]
        context["cleared_errors"] = [e for e in pinned.report.errors if e.message not in after]
    return render(request, "pages/update.html", context)


def _take(request: HttpRequest, stored: StoredForce, today: Checked | None) -> HttpResponse:
    """The owner agreed to one revision and one version; if either has moved, they look again."""
    submission = inputs.text(request.POST, "submission")
    seen = inputs.number(request.POST, "base"), inputs.text(request.POST, "version")
    try:
        if today is None or seen != (stored.head, today.current):
            raise store.StaleError
        label = f"Updated to catalogue {today.current}"
        store.save(stored, today.force.document, label=label, submission=submission)
    except store.StaleError:
        if not store.was_applied(stored, submission):
            return conflict(request, stored, "update")
    messages.success(request, "The force now uses the current catalogue. Undo takes it back.")
    return redirect("builder", stored.pk)


def effects(pinned: Checked, today: Checked) -> list[Effect]:
    """Both are one document, so their figures come in the same order."""
    found = [
        Effect(place, what, old.get(what, ""), new.get(what, ""))
        for (place, old), (_, new) in zip(_figures(pinned), _figures(today), strict=True)
        for what in old | new
        if old.get(what, "") != new.get(what, "")
    ]
    return list(dict.fromkeys(found))


def _figures(checked: Checked) -> Iterator[tuple[str, dict[str, str]]]:
    force, report = checked.force, checked.report
    words = force.ruleset.game.words
    notes = {note.title: note.text for note in report.notes}
    yield words.force, {part.label: f"{part.cost} {words.points}" for part in report.price} | notes
    for group, shown in zip(force.groups, report.groups, strict=True):
        for squad, fielded in zip(group.squads, (shown.primary, shown.support), strict=True):
            fielded = fielded or SquadReport(cost=0, actions=0)
            yield group.label, {part.label: f"{part.cost} {words.points}" for part in fielded.price}
            for line, model in zip(squad.lines, fielded.models, strict=True):
                bought = (line.unit, *(one.upgrade for one in line.upgrades))
                figures = {
                    "Name": model.unit_name,
                    "Price each": f"{model.each} {words.points}",
                    "Retired": ", ".join(record.name for record in bought if record.retired),
                    **_stat_figures(model.stats),
                }
                yield f"{group.label}, {line.label}", figures


def _stat_figures(stats: StatLine) -> dict[str, str]:
    figures = {
        **stats.values,
        "Weapons": ", ".join(weapon.label for weapon in stats.weapons),
        "Traits": ", ".join(stats.traits),
    }
    for weapon in stats.weapons:
        figures |= {f"{weapon.code} {name}": value for name, value in weapon.stats.items()}
        figures[f"{weapon.code} traits"] = ", ".join(weapon.traits)
    for part, line in stats.components.items():
        figures |= {f"{part} {name}": value for name, value in _stat_figures(line).items()}
    return figures
