"""`{% load commands %}`: the builder's buttons and forms, which name a command in `do`."""

from hashlib import sha256
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def command(name: str, /, **arguments: object) -> SafeString:
    """A button's attributes. All such buttons share one form, which holds the page's stamp."""
    return format_html('form="commands" name="do" value="{}"', _value(name, arguments))


@register.simple_tag
def command_field(name: str, /, **arguments: object) -> SafeString:
    """For a form that has inputs of its own."""
    return format_html('<input type="hidden" name="do" value="{}">', _value(name, arguments))


def _value(name: str, arguments: dict[str, object]) -> str:
    given = {key: str(value) for key, value in arguments.items() if str(value)}
    return f"{name}?{urlencode(given, safe='/')}" if given else name


@register.simple_tag
def element_id(*parts: object) -> str:
    """A short id that is the same for the same parts, whatever characters they hold."""
    return sha256(repr([str(part) for part in parts]).encode()).hexdigest()[:10]
