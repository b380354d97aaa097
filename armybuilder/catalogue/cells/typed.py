"""Reading what a keeper types: text, numbers, lists and simple YAML. Each reader raises
ValueError with the cause.
"""

import re
from decimal import Decimal
from typing import Any
from unicodedata import normalize

import yaml

from rules.catalogue.points import Points, tidy

LONGEST_TEXT = 20_000
LARGEST_NUMBER = 1_000_000_000
_DEEPEST = 20

_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '’\u00a0\u202f])\d{3}(?:\1\d{3})*(?=$|(?!\1)[.,]\d+$)")
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．", "0123456789.")
_FLAGS = {
    True: ("yes", "y", "true", "1", "1.0", "1,0", "x"),
    False: ("no", "n", "false", "0", "0.0", "0,0", ""),
}


def text(raw: str, longest: int = LONGEST_TEXT) -> str:
    if found := _UNSTORABLE.search(raw):
        raise ValueError(f"it holds the invisible character U+{ord(found[0]):04X}")
    if len(raw) > longest:
        raise ValueError(f"it is longer than {longest:,} characters")
    return normalize("NFC", re.sub("\r\n?", "\n", raw)).strip()


def number(raw: str, expected: object = None) -> Points:
    """With a decimal point or comma. "1,500" could be either, so it must match `expected`."""
    digits = raw.strip().replace("−", "-").replace("½", ".5").replace(" .5", ".5")
    digits = digits.translate(_FULL_WIDTH)
    sign = -1 if digits.startswith("-") else 1
    digits = digits[1:] if digits.startswith(("-", "+")) else digits
    if grouped := _GROUPED.match(digits):
        ungrouped = digits.replace(grouped[1], "")
        if grouped[1] in ".," and len(digits) == len(ungrouped) + 1 == grouped.end():
            readings = [sign * tidy(Decimal(one)) for one in (ungrouped, digits.replace(",", "."))]
            if agreeing := [one for one in readings if str(one) == str(expected)]:
                return agreeing[0]
            raise ValueError(
                f"it could mean {readings[0]} or {readings[1]}; "
                "write it with no thousands separator and at most two decimals"
            )
        digits = ungrouped
    digits = digits.replace(",", ".")
    if not _NUMBER.fullmatch(digits):
        raise ValueError("it is not a number")
    if Decimal(digits) > LARGEST_NUMBER:
        raise ValueError("the number is too large")
    # Rounding drops the noise that a spreadsheet's arithmetic leaves, as in 6.499999999999999.
    return tidy(sign * round(Decimal(digits), 9))


def cost(raw: str, expected: object = None) -> Points:
    points = number(raw, expected)
    if not -1_000_000 <= points <= 1_000_000:
        raise ValueError("a cost is at most 1,000,000")
    if points != round(points, 4):
        raise ValueError("a cost has at most four decimals")
    return points


def flag(raw: str) -> bool:
    for value, spellings in _FLAGS.items():
        if raw.strip().lower() in spellings:
            return value
    raise ValueError("write yes or no")


def items(raw: str, separators: str = ";,\n") -> list[str]:
    """Split a list, but never inside brackets: "LAC (Arm, Split:2), LRP" has two items."""
    parts, depth = [""], 0
    for character in raw:
        depth = max(0, depth + (character in "([") - (character in ")]"))
        if character in separators and (depth == 0 or character == "\n"):
            parts.append("")
            depth = 0
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def from_yaml(raw: str) -> Any:
    """JSON values only. Unlike YAML 1.1, `no`, `on`, `1:30` and dates are text."""
    try:
        node = yaml.compose(text(raw), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"the YAML has a mistake{line}: {error.problem}") from None
    except (yaml.YAMLError, RecursionError, OverflowError):
        raise ValueError("it can't be read as YAML") from None
    return None if node is None else _plain(node, set(), 0)


def _plain(node: yaml.Node, seen: set[int], depth: int) -> Any:
    line = f"line {node.start_mark.line + 1}"
    if id(node) in seen:
        raise ValueError(f"the anchor on {line} is reused; write the value out each time")
    if depth > _DEEPEST:
        raise ValueError(f"{line} nests more than {_DEEPEST} deep")
    seen.add(id(node))
    if isinstance(node, yaml.ScalarNode):
        text(node.value)
        return node.value if node.style else _scalar(node.value)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, seen, depth + 1) for item in node.value]
    mapping = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise ValueError(f"a key on {line} is not plain text")
        if text(key.value) in mapping:
            raise ValueError(f"{key.value} stands twice (line {key.start_mark.line + 1})")
        mapping[text(key.value)] = _plain(value, seen, depth + 1)
    return mapping


def _scalar(raw: str) -> Any:
    if re.fullmatch(r"[-+]?(?:0|[1-9][0-9]{0,14})", raw):
        return int(raw)
    if re.fullmatch(r"[-+]?[0-9]{1,15}\.[0-9]+", raw):
        return float(raw)
    words = {"true": True, "false": False, "null": None, "~": None, "": None}
    return words.get(raw.lower() if raw in (raw.upper(), raw.title()) else raw, raw)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


class Inline(list[Any]):
    """A list that `to_yaml` writes in brackets, whatever it holds."""


class Block(dict[str, Any]):
    """A mapping that `to_yaml` writes one key to a line, however short."""


_Dumper.add_representer(
    Inline, lambda dumper, data: dumper.represent_sequence("tag:yaml.org,2002:seq", data, True)
)
_Dumper.add_representer(
    Block,
    lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data.items(), False),
)


def to_yaml(value: Any, *, one_line: bool = False) -> str:
    written = yaml.dump(
        Block(value) if isinstance(value, dict) and not one_line else value,
        Dumper=_Dumper,
        default_flow_style=one_line or None,
        sort_keys=False,
        allow_unicode=True,
        width=LONGEST_TEXT if one_line else 100,
    )
    return written.removesuffix("...\n").strip()
