"""Long text for an attribute, where a template's line breaks would show."""

from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def oneline(content: SafeString) -> SafeString:
    """The block's text, which is already escaped, with single spaces."""
    return SafeString(" ".join(content.split()))
