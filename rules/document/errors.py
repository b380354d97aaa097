"""How a force that can't be read is refused."""

from collections.abc import Iterable

from msgspec import Struct


class Problem(Struct, frozen=True, omit_defaults=True):
    """One reason for a refusal. `path` is a JSON Pointer; `nearest` are ids that do exist."""

    path: str
    message: str
    nearest: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


class UnreadableError(ValueError):
    """The document is not a force. An illegal force is an ordinary result, never this."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def at(cls, path: str, message: str, nearest: Iterable[str] = ()) -> "UnreadableError":
        return cls([Problem(path, message, tuple(nearest))])
