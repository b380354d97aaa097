"""Makes a `_moved.py` table's old paths and names import from their new homes."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any


class OldNames(MetaPathFinder, Loader):
    """A row is `"old.module": "new.module"`, or `"old.module:name": "new.module:name"`."""

    def __init__(self, moved: Mapping[str, str]) -> None:
        self._moved = moved
        self._lost_names = {old.partition(":")[0] for old in moved if ":" in old}
        self._packages = {old.rpartition(".")[0] for old in moved if ":" not in old}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self._moved:
            return ModuleSpec(name, self, is_package=name in self._packages)
        spec = PathFinder.find_spec(name, path) if name in self._lost_names else None
        if spec and spec.origin:
            spec.loader = _WithLookUp(name, spec.origin, partial(self._look_up, name))
        return spec

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name in self._lost_names or name in self._packages:
            vars(module)["__getattr__"] = partial(self._look_up, name)
        else:
            # The very same module, so that patching it by its old path still works.
            sys.modules[name] = resolve_name(f"{self._moved[name]}:")

    def _look_up(self, module: str, name: str) -> Any:
        if new := self._moved.get(f"{module}:{name}"):
            return resolve_name(new)
        if f"{module}.{name}" in self._moved:
            return resolve_name(f"{module}.{name}:")
        home = resolve_name(f"{self._moved.get(module, module)}:")
        if name == "__all__":
            rows = [old.partition(":")[2] for old in self._moved if old.startswith(f"{module}:")]
            return [*rows, *(key for key in vars(home) if not key.startswith("_"))]
        if module in self._moved and not name.startswith("__"):
            return getattr(home, name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _WithLookUp(SourceFileLoader):
    """Loads a module that is still there, but has lost some names."""

    def __init__(self, name: str, path: str, look_up: object) -> None:
        super().__init__(name, path)
        self._look_up = look_up

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = self._look_up
        super().exec_module(module)
