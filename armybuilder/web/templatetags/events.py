"""`{% load events %}`: an event's times, a visitor's events, and where a force is entered."""

from datetime import datetime
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from armybuilder.events import access, clocks, ties
from armybuilder.events.models import Event
from armybuilder.forces.models import StoredForce
from armybuilder.web.visitors import editor_of
from rules.document.report import Report

_RECENT = 5

register = template.Library()


@register.simple_tag
def event_time(moment: datetime, event: Event) -> SafeString:
    words = clocks.in_words(moment, event.time_zone)
    return format_html('<time datetime="{}">{}</time>', moment.isoformat("T", "seconds"), words)


@register.inclusion_tag("events/parts/recent.html")
def recent_events(request: HttpRequest) -> dict[str, Any]:
    return {"events": access.events_of(editor_of(request))[:_RECENT]}


@register.inclusion_tag("events/parts/standings.html")
def event_standings(stored: StoredForce, report: Report) -> dict[str, Any]:
    return {"standings": ties.standings(stored), "stored": stored, "report": report}
