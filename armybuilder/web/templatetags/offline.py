"""`{% load offline %}`: the release that a page belongs to, for the service worker."""

from django import template

from armybuilder.web.play.offline import release

register = template.Library()
register.simple_tag(release)
