"""The one checker: a force in, its report out."""

from typing import Any

from rules.catalogue.sources import without_lines
from rules.checking.fixes import find_fixes
from rules.checking.trials import Rechecker
from rules.document.findings import Finding
from rules.document.force import Force
from rules.document.report import Fix, Note, Report, Violation


def check(force: Force, *, fixes: bool = True, current: str = "") -> Report:
    """`current` is the newest catalogue version; a force checked against another is warned."""
    rechecker = Rechecker(force)
    game, version = force.ruleset.game, force.ruleset.catalogue.version
    findings = sorted(rechecker.verdict.findings, key=lambda finding: finding.warning)
    if current and current != version:
        message = "This was checked against an older catalogue, so prices and stats may differ."
        findings.append(Finding("old-catalogue", message, "/catalogue", "Catalogue", warning=True))
    legal = not findings or findings[0].warning
    found = find_fixes(rechecker, findings) if fixes and not legal else [()] * len(findings)
    description = rechecker.verdict.assessment.describe()
    notice = (Note(game.name, game.notice),) if game.notice else ()
    return Report(
        legal=legal,
        cost=rechecker.verdict.cost,
        limit=force.limit,
        catalogue=version,
        violations=tuple([_violation(force, *pair) for pair in zip(findings, found, strict=True)]),
        groups=description.groups,
        price=description.price,
        notes=notice + tuple(map(_cited, description.notes)),
    )


def _cited(note: Note) -> Note:
    return Note(note.title, note.text, without_lines(note.source))


def _violation(force: Force, finding: Finding, fixes: tuple[Fix, ...]) -> Violation:
    return Violation(
        finding.code,
        "warning" if finding.warning else "error",
        finding.message,
        _present_part(force.document, finding.path),
        without_lines(finding.source),
        finding.ruling,
        fixes,
        finding.unfinished,
    )


def _present_part(node: Any, path: str) -> str:
    """As much of the path as the document has: a rule may point at a squad that was left out."""
    steps = path.split("/")
    for depth, step in enumerate(steps[1:], 1):
        key = step.replace("~1", "/").replace("~0", "~")
        try:
            node = node[int(key) if isinstance(node, list) else key]
        except (LookupError, TypeError, ValueError):
            return "/".join(steps[:depth])
    return path
