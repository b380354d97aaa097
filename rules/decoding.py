"""Bytes to JSON and back, forgiving about encodings and strict about everything else."""

import codecs
import json
from typing import Any

import msgspec

from rules import limits
from rules.errors import UnreadableError
from rules.names import quoted

_ENCODER = msgspec.json.Encoder(decimal_format="number")
_DECODER = msgspec.json.Decoder()
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TOO_DEEP = f"The document nests more than {limits.DEPTH} deep."


def encode_json(value: object) -> bytes:
    return _ENCODER.encode(value)


def decode_stored(text: str) -> dict[str, Any]:
    """A document that `encode_json` wrote, which needs none of `decode_json`'s checks."""
    document: dict[str, Any] = _DECODER.decode(text)
    return document


def decode_text(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 with or without a mark, or Windows-1252."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data[:200].count(0) * 4 > len(data[:200]):
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    for candidate in (encoding,) if encoding else ("utf-8", "cp1252"):
        try:
            return data.decode(candidate).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise UnreadableError.at("", "This is not text in UTF-8, UTF-16 or Windows-1252.")


def decode_json(data: bytes) -> Any:
    if len(data) > limits.BODY_BYTES:
        raise UnreadableError.at("", "The document is larger than 1 MB.")
    try:
        try:
            value = _DECODER.decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError):
            data = decode_text(data).encode()
            value = _DECODER.decode(data)
        # A repeated key drops a colon on the way back, which is far cheaper to count than to hook.
        if data.count(b":") != _ENCODER.encode(value).count(b":") or b"\\u003" in data:
            json.loads(data, object_pairs_hook=_refuse_repeats, parse_int=str)
    except RecursionError:
        raise UnreadableError.at("", _TOO_DEEP) from None
    except msgspec.DecodeError as error:
        raise UnreadableError.at("", _explain(data, error)) from None
    return value


def check_depth(value: object, path: str) -> None:
    """Refuse a value at this pointer if it would take the document past the nesting limit."""
    level: list[Any] = [value]
    for _ in range(limits.DEPTH - path.count("/")):
        level = [
            child
            for item in level
            if isinstance(item, dict | list)
            for child in (item.values() if isinstance(item, dict) else item)
        ]
        if not level:
            return
    if any(isinstance(item, dict | list) for item in level):
        raise UnreadableError.at(path, _TOO_DEEP)


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    seen = set()
    for key, _ in pairs:
        if key in seen:
            raise UnreadableError.at(
                "", f"The key {quoted(key)} stands twice in one object, so one would be lost."
            )
        seen.add(key)


def _explain(data: bytes, error: msgspec.DecodeError) -> str:
    if not data.strip():
        return "The document is empty."
    try:
        json.loads(data, parse_int=str)
    except json.JSONDecodeError as cause:
        return f"This is not valid JSON: {cause.msg} at line {cause.lineno}, column {cause.colno}."
    except (ValueError, RecursionError):
        pass
    return f"This is not valid JSON: {error}."
