"""A program written against a released schema keeps working."""

import json

import jsonschema
import pytest

from tests.compatibility.keep_release import RELEASES

_PROSE = {"description", "summary", "examples", "title", "info", "tags"}


def losses(old, new, path=""):
    """Where `new` lacks or changes something that `old` has."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in _PROSE and not path.endswith("/properties"):
                continue
            if key == "enum" and "anyOf" in new:  # The same values, described another way.
                accepts = jsonschema.Draft202012Validator(new).is_valid
                yield from (f"{path}/enum: {entry}" for entry in value if not accepts(entry))
                continue
            yield from losses(value, new.get(key), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        for entry in old:
            if all(any(losses(entry, other, path)) for other in new):
                yield f"{path}: {entry}"
    elif old != new:
        yield path


def demands(schema):
    """What a request must have."""
    for route, operations in schema["paths"].items():
        for method, operation in operations.items():
            for parameter in operation.get("parameters", ()):
                if parameter.get("required"):
                    yield f"{method} {route}", parameter["name"]
    for name in ("Force", "Group", "Squad", "Model"):
        for field in schema["components"]["schemas"][name]["required"]:
            yield name, field


def test_losses_are_noticed_and_additions_are_not():
    old = {"properties": {"title": {"type": "string"}}, "enum": ["a", "b"], "description": "x"}
    assert list(losses(old, old | {"enum": ["c", "b", "a"], "description": "y", "more": 1})) == []
    assert list(losses(old, {"properties": {}, "enum": ["a"]})) == ["/properties/title", "/enum: b"]
    assert list(losses({"enum": ["a", 1]}, {"anyOf": [{"type": "string"}]})) == ["/enum: 1"]


@pytest.mark.django_db
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_the_schema_only_grows(client, release):
    old = json.loads((release / "openapi.json").read_text(encoding="utf-8"))
    new = client.get("/api/v1/schema/").json()
    assert list(losses(old, new)) == []
    known = {f"{method} {route}" for route, methods in old["paths"].items() for method in methods}
    known |= old["components"]["schemas"].keys()
    assert {demand for demand in demands(new) if demand[0] in known} <= set(demands(old))
