"""The `armybuilder` command. Django is loaded only once the arguments have been read."""

import argparse
import io
import os
import sqlite3
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from armybuilder import __version__
from armybuilder.hosting import garbage
from rules import registry
from rules.catalogue.game import Game
from rules.document import limits

# Django management commands, which read their own arguments.
_DELEGATED = {
    "catalogue": "export or import a game's data as a spreadsheet",
    "createadmin": "make an account that may use the admin",
    "prune": "erase anonymous forces that were abandoned long ago",
}
_DJANGOS_OPTIONS = "--version -v --settings --pythonpath --traceback --no-color --force-color"
_ENVIRONMENT = """\
environment:
  ARMYBUILDER_HOME           where the site keeps its database and its key
  DATABASE_URL               postgresql://USER:PASSWORD@HOST/NAME, instead of SQLite
  ARMYBUILDER_HOSTS          the site's public host names, with commas between
  ARMYBUILDER_HTTPS_PROXIES  how many HTTPS proxies stand in front, usually 1
  ARMYBUILDER_MAIL_URL       smtp://USER:PASSWORD@HOST:587, for password resets
  ARMYBUILDER_MAIL_FROM      the sender of that mail
  ARMYBUILDER_RATE_LIMITS    off lifts the rate limits and quotas
"""


def main(argv: Sequence[str] | None = None) -> None:
    given = list(sys.argv[1:] if argv is None else argv)
    if given and given[0] in _DELEGATED:
        arguments = argparse.Namespace(run=_delegate, command=given[0], rest=given[1:])
    else:
        arguments = _parser().parse_args(given or ["--help"])
    try:
        sys.exit(_run(arguments))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone, as `head` does. This keeps Python's last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except Exception:
        traceback.print_exc()
        sys.exit(2)  # Python's own 1 would read as the verdict "illegal".


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="armybuilder",
        description="An army builder and list validator for Heavy Gear miniatures games.",
        epilog=_ENVIRONMENT,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"armybuilder {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str, summary: str, run: Callable[[argparse.Namespace], int], epilog: str = ""
    ) -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        added = commands.add_parser(name, help=summary, description=description, epilog=epilog)
        added.set_defaults(run=run)
        return added

    serve = command("serve", "run the site", _serve)
    serve.add_argument("--port", **_number(0, 65535, "default: 8000; 0 picks a free one", 8000))
    workers = max(2, min(4, os.cpu_count() or 1))
    serve.add_argument("--workers", **_number(1, 64, f"processes; default: {workers}", workers))
    serve.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1, this machine alone"
    )

    statuses = "The exit status is 0 if all are legal, 2 if any is unreadable, and otherwise 1."
    validate = command("validate", "check forces in JSON or as text rosters", _validate, statuses)
    validate.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    validate.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    validate.add_argument("--limit", **_number(1, limits.LIMIT, "instead of each file's own limit"))
    validate.add_argument("--game", type=_game, help="refuse a file of any other game")
    validate.add_argument(
        "--current", action="store_true", help="use the current catalogue, whatever a file pins"
    )

    for name, summary in _DELEGATED.items():
        command(name, summary, _delegate)

    backup = command("backup", "write the whole site to a file, even while it serves", _backup)
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = command("restore", "load a backup, into either kind of database", _restore)
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--replace", action="store_true", help="erase the data this site has")
    return parser


def _number(least: int, most: int, summary: str, default: int | None = None) -> dict[str, Any]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, {least} to {most}")
        return int(text)

    return {"type": read, "metavar": "N", "help": summary, "default": default}


def _run(arguments: argparse.Namespace) -> int:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import Error

    from armybuilder.hosting.environment import fail

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(arguments.run(arguments))
    except BrokenPipeError:
        raise
    except (CommandError, ImproperlyConfigured, OSError) as error:
        fail(str(error))
    except (Error, sqlite3.Error) as error:
        where = "at DATABASE_URL" if os.environ.get("DATABASE_URL") else "in ARMYBUILDER_HOME"
        fail(f"The database {where} can't be used: {str(error).strip()}")


def _start(*, prepare: bool = True) -> None:
    import django
    from django.conf import settings

    if not settings.configured:
        garbage.collect_seldom()
        os.environ["DJANGO_SETTINGS_MODULE"] = "armybuilder.server_settings"
        django.setup()
    if prepare:
        from armybuilder.hosting import setup

        setup.prepare()


def _serve(arguments: argparse.Namespace) -> int:
    from armybuilder.hosting import environment

    if arguments.host not in ("localhost", "127.0.0.1", "::1") and not environment.hosts():
        environment.https_proxies()  # Refuses a public site that has no name.
        # On a club's own network, players reach the machine by whatever name they have for it.
        os.environ["ARMYBUILDER_HOSTS"] = "*"
    _start(prepare=False)
    from armybuilder.hosting.serving import serve

    serve(arguments.host, arguments.port, arguments.workers)
    return 0


def _game(name: str) -> Game:
    if game := registry.find(name):
        return game
    raise argparse.ArgumentTypeError(f"choose from {', '.join(registry.games())}")


def _validate(arguments: argparse.Namespace) -> int:
    _start(prepare=False)
    from armybuilder.hosting import setup
    from armybuilder.hosting.validating import validate

    setup.prepare_to_check()
    return validate(
        arguments.files,
        as_json=arguments.json,
        limit=arguments.limit,
        current=arguments.current,
        game=arguments.game,
    )


def _delegate(arguments: argparse.Namespace) -> int:
    _start(prepare=not {"-h", "--help"} & set(arguments.rest))
    from django.core.management import get_commands, load_command_class

    command = load_command_class(get_commands()[arguments.command], arguments.command)
    command.suppressed_base_arguments = set(_DJANGOS_OPTIONS.split())
    command.run_from_argv(["armybuilder", arguments.command, *arguments.rest])
    if arguments.command == "prune" and "--dry-run" not in arguments.rest:
        from armybuilder.hosting.reclaiming import reclaim

        reclaim()
    return 0


def _backup(arguments: argparse.Namespace) -> int:
    _start(prepare=False)
    from armybuilder.hosting import setup
    from armybuilder.hosting.backups import backup

    setup.prepare_to_read()
    print(f"Backed up {backup(arguments.file)} to {arguments.file}.")
    return 0


def _restore(arguments: argparse.Namespace) -> int:
    _start()
    from armybuilder.hosting.backups import restore

    print(f"Restored {restore(arguments.file, replace=arguments.replace)} from {arguments.file}.")
    return 0
