"""The QR code that a printed roster carries."""

import segno


def qr_svg(link: str) -> str:
    """An `<svg>` element with no size or style of its own; "" if there is no link that fits."""
    if not link:
        return ""
    try:
        code = segno.make_qr(link, error="m")
    except ValueError:
        return ""
    return code.svg_inline(
        omitsize=True, svgclass="qr", lineclass=None, light="#fff", title="QR code of the link"
    )
