"""Form fields that show a value as text and read it back."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.html import escape

from armybuilder.catalogue.cells import typed
from armybuilder.catalogue.cells.stats import Stat
from armybuilder.catalogue.records.content import same
from rules.catalogue.points import tidy

_HINTS = {
    "text": "",
    "number": "A number. ",
    "number or text": "",
    "flag": "Yes or no. ",
    "list": "Put a semicolon or a new line between entries. ",
    "yaml": "Written as YAML. ",
}


class TypedField(forms.Field):
    """Its initial value is the text to show, and `read` raises ValueError with the cause."""

    def __init__(self, read: Callable[[str], Any], *, rows: int = 0, **options: Any) -> None:
        wide = {"class": "catalogue-text", "spellcheck": "false"}
        widget = forms.Textarea(wide | {"rows": rows}) if rows else forms.TextInput
        super().__init__(**{"required": False, "widget": widget, **options})
        self.read = read

    def to_python(self, value: str | None) -> Any:
        try:
            return self.read(value or "")
        except ValueError as error:
            raise forms.ValidationError(sentence(str(error))) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return not same(self.read(initial or ""), self.read(data or ""))
        except ValueError:
            return True


def sentence(cause: str) -> str:
    return cause[:1].upper() + cause[1:] + ("" if cause.endswith((".", "?")) else ".")


def list_field(values: Any, separators: str = ";,\n", **options: Any) -> TypedField:
    text = "; ".join(values)

    def read(raw: str) -> list[str]:
        return list(values) if raw == text else typed.items(typed.text(raw), separators)

    return TypedField(read, initial=text, rows=1 + len(text) // 70, **options)


def yaml_field(mapping: dict[str, Any], least_rows: int = 2, **options: Any) -> TypedField:
    text = typed.to_yaml(mapping) if mapping else ""

    def read(raw: str) -> dict[str, Any]:
        if typed.text(raw) == text:
            return mapping
        value = typed.from_yaml(raw)
        if not isinstance(value, dict | None):
            raise ValueError("start each entry on a new line with its name, a colon and a space")
        return value or {}

    return TypedField(read, initial=text, rows=max(least_rows, text.count("\n") + 2), **options)


def cost_field(cost: Any, points: str) -> TypedField:
    return TypedField(
        lambda raw: typed.cost(raw, cost) if raw.strip() else None,
        initial="" if cost is None else str(tidy(cost)),
        help_text=f"In {points}, such as 6 or 0.5. Leave it empty where the book prints no price.",
    )


def stat_field(stat: Stat, current: Any) -> TypedField:
    text = stat.write(current)
    example = f"Such as {stat.example}" if 0 < len(stat.example) < 120 else ""
    label = stat.key.replace("_", " ")
    return TypedField(
        lambda raw: stat.read(raw, current),
        initial=text,
        rows=2 + len(text) // 70 if stat.shape in ("list", "yaml") or len(text) > 40 else 0,
        label=label.upper() if len(label) < 3 else label.capitalize(),
        help_text=escape(_HINTS[stat.shape] + example),
    )
