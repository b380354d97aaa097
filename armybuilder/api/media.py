"""Reading requests and writing replies. msgspec does both, at a fraction of a serializer's cost."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.core.exceptions import RequestDataTooBig
from django.utils.http import parse_header_parameters
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from rules.document import limits
from rules.document.decoding import decode_declared, decode_json, encode_json


def read_body(stream: IO[bytes] | Any) -> bytes:
    data: bytes = stream.read(limits.BODY_BYTES + 1) if stream is not None else b""
    if len(data) > limits.BODY_BYTES:
        raise RequestDataTooBig
    return data


def charset_of(media_type: str | None) -> str:
    return parse_header_parameters(media_type or "")[1].get("charset", "")


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        data, charset = read_body(stream), charset_of(media_type)
        return decode_json(decode_declared(data, charset).encode() if charset else data)


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else encode_json(data)


class FirstChoice(BaseContentNegotiation):
    """Each route has one format, so a missing or careless header (curl's default) is no fault."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
