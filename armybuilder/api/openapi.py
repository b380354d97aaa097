"""Describing routes in OpenAPI, from the same structs that the replies are made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from armybuilder.api import document_schema
from armybuilder.api.document_schema import Schema, ref
from armybuilder.api.problems import MEDIA_TYPE, Refusal

View = TypeVar("View", bound=Callable[..., Any])

JSON = "application/json"
FORCE = {JSON: ref("Force")}
_structs: list[type] = []


def schema_of(struct: type) -> Schema:
    _structs.append(struct)
    return ref(struct.__name__)


def page_of(struct: type) -> Schema:
    link = {"type": ["string", "null"]}
    results = {"type": "array", "items": schema_of(struct)}
    properties = {"count": {"type": "integer"}, "next": link, "previous": link, "results": results}
    return {"type": "object", "required": list(properties), "properties": properties}


def query(name: str, description: str, kind: type = str, **more: Any) -> OpenApiParameter:
    return OpenApiParameter(name, kind, description=description, **more)


def header(name: str, description: str) -> OpenApiParameter:
    return OpenApiParameter(name, str, OpenApiParameter.HEADER, description=description)


def reply_header(name: str, description: str, *statuses: int) -> OpenApiParameter:
    return OpenApiParameter(name, str, "header", description=description, response=[*statuses])


PAGING = (query("page", "From 1.", int), query("page_size", "100 by default; 1,000 at most.", int))


def documented(
    name: str,
    replies: Mapping[Any, Schema | None],
    *,
    body: Schema | None = None,
    parameters: Sequence[OpenApiParameter] = (),
    refusals: Iterable[int] = (),
    token: bool | None = None,
) -> Callable[[View], View]:
    """`token` is False where one is optional. By default the view's authentication decides."""
    statuses = sorted({400, 503, *refusals, *([413] if body else [])})
    responses: dict[Any, Any] = {
        key: OpenApiResponse(schema, HTTPStatus(key[0] if isinstance(key, tuple) else key).phrase)
        for key, schema in replies.items()
    }
    for status in statuses:
        responses[status, MEDIA_TYPE] = OpenApiResponse(ref("Refusal"), HTTPStatus(status).phrase)
    bearer: Any = None if token is None else [{"bearer": []}] if token else [{"bearer": []}, {}]
    parameters = [*parameters, reply_header("Retry-After", "Seconds to wait.", 429, 503)]
    return extend_schema(
        operation_id=name, request=body, responses=responses, parameters=parameters, auth=bearer
    )


def add_components(result: Schema, **_: Any) -> Schema:
    """drf-spectacular's postprocessing hook."""
    types = list(dict.fromkeys([Refusal, *_structs]))
    found = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")[1]
    schemas = result.setdefault("components", {}).setdefault("schemas", {})
    schemas.update(_decimals_as_numbers(found) | document_schema.COMPONENTS)
    return result


def _decimals_as_numbers(node: Any) -> Any:
    if isinstance(node, list):
        return [_decimals_as_numbers(child) for child in node]
    if not isinstance(node, dict):
        return node
    if node.get("format") == "decimal":
        return {"type": "number"}
    return {key: _decimals_as_numbers(child) for key, child in node.items()}
