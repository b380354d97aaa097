"""Bringing a home up to date."""

from django.core.management import call_command

from armybuilder.catalogue.loading import load_fixtures


def prepare() -> None:
    call_command("migrate", verbosity=0)
    load_fixtures()
