"""What anyone but the owner sees of a force, in a game that has secret upgrades."""

from msgspec import json
from msgspec.structs import replace

from rules.checking.checker import check
from rules.document.draft import Document
from rules.document.force import Force
from rules.document.reader import read
from rules.document.report import Note, Report, Violation
from rules.document.unchecked import VERDICT_KEY, WITHHELD_KEY
from rules.document.writer import write

SECRET_TAG = "secret"
_HIDDEN_ERROR = "Something that only the owner can see breaks a rule."


def hides_something(force: Force) -> bool:
    return bool(force.ruleset.game.secrecy_notice) and any(
        SECRET_TAG in bought.upgrade.tags
        for squad in force.squads()
        for upgrades in (squad.upgrades, *(line.upgrades for line in squad.lines))
        for bought in upgrades
    )


def without_mark(document: Document) -> Document:
    """A public version as a force in its own right. An export's verdict goes with the mark."""
    return {key: value for key, value in document.items() if key not in (WITHHELD_KEY, VERDICT_KEY)}


def public_view(force: Force, *, fixes: bool = True, current: str = "") -> tuple[Force, Report]:
    """The force less its secrets and marked so, and its report with the true verdict."""
    notice = force.ruleset.game.secrecy_notice
    if not notice:
        return force, check(force, fixes=fixes, current=current)
    shown = read(_public_document(force), force.ruleset)
    report = check(shown, fixes=fixes, current=current)
    report = replace(report, notes=(Note("Secret equipment", notice), *report.notes))
    if report.legal:
        codes = sorted({error.code for error in check(force, fixes=False).errors})
        hidden = tuple(Violation(code, "error", _HIDDEN_ERROR) for code in codes)
        report = replace(report, legal=not hidden, violations=hidden + report.violations)
    # Marked only now: the report stands for the whole force, which the document can't.
    return read({WITHHELD_KEY: True, **shown.document}, force.ruleset, like=shown), report


def _public_document(force: Force) -> Document:
    # Rewritten whether or not it holds a secret, or the rewriting would give one away.
    document = write(force)
    secret = {u.id for u in force.ruleset.catalogue.data.upgrades if SECRET_TAG in u.tags}
    for group in document["groups"]:
        for role in ("primary", "support"):
            squad = group.get(role, {})
            for owner in (squad, *squad.get("models", ())):
                _remove_upgrades(owner, secret)
            if "models" in squad:
                squad["models"] = _merged(squad["models"])
        if group.get("support") == {}:
            del group["support"]
    return document


def _remove_upgrades(owner: Document, secret: set[str]) -> None:
    kept = [
        entry
        for entry in owner.get("upgrades", ())
        if (entry["id"] if isinstance(entry, dict) else entry) not in secret
    ]
    if kept:
        owner["upgrades"] = kept
    else:
        owner.pop("upgrades", None)


def _merged(lines: list[Document]) -> list[Document]:
    merged: dict[bytes, Document] = {}
    for line in lines:
        count = line.pop("count", 1)
        upgrades = sorted(json.encode(entry, order="sorted") for entry in line.get("upgrades", ()))
        first = merged.setdefault(json.encode({**line, "upgrades": upgrades}, order="sorted"), line)
        if first is not line:
            count += first.get("count", 1)
        if count > 1:
            first["count"] = count
    return list(merged.values())
