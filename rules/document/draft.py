"""Editing a force document without touching the original, and the JSON Patch that results."""

from collections.abc import Callable
from typing import Any

from rules.document import values

Document = dict[str, Any]
Patch = list[dict[str, Any]]

_CONTAINERS = (dict, list)


def upgrade_entry(upgrade: str, on: str = "", count: int = 1) -> str | Document:
    """An upgrade as a document writes it, in the shortest form."""
    entry: Document = {"id": upgrade}
    if on:
        entry["on"] = on
    if count != 1:
        entry["count"] = count
    return entry if len(entry) > 1 else upgrade


class ForceDraft:
    """A copy-on-write document. What an edit leaves alone stays the same object, which is how a
    re-check knows that a group is unchanged.

    Paths are JSON Pointers into the document as it stands. Only removing an entry moves others,
    so an edit that removes several goes from the last to the first.
    """

    def __init__(self, document: Document) -> None:
        self.document = dict(document)
        self.patch: Patch = []
        self._copies: dict[int, Any] = {}

    def get(self, path: str) -> Any:
        """The value at the path, or None."""
        node: Any = self.document
        for step in path.split("/")[1:]:
            if isinstance(node, dict):
                node = node.get(step)
            elif isinstance(node, list) and node and (index := int(step)) < len(node):
                node = node[index]
            else:
                return None
        return node

    def set(self, path: str, value: Any) -> None:
        """Set a field or a list's entry. None removes a field."""
        if value is None:
            parent, _, key = path.rpartition("/")
            if key in (self.get(parent) or ()):
                self.remove(path)
            return
        node, step = self._writable_parent(path)
        operation = "replace" if isinstance(node, list) or step in node else "add"
        node[step] = value
        self.patch.append({"op": operation, "path": path, "value": value})

    def append(self, path: str, value: Any) -> str:
        """Add to the end of a list, which is made if need be. Returns the entry's path."""
        entries = self.get(path)
        if not entries:
            self.set(path, [value])
            return f"{path}/0"
        entry = f"{path}/{len(entries)}"
        self.insert(entry, value)
        return entry

    def insert(self, path: str, value: Any) -> None:
        node, step = self._writable_parent(path)
        node.insert(step, value)
        self.patch.append({"op": "add", "path": path, "value": value})

    def remove(self, path: str) -> None:
        node, step = self._writable_parent(path)
        del node[step]
        self.patch.append({"op": "remove", "path": path})

    def add_models(self, squad: str, unit: str, count: int = 1, **fields: Any) -> str:
        """Add a line to a squad. Returns its path."""
        line = {"unit": unit, "count": count if count > 1 else None, **fields}
        return self.append(
            f"{squad}/models",
            {key: value for key, value in line.items() if not values.absent(value)},
        )

    def drop_models(self, line: str, count: int = 1) -> None:
        left = values.count(self.get(f"{line}/count")) - count
        if left > 0:
            self.set(f"{line}/count", left if left > 1 else None)
        else:
            self.remove(line)

    def single_out(self, line: str, count: int = 1) -> str:
        """The path of a line holding just `count` of these models, split off if there are more."""
        if values.count(self.get(f"{line}/count")) <= count:
            return line
        split = _copied(self.get(line))
        del split["count"]
        if count > 1:
            split["count"] = count
        self.drop_models(line, count)
        return self.append(line.rpartition("/")[0], split)

    def change_models(self, line: str, count: int = 1, /, **fields: Any) -> str:
        """Set fields (None removes one) on `count` of a line's models. Returns their path."""
        line = self.single_out(line, count)
        for key, value in fields.items():
            self.set(f"{line}/{key}", value)
        return line

    def move_models(self, line: str, squad: str, count: int = 1) -> None:
        line = self.single_out(line, count)
        self.append(f"{squad}/models", _copied(self.get(line)))
        self.remove(line)

    def add_upgrade(self, owner: str, upgrade: str, on: str = "", count: int = 1) -> str:
        """Give a squad, or every model of a line, an upgrade. Returns its path."""
        return self.append(f"{owner}/upgrades", upgrade_entry(upgrade, on, count))

    def _writable_parent(self, path: str) -> tuple[Any, Any]:
        steps = path.split("/")
        last = steps.pop()
        node: Any = self.document
        for depth, step in enumerate(steps[1:], 2):
            key: Any = int(step) if isinstance(node, list) else step
            child = node[key] if isinstance(node, list) else node.get(key)
            if id(child) not in self._copies:
                if not isinstance(child, _CONTAINERS) or child == []:
                    child = {}
                    self.patch.append({"op": "add", "path": "/".join(steps[:depth]), "value": {}})
                child = node[key] = child.copy()
                self._copies[id(child)] = child
            node = child
        if isinstance(node, list):
            return node, int(last)
        return node, last.replace("~1", "/").replace("~0", "~")


Edit = Callable[[ForceDraft], object]


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(child) for key, child in value.items()}
    return [_copied(child) for child in value] if isinstance(value, list) else value
