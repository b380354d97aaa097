"""Redraw static/icons/: the favicon as the installed app's icon, at the sizes that phones want."""

from io import BytesIO

import typst
from PIL import Image

from armybuilder import paths

# The margin is what a launcher may crop to make a circle.
_ICON = b"""
#set page(width: 72pt, height: 72pt, margin: 9pt, fill: rgb("#f2b134"))
#image(width: 100%, bytes(sys.inputs.drawing))
"""


def main() -> None:
    inputs = {"drawing": (paths.STATIC / "favicon.svg").read_text(encoding="utf-8")}
    for size in (180, 192, 512):
        picture = typst.compile(_ICON, format="png", ppi=size, sys_inputs=inputs)
        assert isinstance(picture, bytes)
        path = paths.STATIC / "icons" / f"{size}.png"
        Image.open(BytesIO(picture)).convert("RGB").quantize(16).save(path, optimize=True)
        print(path)


if __name__ == "__main__":
    main()
