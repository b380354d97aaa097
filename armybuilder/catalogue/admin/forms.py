"""The form for one record. It is checked by compiling the draft with the record in it."""

import hashlib
import re
from functools import cached_property
from typing import Any

import msgspec
from django import forms
from django.utils.html import escape
from django.utils.text import slugify
from msgspec.structs import replace

from armybuilder.catalogue import drafts
from armybuilder.catalogue.admin import inputs
from armybuilder.catalogue.admin.overview import GameState
from armybuilder.catalogue.cells import typed
from armybuilder.catalogue.cells.stats import Stat, stats_of, updated
from armybuilder.catalogue.records import tables
from armybuilder.catalogue.records.content import TYPES, as_fields, by_id, with_record
from armybuilder.catalogue.review.mismatches import refusals
from rules.catalogue.errors import CatalogueError
from rules.catalogue.records import Purchase, Record, Unit
from rules.document import limits
from rules.document.decoding import encode_json

# Kinds whose id is a slug of the name. The others' ids are codes that stat lines use.
_SLUGGED = ("factions", "sublists", "units", "upgrades")
# A stat has a field of its own if the record has it, or one in this many of its kind do.
_COMMON = 4


class Editing:
    """What a form is about: a record of a game's draft, or a new one that may copy another."""

    def __init__(self, state: GameState, kind: str, key: str = "", copied: str = "") -> None:
        self.state, self.game, self.kind, self.key = state, state.game, kind, key
        self.is_published = key in by_id(state.published, kind)
        blank = {"faction": ""} if kind == "sublists" else {}
        self.record: Any = by_id(state.whole, kind).get(key or copied)
        if self.record is None:
            self.record = TYPES[kind](id="", name="", **blank)  # type: ignore[arg-type]
        elif not key:
            own: dict[str, Any] = {"mended": {}} if isinstance(self.record, Purchase) else {}
            self.record = replace(self.record, name="", aliases=(), source="", retired=False, **own)

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return stats_of(getattr(self.state.whole, self.kind))

    @cached_property
    def stat_fields(self) -> dict[str, Stat]:
        records = len(getattr(self.state.whole, self.kind))
        return {
            f"stat_{key}": stat
            for key, stat in self.stats.items()
            if key.isidentifier()
            and (key in self.record.stats or len(stat.samples) * _COMMON >= records)
        }

    @property
    def fingerprint(self) -> str:
        seen = as_fields(self.record) | {"aliases": None}
        return hashlib.sha256(encode_json(seen)).hexdigest()[:16] if self.key else ""

    def form_class(self) -> type["RecordForm"]:
        return type("RecordForm", (RecordForm,), {"editing": self, **self._fields()})

    def _fields(self) -> dict[str, forms.Field]:
        record, shown = self.record, [stat.key for stat in self.stat_fields.values()]
        others = ", ".join(key for key in self.stats if key not in shown)
        fields: dict[str, forms.Field] = {
            name: inputs.stat_field(stat, record.stats.get(stat.key))
            for name, stat in self.stat_fields.items()
        }
        fields["stats"] = inputs.yaml_field(
            {key: value for key, value in record.stats.items() if key not in shown},
            label="Other stats" if shown else "Stats",
            help_text="One to a line, as name: value."
            + (escape(f" This game also uses {others}.") if others else ""),
        )
        fields["aliases"] = inputs.list_field(
            record.aliases,
            ";\n",
            help_text="Other names that it answers to, with semicolons between. "
            "After a rename, the old name is added for you.",
        )
        fields["seen"] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=self.fingerprint
        )
        if hasattr(record, "rules"):
            fields["rules"] = inputs.yaml_field(record.rules, least_rows=10)
        if hasattr(record, "fits"):
            fields["fits"] = inputs.list_field(
                record.fits, help_text="The ids of the units it goes on. Empty if the rules decide."
            )
        if isinstance(record, Purchase):
            fields |= self._purchase_fields(record)
        return fields | self._identity_fields()

    def _purchase_fields(self, record: Purchase) -> dict[str, forms.Field]:
        tags = sorted({tag for one in getattr(self.state.whole, self.kind) for tag in one.tags})
        return {
            "cost": inputs.cost_field(record.cost, self.game.words.points),
            "tags": inputs.list_field(
                record.tags, help_text=escape(f"In use: {', '.join(tags) or 'none'}.")
            ),
            "mended": inputs.yaml_field(
                record.mended,
                help_text="Cells that the scan damaged, one to a line, as cell: how it was read.",
            ),
        }

    def _identity_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        if not self.is_published:
            slugged = self.kind in _SLUGGED
            how = (
                "Leave it empty to make it from the name." if slugged else "As stat lines write it."
            )
            fields["key"] = forms.CharField(
                label="Id",
                required=not slugged,
                max_length=limits.NAME,
                help_text=f"{how} It can't change once published.",
            )
        if self.kind == "sublists" or (isinstance(self.record, Purchase) and not self.is_published):
            factions = [(one.id, one.name) for one in self.state.whole.factions]
            fields["faction"] = forms.ChoiceField(
                choices=[("", "---------"), *factions],
                required=isinstance(self.record, Unit) or self.kind == "sublists",
                initial=self.record.faction,
            )
        return fields


