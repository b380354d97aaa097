"""Bytes to JSON and back, forgiving about encodings and strict about everything else."""

import codecs
import json
from typing import Any

import msgspec
from charset_normalizer import from_bytes

from rules.catalogue.names import quoted
from rules.document import limits
from rules.document.errors import UnreadableError

_ENCODER = msgspec.json.Encoder(decimal_format="number")
_DECODER = msgspec.json.Decoder()
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Python has codecs of these names, but no text is saved in them.
_NOT_CHARSETS = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7"}
_TOO_DEEP = f"The document nests more than {limits.DEPTH} deep."


def encode_json(value: object) -> bytes:
    return _ENCODER.encode(value)


def decode_stored(text: str) -> dict[str, Any]:
    """A document that `encode_json` wrote, which needs none of `decode_json`'s checks."""
    document: dict[str, Any] = _DECODER.decode(text)
    return document


def decode_text(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 with or without a mark, or Windows-1252."""
    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise UnreadableError.at("", "This is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


def decode_declared(data: bytes, charset: str) -> str:
    """Text in the charset that its sender named."""
    try:
        if codecs.lookup(charset).name not in _NOT_CHARSETS:
            return data.decode(charset).removeprefix("\ufeff")
    except UnicodeError:
        raise UnreadableError.at(
            "",
            f"This is not text in the charset {quoted(charset)}, which the request names. "
            "Name the right one, or none.",
        ) from None
    except (LookupError, ValueError):
        pass
    raise UnreadableError.at("", f"The charset {quoted(charset)} is unknown. Send UTF-8.")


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
