"""Redraw static/previews/: the picture that a chat shows beside a share link, for each livery.

They say nothing of the force, so they can leak nothing and are served like any static file.
"""

from io import BytesIO

import typst
from PIL import Image

from armybuilder import paths
from armybuilder.rosters.liveries import LIVERIES

_PICTURE = b"""
#let (colour, mark) = sys.inputs
#let drawn(size, opacity) = image(width: size, bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path fill='#fff' "
    + "fill-rule='evenodd' opacity='" + opacity + "' d='" + mark + "'/></svg>"
))
#set page(width: 1200pt, height: 630pt, margin: 0pt, fill: rgb(colour))
#set text(font: "Barlow", weight: 600, fill: white)
#place(dx: -230pt, dy: -60pt, drawn(560pt, ".07"))
#place(dx: 870pt, dy: 40pt, drawn(560pt, ".07"))
// In the middle, since some chats crop the picture to a square.
#place(center, dy: 70pt, drawn(270pt, "1"))
#place(center, dy: 395pt, text(70pt)[Heavy Gear force])
#place(bottom, block(width: 100%, height: 110pt, fill: rgb("#1b211c"), align(
  center + horizon, text(44pt, tracking: 4pt, fill: rgb("#f2b134"))[ARMYBUILDER],
)))
"""


def main() -> None:
    compiler = typst.Compiler(font_paths=[paths.STATIC / "vendor" / "barlow"])
    for livery in LIVERIES.values():
        inputs = {"colour": livery.colour, "mark": livery.mark}
        picture = compiler.compile(_PICTURE, format="png", ppi=72, sys_inputs=inputs)
        assert isinstance(picture, bytes)
        path = paths.STATIC / "previews" / f"{livery.name}.png"
        Image.open(BytesIO(picture)).convert("RGB").quantize(32).save(path, optimize=True)
        print(path)


if __name__ == "__main__":
    main()