class AvailabilityFields(forms.Form):
    ua = forms.CharField(required=False)
    limit = forms.CharField(required=False)


class RecordForm(forms.ModelForm[Any]):
    editing: Editing
    # A fault elsewhere in the draft. It doesn't stop this edit, since the cure may take several.
    other_fault: CatalogueError | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.game = self.editing.game.id
        for name, field in self.fields.items():
            if isinstance(field, inputs.TypedField):
                self.initial[name] = field.initial
            elif not self.instance.pk and hasattr(self.editing.record, name):
                self.initial[name] = getattr(self.editing.record, name)

    def clean(self) -> dict[str, Any]:
        values, editing = self.cleaned_data, self.editing
        if values.get("seen") not in (None, "", editing.fingerprint):
            raise forms.ValidationError(
                "This record was changed after you opened it, so nothing was saved. "
                "Open it again in a new tab and repeat your edit there."
            )
        for name, value in list(values.items()):
            if isinstance(value, str):
                self._clean_text(name, value)
        if "key" in self.fields and not self.errors:
            self._clean_key()
        if not self.errors:
            typed_stats = {stat.key: values[name] for name, stat in editing.stat_fields.items()}
            cleared = dict.fromkeys(editing.record.stats)
            values["stats"] = updated(editing.record.stats, cleared | typed_stats | values["stats"])
            self._compile()
        return values

    def _clean_text(self, name: str, value: str) -> None:
        try:
            if (text := typed.text(value)) != value:
                self.cleaned_data[name] = text
        except ValueError as error:
            self.add_error(name, inputs.sentence(str(error)))

    def _clean_key(self) -> None:
        values, editing = self.cleaned_data, self.editing
        key = values["key"] or slugify(values["name"])
        if isinstance(editing.record, Purchase):
            if values["faction"] and "/" not in key:
                key = f"{values['faction']}/{key}"
            if key.rpartition("/")[0] != values["faction"]:
                self.add_error("key", "The id starts with another faction than the one chosen.")
                return
        values["key"] = key
        if not key:
            self.add_error("key", "Type an id: none can be made from this name.")
        elif key != editing.key and (holder := by_id(editing.state.whole, editing.kind).get(key)):
            self.add_error("key", f"{holder.name} already has the id {key}.")

    def _compile(self) -> None:
        editing = self.editing
        try:
            record = self._record()
        except msgspec.ValidationError as error:
            self.add_error(self._field_for(CatalogueError(str(error))), str(error))
            return
        draft = editing.state.draft
        if record.id != editing.key:
            kept = tuple(one for one in getattr(draft, editing.kind) if one.id != editing.key)
            draft = replace(draft, **{editing.kind: kept})
        draft = drafts.settle(editing.game, with_record(draft, editing.kind, record))
        fault = drafts.fault(editing.game, draft)
        if fault is None:
            for refusal in refusals(editing.game, editing.state.draft, draft):
                self.add_error(self._field_for(refusal), inputs.sentence(refusal.message))
            return
        # A fault that names no record is this one's, unless the draft had one already.
        if fault.record == record.id or not (
            fault.record or drafts.fault(editing.game, editing.state.draft)
        ):
            self.add_error(self._field_for(fault), inputs.sentence(fault.message))
        else:
            self.other_fault = fault

    def _record(self) -> Record:
        values, editing = self.cleaned_data, self.editing
        fields = {
            name: values.get(name, getattr(editing.record, name))
            for name in tables.columns(editing.kind)
        }
        if isinstance(editing.record, Purchase):
            fields["availabilities"] = self._availabilities()
        fields["id"] = values.get("key", editing.key)
        return msgspec.convert(fields, TYPES[editing.kind])

    def _availabilities(self) -> list[dict[str, str]]:
        """What the inline will save. The admin validates it only after this form."""
        formset = forms.formset_factory(AvailabilityFields, can_delete=True)
        rows = formset(self.data, prefix="availabilities")
        entries = [row.cleaned_data for row in rows if row.is_valid()]
        return [
            {"ua": entry["ua"], "limit": entry["limit"]}
            for entry in entries
            if entry.get("ua") and not entry.get("DELETE")
        ]

    def _field_for(self, fault: CatalogueError) -> str | None:
        """The narrowest field of this form that the fault names."""
        named = ["key" if word == "id" else word for word in re.findall(r"\w+", fault.field)]
        if named[:1] not in ([], ["stats"]) and named[0] in self.fields:
            return named[0]
        if named[:1] == ["availabilities"]:
            return None
        quoted = re.findall(r"[`.](\w+)", fault.message)
        for word in (*named, *quoted):
            if f"stat_{word}" in self.fields:
                return f"stat_{word}"
        return next((word for word in (*named, *quoted) if word in self.fields), None)
