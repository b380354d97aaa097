"""The child process of `pdf.to_pdf`; its arguments are its bounds, in megabytes and seconds.

A job comes as JSON on standard input. Out go a line of the characters that no font has, and
then the PDF.
"""

import json
import os
import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

_TEMPLATES = Path(__file__).with_name("typst")
# Controls, and the marks that would reorder the text around a name.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# A noncharacter, so it shows which glyph Typst draws for one that it lacks.
_IN_NO_FONT = "\U0010ffff"
_GLYPH = re.compile(r'<use [^>]*?href="#([^"]+)"[^>]*? fill="#([0-9a-f]{6})"')


def main() -> None:
    _bound(int(sys.argv[1]), int(sys.argv[2]))
    import typst  # After the bounds are set, and never in a process that imports this module.

    job = _printable(json.load(sys.stdin.buffer))
    compiler = typst.Compiler(root=_TEMPLATES, font_paths=[job.pop("fonts")])
    missing = _missing_glyphs(compiler, json.dumps(job, ensure_ascii=False))
    for one in job["lists"]:
        text = json.dumps(one, ensure_ascii=False) if missing else ""
        one["missing"] = [f"U+{ord(character):04X}" for character in sorted({*missing} & {*text})]
    content = compiler.compile(
        _TEMPLATES / "main.typ",
        format="pdf",
        sys_inputs={"job": json.dumps(job)},
        pdf_tags=job["tagged"],
    )
    assert isinstance(content, bytes)
    sys.stdout.buffer.write(missing.encode() + b"\n" + content)


def _bound(megabytes: int, seconds: int) -> None:
    # Each thread's stack counts as data, so the bound would otherwise shrink with more cores.
    os.environ["RAYON_NUM_THREADS"] = "1"
    if sys.platform == "win32":
        return
    import resource

    # SIGXCPU comes at the first processor bound, and tells the parent which bound was passed.
    bounds = {
        resource.RLIMIT_DATA: (megabytes * 2**20,) * 2,
        resource.RLIMIT_CPU: (seconds, seconds + 5),
        resource.RLIMIT_CORE: (0, 0),
    }
    for kind, most in bounds.items():
        with suppress(ValueError, OSError):  # A tighter bound is already in force.
            resource.setrlimit(kind, most)


def _printable(value: Any) -> Any:
    if isinstance(value, str):
        return _UNPRINTABLE.sub(" ", value.replace("\r\n", "\n"))
    if isinstance(value, dict):
        return {key: _printable(child) for key, child in value.items()}
    return [_printable(child) for child in value] if isinstance(value, list) else value


def _missing_glyphs(compiler: Any, text: str) -> str:
    """Has Typst draw each character in a colour that numbers it, and looks for the empty box."""
    characters = sorted(
        character
        for character in set(text)
        if character > "\xff" and unicodedata.category(character) not in ("Cf", "Zs")
    )
    if not characters:
        return ""
    characters.insert(0, _IN_NO_FONT)
    inputs = {"characters": json.dumps(characters)}
    drawing = compiler.compile(_TEMPLATES / "glyphs.typ", format="svg", sys_inputs=inputs)
    drawn = [(glyph, int(colour, 16)) for glyph, colour in _GLYPH.findall(drawing.decode())]
    box = drawn[0][0]
    return "".join(sorted({characters[at] for glyph, at in drawn[1:] if glyph == box and at}))


if __name__ == "__main__":
    main()
