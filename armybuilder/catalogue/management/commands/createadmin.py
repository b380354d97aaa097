import os
import sys
from getpass import getpass
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from armybuilder.catalogue.apps import KEEPERS

PASSWORD_VARIABLE = "ARMYBUILDER_ADMIN_PASSWORD"


class Command(BaseCommand):
    help = (
        f"Create an account for the admin. The password comes from {PASSWORD_VARIABLE}, "
        "or else from a prompt or standard input."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help="asked for if left out")
        parser.add_argument("--email", default="")
        parser.add_argument("--keeper", action="store_true", help="only a data keeper's rights")

    def handle(self, *args: str, username: str | None, email: str, keeper: bool, **_: Any) -> None:
        try:
            name = username or _ask_name()
            user = get_user_model()(username=name, email=email, is_staff=True)
            user.is_superuser = not keeper
            user.full_clean(exclude=["password"])
            password = os.environ.get(PASSWORD_VARIABLE) or _ask_password()
            validate_password(password, user)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        except (EOFError, KeyboardInterrupt):
            raise CommandError("Cancelled.") from None
        user.set_password(password)
        with transaction.atomic():
            user.save()
            if keeper:
                user.groups.add(Group.objects.get(name=KEEPERS))
        self.stdout.write(f"Created {user.get_username()}, who can now log in at /admin/.")


def _ask_name() -> str:
    if not sys.stdin.isatty():
        raise CommandError("Give a user name: armybuilder createadmin NAME")
    return input("User name: ").strip()


def _ask_password() -> str:
    if not sys.stdin.isatty():
        password = sys.stdin.readline().rstrip("\r\n")
    elif (password := getpass()) != getpass("Password again: "):
        raise CommandError("The two passwords differ.")
    if not password:
        raise CommandError(f"Give a password on standard input or in {PASSWORD_VARIABLE}.")
    return password
