"""Line icons on a 24-unit grid, drawn inline so that they take the text's colour."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

_PATHS = {
    "check": "M5 13l5 5L20 7",
    "close": "M6 6l12 12M18 6L6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "undo": "M8 5L4 9l4 4M5 9h11l4 4v2l-4 4h-6",
    "redo": "M16 5l4 4-4 4M19 9H8l-4 4v2l4 4h6",
    "up": "M6 11l6-6 6 6M12 6v13",
    "down": "M6 13l6 6 6-6M12 18V5",
    "next": "M9 6l6 6-6 6",
    "edit": "M4 20v-4L16 4l4 4L8 20zM13 7l4 4",
    "copy": "M9 9h11v11H9zM15 5V4H4v11h1",
    "remove": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "share": "M8 7l4-4 4 4M12 4v11M5 12v8h14v-8",
    "print": "M7 8V4h10v4M7 17H4V8h16v9h-3M7 13h10v7H7z",
    "history": "M8 3h8l5 5v8l-5 5H8l-5-5V8zM12 8v5l3 2",
    "compare": "M4 5h6v14H4zM14 5h6v14h-6z",
    "finish": "M13 3L5 14h6l-1 7 9-11h-7z",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "play": "M4 4h16v16H4zM8.5 8.5v.01M12 12v.01M15.5 15.5v.01",
    "alert": "M12 4l9 16H3zM12 11v3M12 17v.01",
}


@cache
def icon(name: str) -> SafeString:
    drawing = '<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(drawing, _PATHS[name])
