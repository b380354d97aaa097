"""`{% load commands %}`: the builder's buttons and forms, which name a command in `do`."""

from hashlib import sha256
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.catalogue.game import Choice

register = template.Library()


@register.simple_tag
def command(name: str, /, **arguments: object) -> SafeString:
    """A button's attributes. All such buttons share one form, which holds the page's stamp."""
    return format_html('form="commands" name="do" value="{}"', _value(name, arguments))


@register.simple_tag
def command_field(name: str, /, **arguments: object) -> SafeString:
    """For a form that has inputs of its own."""
    return format_html('<input type="hidden" name="do" value="{}">', _value(name, arguments))


@register.simple_tag
def upgrade_toggle(held: int, at: object, upgrade: str, on: str) -> SafeString:
    target = {"at": at, "upgrade": upgrade, "on": on}
    take, drop = (_value("upgrade", {**target, "count": count}) for count in (1, 0))
    return _toggle(element_id(upgrade, on), bool(held), take, drop)


@register.simple_tag
def level_step(choice: Choice, at: object, step: int) -> SafeString:
    """For a stepped choice's two buttons. Where it has an opposite, each buys against the other."""
    upgrade, against = choice.upgrade.id, choice.opposite.id if choice.opposite else ""
    if against and step < 0:
        upgrade, against, step = against, upgrade, 1
    return command("upgrade", at=at, upgrade=upgrade, against=against, on=choice.on, step=step)


@register.simple_tag
def rank_toggle(held: bool, at: object, rank: str) -> SafeString:
    take, drop = _value("rank", {"at": at, "rank": rank}), _value("rank", {"at": at})
    return _toggle(element_id(rank), held, take, drop)


def _toggle(key: str, held: bool, take: str, drop: str) -> SafeString:
    """A tick box's attributes. It carries both commands, so the script can turn it over at once."""
    return format_html(
        'form="commands" name="do" value="{0}" aria-pressed="{1}" data-saved="{1}" '
        'data-toggle="{2}" data-on="{3}" data-off="{4}" data-repeat',
        drop if held else take,
        "true" if held else "false",
        key,
        take,
        drop,
    )


def _value(name: str, arguments: dict[str, object]) -> str:
    given = {key: str(value) for key, value in arguments.items() if str(value)}
    return f"{name}?{urlencode(given, safe='/')}" if given else name


@register.simple_tag
def element_id(*parts: object) -> str:
    """A short id that is the same for the same parts, whatever characters they hold."""
    return sha256(repr([str(part) for part in parts]).encode()).hexdigest()[:10]
