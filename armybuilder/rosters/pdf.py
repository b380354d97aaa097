"""A roster, data cards and glossary as a PDF.

Typst runs in a child process that ends with the job, so a web worker never holds its memory.
"""

import logging
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from armybuilder.rosters.qr import qr_svg
from armybuilder.rosters.sheet import Sheet

MOST_AT_ONCE = 2
MOST_SECONDS = 40
MOST_MEGABYTES = 768
MOST_SECONDS_WAITING = 20
MOST_CARDS = 300
# Tags for screen readers cost time and memory that a very large force can't spare.
_MOST_LINES_TAGGED = 100

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_PARTS = ("all", "roster", "cards")
_TYPESETTER = Path(__file__).with_name("typesetter.py")
_TOO_LARGE = "Print the roster without its cards, or export it as text."
_slots = threading.BoundedSemaphore(MOST_AT_ONCE)
_log = logging.getLogger(__name__)


class PdfError(Exception):
    """No PDF could be made. The message is for the player."""

    def __init__(self, message: str) -> None:
        self.message = message
        super().__init__(message)


class PdfBusyError(PdfError):
    """Every slot stayed taken; the same request may succeed later."""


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
    job = _job(sheet, _PAPERS[paper], parts)
    if not _slots.acquire(timeout=MOST_SECONDS_WAITING):
        raise PdfBusyError("Other PDFs are being made just now. Try again in a moment.")
    try:
        missing, _, content = _typeset(job).partition(b"\n")
    finally:
        _slots.release()
    return Pdf(content, missing.decode())


def _job(sheet: Sheet, paper: str, parts: str) -> bytes:
    if parts == "roster":
        sheet = msgspec.structs.replace(sheet, cards=(), glossary=())
    elif parts == "cards":
        sheet = msgspec.structs.replace(sheet, groups=(), player_notes="")
    if len(sheet.cards) > MOST_CARDS:
        cause = f"This takes {len(sheet.cards):,} data cards, and a PDF holds {MOST_CARDS}."
        raise PdfError(f"{cause} {_TOO_LARGE}")
    lines = sum(len(squad.models) for group in sheet.groups for squad in group.squads)
    tagged = max(lines, len(sheet.cards)) <= _MOST_LINES_TAGGED
    job = {
        "sheet": sheet,
        "paper": paper,
        "parts": parts,
        "qr": qr_svg(sheet.link),
        "tagged": tagged,
    }
    try:
        return msgspec.json.encode(job)
    except UnicodeEncodeError:
        raise PdfError(
            "A name or note holds half of a character, which can't be printed."
        ) from None


def _typeset(job: bytes) -> bytes:
    # -P keeps this folder off the child's path, where `markdown.py` would hide other modules.
    command = [sys.executable, "-P", str(_TYPESETTER), str(MOST_MEGABYTES), str(MOST_SECONDS)]
    try:
        done = subprocess.run(command, input=job, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise PdfError(f"The PDF took more than {MOST_SECONDS} seconds. {_TOO_LARGE}") from None
    except OSError as error:
        raise PdfError(f"The typesetter could not be started: {error.strerror}.") from error
    if done.returncode == 0:
        return done.stdout
    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode < 0 or "MemoryError" in complaint:
        raise PdfError(f"The PDF needs more than {MOST_MEGABYTES} MB of memory. {_TOO_LARGE}")
    _log.error("Typesetting failed: %s", complaint)
    raise PdfError("The typesetter failed. The print page and the text export still work.")
