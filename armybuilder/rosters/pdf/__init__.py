"""A roster, data cards, glossary and quick reference as a PDF.

Typst runs in a child process that ends with the job, so a web worker never holds its memory.
"""

import io
import logging
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from armybuilder import paths
from armybuilder.rosters.paper import Paper, lay_out
from armybuilder.rosters.qr import qr_svg
from armybuilder.rosters.sheet import Sheet

MOST_AT_ONCE = 2
# Of the processor's time. On a busy machine the same job takes much longer by the clock.
MOST_SECONDS = 40
MOST_SECONDS_BY_THE_CLOCK = 120
MOST_MEGABYTES = 768
MOST_SECONDS_WAITING = 20
MOST_CARDS = 300
# Tags for screen readers cost time and memory that a very large force can't spare.
_MOST_LINES_TAGGED = 100
# Of lists as the typesetter is sent them, a typical one being 16,000: in one run, and in one PDF.
# A run's memory grows with its pages, so many lists are set in several runs and then joined.
_MOST_BYTES_A_RUN = 800_000
_MOST_BYTES_JOINED = 17_000_000

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_PARTS = ("all", "roster", "cards")
_TYPESETTER = Path(__file__).with_name("typesetter.py")
_FONTS = paths.STATIC / "vendor" / "barlow"
_TOO_LARGE = "Print the roster without its cards, or export it as text."
_slots = threading.BoundedSemaphore(MOST_AT_ONCE)
_log = logging.getLogger(__name__)


class PdfError(Exception):
    """No PDF could be made. The message is for the player."""

    def __init__(self, message: str) -> None:
        self.message = message
        super().__init__(message)


class PdfBusyError(PdfError):
    """Every slot stayed taken, or the machine was too busy; the same request may succeed later."""


class Pdf(Struct, frozen=True):
    content: bytes
    # The characters that no font on this machine has. The PDF says so too.
    missing_glyphs: str = ""


def to_pdf(
    sheet: Sheet,
    paper: Literal["a4", "letter"] = "a4",
    parts: Literal["all", "roster", "cards"] = "all",
) -> Pdf:
    if paper not in _PAPERS or parts not in _PARTS:
        raise PdfError("The paper is a4 or letter, and the parts are all, roster or cards.")
    return _run(_job(sheet, _PAPERS[paper], parts))


def to_one_pdf(title: str, sheets: Iterable[Sheet], paper: Literal["a4", "letter"] = "a4") -> Pdf:
    """The rosters of many lists. Each starts a page and numbers its own."""
    from pypdf import PdfWriter  # Slow to import, and seldom needed.

    joined, missing = PdfWriter(), set[str]()
    for lists in list(_batches(sheets)):
        part = _run(_job_of(title, lists, _PAPERS[paper], "roster", tagged=False))
        joined.append(io.BytesIO(part.content), import_outline=False)
        missing.update(part.missing_glyphs)
    joined.add_metadata({"/Title": title})
    joined.write(content := io.BytesIO())
    return Pdf(content.getvalue(), "".join(sorted(missing)))


def _batches(sheets: Iterable[Sheet]) -> Iterator[list[msgspec.Raw]]:
    """At least one, so that no lists make a page that says so."""
    batch, size, total, qr = list[msgspec.Raw](), 0, 0, lru_cache(maxsize=1)(qr_svg)
    for sheet in sheets:
        one = _encoded({"paper": _laid_out(sheet, "roster"), "qr": qr(sheet.link)})
        if batch and size + len(one) > _MOST_BYTES_A_RUN:
            yield batch
            batch, size = [], 0
        batch.append(msgspec.Raw(one))
        size, total = size + len(one), total + len(one)
        if total > _MOST_BYTES_JOINED:
            raise PdfError("These lists are too long for one PDF, which holds 1,000 typical ones.")
    yield batch


def _run(job: bytes) -> Pdf:
    if not _slots.acquire(timeout=MOST_SECONDS_WAITING):
        raise PdfBusyError("Other PDFs are being made just now. Try again in a moment.")
    try:
        missing, _, content = _typeset(job).partition(b"\n")
    finally:
        _slots.release()
    return Pdf(content, missing.decode())


def _laid_out(sheet: Sheet, parts: str) -> Paper:
    layout = lay_out(sheet)
    sheet = layout.sheet
    if parts == "roster":
        sheet = msgspec.structs.replace(sheet, cards=(), glossary=())
    elif parts == "cards":
        sheet = msgspec.structs.replace(sheet, groups=())
        layout = msgspec.structs.replace(layout, commanders=(), notes=())
    if len(sheet.cards) > MOST_CARDS:
        cause = f"This takes {len(sheet.cards):,} data cards, and a PDF holds {MOST_CARDS}."
        raise PdfError(f"{cause} {_TOO_LARGE}")
    return msgspec.structs.replace(layout, sheet=sheet)


def _job(sheet: Sheet, paper: str, parts: str) -> bytes:
    layout = _laid_out(sheet, parts)
    sheet = layout.sheet
    lines = sum(len(squad.models) for group in sheet.groups for squad in group.squads)
    tagged = max(lines, len(sheet.cards)) <= _MOST_LINES_TAGGED
    lists = [{"paper": layout, "qr": qr_svg(sheet.link)}]
    return _job_of(sheet.title, lists, paper, parts, tagged=tagged)


def _job_of(title: str, lists: list[Any], paper: str, parts: str, *, tagged: bool) -> bytes:
    job = {"title": title, "lists": lists, "paper": paper, "parts": parts, "tagged": tagged}
    return _encoded(job | {"fonts": str(_FONTS)})


def _encoded(job: object) -> bytes:
    try:
        return msgspec.json.encode(job)
    except UnicodeEncodeError:
        raise PdfError(
            "A name or note holds half of a character, which can't be printed."
        ) from None


def _typeset(job: bytes) -> bytes:
    # -P keeps this folder off the child's path, so that `typst/` is never taken for the library.
    command = [sys.executable, "-P", str(_TYPESETTER), str(MOST_MEGABYTES), str(MOST_SECONDS)]
    try:
        done = subprocess.run(
            command, input=job, capture_output=True, timeout=MOST_SECONDS_BY_THE_CLOCK
        )
    except subprocess.TimeoutExpired:
        raise PdfBusyError("The site is too busy to make this PDF. Try again later.") from None
    except OSError as error:
        raise PdfError(f"The typesetter could not be started: {error.strerror}.") from error
    if done.returncode == 0:
        return done.stdout
    if sys.platform != "win32" and done.returncode == -signal.SIGXCPU:
        raise PdfError(f"The PDF took more than {MOST_SECONDS} seconds. {_TOO_LARGE}")
    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode < 0 or "MemoryError" in complaint:
        raise PdfError(f"The PDF needs more than {MOST_MEGABYTES} MB of memory. {_TOO_LARGE}")
    _log.error("Typesetting failed: %s", complaint)
    raise PdfError("The typesetter failed. The print page and the text export still work.")
