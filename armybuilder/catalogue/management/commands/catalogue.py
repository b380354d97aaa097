import io
import os
import stat
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from armybuilder.catalogue import versions
from armybuilder.catalogue.contributing import write_fixtures
from armybuilder.catalogue.loading import load_fixtures
from armybuilder.catalogue.sheets.exporting import to_csv, to_xlsx
from armybuilder.catalogue.sheets.grid import LARGEST_FILE, SheetError, read_grid
from armybuilder.catalogue.sheets.storing import into_version
from rules import registry
from rules.catalogue.game import Game
from rules.catalogue.names import quoted


class Command(BaseCommand):
    help = "Export, import or reload a game's catalogue."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)

        def action(name: str, summary: str) -> Any:
            subparser = actions.add_parser(name, help=summary, description=summary)
            subparser.add_argument("game", metavar="GAME", help=", ".join(registry.games()))
            return subparser

        export = action("export", "Print the game's published units as CSV.")
        export.add_argument("--csv", metavar="FILE", type=Path, help="write the CSV to a file")
        export.add_argument("--xlsx", metavar="FILE", type=Path, help="write a workbook instead")
        sheet = action("import", "Apply a CSV or XLSX file, print the changes and publish them.")
        sheet.add_argument("file", metavar="FILE", help="- is standard input")
        sheet.add_argument("--dry-run", action="store_true", help="only print the changes")
        fixtures = action("fixtures", "Write the published catalogue as YAML fixtures.")
        fixtures.add_argument("folder", metavar="DIR", type=Path, help="such as fixtures/GAME")
        actions.add_parser("load", help="Merge in the shipped fixtures, or retry a failed merge.")

    def handle(self, *args: str, action: str, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            if action == "load":
                self._load()
            elif action == "export":
                self._export(_game(options["game"]), options["xlsx"], options.get("csv"))
            elif action == "import":
                self._import(_game(options["game"]), options["file"], options["dry_run"])
            else:
                self._fixtures(_game(options["game"]), options["folder"])
        except SheetError as error:
            raise CommandError(f"Nothing was changed.\n{error}") from None
        except BrokenPipeError:
            raise
        except (OSError, versions.NotLoadedError) as error:
            raise CommandError(str(error)) from None

    def _load(self) -> None:
        if problems := load_fixtures(retry=True):
            raise CommandError("\n".join(f"{game}: {why}" for game, why in problems.items()))
        for game in registry.games().values():
            self.stdout.write(f"{game.id} {versions.current_version(game)}")

    def _export(self, game: Game, workbook: Path | None, csv_file: Path | None) -> None:
        data = versions.whole_data(game)
        if workbook:
            workbook.write_bytes(to_xlsx(game, data))
        # Excel needs the byte-order mark to read UTF-8; a program would take it for part of "id".
        if csv_file:
            csv_file.write_bytes(to_csv(game, data).encode("utf-8-sig"))
        elif not workbook:
            mark = "\ufeff" if self._starts_a_file() else ""
            self.stdout.write(mark + to_csv(game, data), ending="")

    def _starts_a_file(self) -> bool:
        try:
            status = os.fstat(self.stdout.fileno())
        except io.UnsupportedOperation:
            return False
        return stat.S_ISREG(status.st_mode) and status.st_size == 0

    def _import(self, game: Game, name: str, dry_run: bool) -> None:
        if name == "-":
            content = sys.stdin.buffer.read(LARGEST_FILE + 1)
        else:
            with Path(name).open("rb") as file:
                content = file.read(LARGEST_FILE + 1)
        before = versions.current_version(game)
        changes, remarks = into_version(game, read_grid(content), dry_run=dry_run)
        for change in changes:
            self.stdout.write(f"{change.id}: {change.text}")
        # So that the warnings follow the changes where both streams go to one place.
        self.stdout.flush()
        for remark in remarks:
            self.stderr.write(f"Warning: {remark}")
        if not changes:
            self.stdout.write("No changes.")
        elif dry_run:
            self.stdout.write("This was a dry run: nothing was published.")
        else:
            self.stdout.write(f"Published {game.name} {versions.current_version(game)}.")
            if remarks:
                self.stderr.write(f"To undo this import, roll back to {before} in the admin.")

    def _fixtures(self, game: Game, folder: Path) -> None:
        for path in write_fixtures(game, versions.own_data(game), folder):
            self.stdout.write(str(path))


def _game(name: str) -> Game:
    if game := registry.find(name):
        return game
    raise CommandError(
        f"There is no game {quoted(name)}. Choose from {', '.join(registry.games())}."
    )
