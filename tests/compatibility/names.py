"""Lists the public Python names of the code that is imported, each with its parameters.

A line is `module:name`, then `(parameters)` if it can be called; `=...` stands for any default.
Run as a file, it prints the list for whichever checkout is the working directory.
"""

import ast
import inspect
import os
import sys
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import django
from msgspec import NODEFAULT, Struct

_PACKAGES = ("armybuilder", "rules")


def public_names(root):
    for package in _PACKAGES:
        for path in sorted((root / package).rglob("*.py")):
            parts = path.relative_to(root).with_suffix("").parts
            parts = parts[:-1] if parts[-1] == "__init__" else parts
            if "migrations" not in parts and not any(part.startswith("_") for part in parts):
                yield from _of_module(".".join(parts), ast.parse(path.read_bytes()).body)


def signature_of(value):
    if not (isinstance(value, type) and issubclass(value, Struct)):
        return inspect.signature(value)
    # msgspec's own signature evaluates annotations, and fails on one that is only for mypy.
    fields, defaults = value.__struct_fields__, value.__struct_defaults__
    defaults = (NODEFAULT,) * (len(fields) - len(defaults)) + defaults
    return inspect.Signature(
        Parameter(
            field,
            Parameter.POSITIONAL_OR_KEYWORD
            if field in value.__match_args__
            else Parameter.KEYWORD_ONLY,
            default=Parameter.empty if default is NODEFAULT else default,
        )
        for field, default in zip(fields, defaults, strict=True)
    )


def _of_module(name, body):
    yield f"{name}:"
    # These two configure Django as they load, so their names are listed but not looked up.
    module = None if name.endswith(("wsgi", "server_settings")) else import_module(name)
    for member, node in _defined(body):
        value = getattr(module, member, None)
        yield f"{name}:{member}{_parameters(node, value)}"
        if isinstance(node, ast.ClassDef):
            for inner, definition in _defined(node.body):
                if hasattr(value, inner):
                    found = getattr(value, inner)
                    yield f"{name}:{member}.{inner}{_parameters(definition, found)}"


def _defined(body):
    found = {}
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            found[node.name] = node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                for part in getattr(target, "elts", [target]):
                    if isinstance(part, ast.Name):
                        found[part.id] = node
    return [(name, node) for name, node in found.items() if name[0] != "_" and name != "Meta"]


def _parameters(node, value):
    if isinstance(node, ast.Assign | ast.AnnAssign) or not callable(value):
        return ""
    try:
        signature = signature_of(value)
    except ValueError:  # A class that keeps a built-in's constructor.
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(*public_names(Path.cwd()), sep="\n")
