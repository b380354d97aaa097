"""The `armybuilder` command."""

import os
import sys

import django
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    django.setup()
    from armybuilder.hosting.setup import prepare

    prepare()
    execute_from_command_line(["armybuilder", *sys.argv[1:]])
