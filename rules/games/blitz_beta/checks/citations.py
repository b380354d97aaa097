"""The one way that a check states a finding: by the passage of the book that it enforces."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from rules.document.findings import Finding, Remedy
from rules.games.blitz_beta.sublists.compiling import Rule

_Remedies = Callable[[], Iterable[Remedy]]


class Citation(Struct, frozen=True):
    code: str
    source: str
    ruling: str

    def error(
        self, message: str, path: str, fix: _Remedies, excess: int = 1, unfinished: bool = False
    ) -> Finding:
        source, ruling = self.source, self.ruling
        return Finding(self.code, message, path, source, ruling, False, unfinished, excess, fix)

    def warning(self, message: str, path: str) -> Finding:
        return Finding(self.code, message, path, self.source, self.ruling, warning=True)

    def changed_by(self, rule: Rule[Any] | None) -> "Citation":
        """The same code, but citing the faction's or sub-list's rule that decided it, if any."""
        return Citation(self.code, rule.source, rule.ruling) if rule else self


def cite(rule: Rule[Any]) -> Citation:
    return Citation(rule.code, rule.source, rule.ruling)
