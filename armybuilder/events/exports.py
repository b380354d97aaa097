"""The organiser's grid as CSV, and every list for paper. Both hold secrets."""

import csv
import io
from collections.abc import Callable, Iterator
from datetime import datetime

from msgspec.structs import replace

from armybuilder.catalogue.sheets.guarding import guard
from armybuilder.events import access, clocks, judging, verdicts
from armybuilder.events.models import Entry, Event
from armybuilder.rosters.cards import shortened
from armybuilder.rosters.sheet import Sheet, build_sheet
from rules.document.report import Violation

# The full address of an entry's page.
_Link = Callable[[Entry], str]

_COLUMNS = (
    "player faction sublist cost verdict reasons handed_in list cost_2 list_2 cautions changes link"
)
_NAME_IN_A_HEADER = 60
_OTHER_LIST = Violation(
    "entry-other-list", "error", "This list breaks no rule, but another list of its entry does."
)


def to_csv(event: Event, link: _Link) -> str:
    def local(moment: datetime) -> str:
        return moment.astimezone(clocks.zone_of(event.time_zone)).isoformat(" ", "seconds")

    text = io.StringIO()
    # Every cell is quoted, since a spreadsheet may split at semicolons too.
    writer = csv.DictWriter(text, _COLUMNS.split(), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for row in sorted(verdicts.rows(event), key=lambda row: row.entry.player.casefold()):
        entry, lists = row.entry, row.verdict.lists
        words = {
            "player": entry.player,
            "faction": " / ".join(dict.fromkeys(one.faction for one in lists)),
            "sublist": " / ".join(dict.fromkeys(one.sublist for one in lists if one.sublist)),
            "verdict": "legal" if row.verdict.legal else "not legal",
            "reasons": " ".join(row.verdict.reasons),
            "cautions": " ".join(row.verdict.cautions),
            "changes": "; ".join(f"{one.what}, {local(one.at)}" for one in entry.changes),
        }
        figures = {"handed_in": local(entry.handed_in), "link": link(entry)}
        for suffix, one in zip(("", "_2"), lists, strict=False):
            words[f"list{suffix}"], figures[f"cost{suffix}"] = one.title, one.cost
        writer.writerow({column: guard(cell) for column, cell in words.items()} | figures)
    return text.getvalue()


def sheets(event: Event, link: _Link, *, public: bool = False) -> Iterator[Sheet]:
    """Each list of each entry, in the order of the players' names."""
    for entry in sorted(access.entries_of(event), key=lambda entry: entry.player.casefold()):
        judged = judging.judge(event, entry.documents, public=public)
        yield from _sheets_of(event, entry, judged, f"{link(entry)}?v={entry.version}")


def _sheets_of(event: Event, entry: Entry, judged: judging.Judged, link: str) -> Iterator[Sheet]:
    names = [shortened(name, _NAME_IN_A_HEADER) for name in (entry.player, event.name)]
    for number, checked in enumerate(judged.lists, 1):
        report, count = checked.report, len(judged.lists)
        # No sheet says "legal" of an entry that isn't.
        errors = judged.violations
        if report.legal and not judged.legal and not errors:
            errors = (_OTHER_LIST,)
        report = replace(report, legal=judged.legal, violations=errors + report.violations)
        yield replace(
            build_sheet(checked.force, report, link),
            holder=" · ".join([*names, f"List {number} of {count}"] if count > 1 else names),
            dated=f"Handed in {clocks.in_words(entry.handed_in, event.time_zone)}",
        )
