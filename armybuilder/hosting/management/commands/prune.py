from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize
from django.utils import timezone

from armybuilder.events import removals as events
from armybuilder.forces.store import removals
from armybuilder.play import games

_DAYS = range(30, 36_501)


class Command(BaseCommand):
    help = (
        "Erase, with their history, the forces that no account can edit and that nobody has "
        "changed, shared or frozen for a long time. Their frozen pages stay. Games that are in no "
        "account go too, if nobody has played them for as long, and so do events that no account "
        "runs, with no change and no deadline in that time."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, required=True, help="how long; at least 30")
        parser.add_argument("--dry-run", action="store_true", help="list them, and erase nothing")

    def handle(self, *args: str, days: int, dry_run: bool, **_: Any) -> None:
        if days not in _DAYS:
            raise CommandError(f"--days must be from {_DAYS[0]} to {_DAYS[-1]:,}.")
        since = timezone.now() - timedelta(days=days)
        if dry_run:
            found = removals.abandoned(since).order_by("updated")
            for force_id, updated, name in found.values_list("pk", "updated", "name"):
                # Quoted, so that a name can't send the terminal a control character.
                self.stdout.write(f"{force_id}  {updated:%Y-%m-%d}  {name!r}")
            verb, count, played = "Would erase", found.count(), games.abandoned(since).count()
        else:
            verb, count, played = "Erased", removals.prune(since), games.prune(since)
        what = f"{count:,} force{pluralize(count)}"
        if played:
            what += f" and {played:,} game{pluralize(played)}"
        if held := events.abandoned(since).count() if dry_run else events.prune(since):
            what += f" and {held:,} event{pluralize(held)}"
        self.stdout.write(f"{verb} {what} left for over {days:,} days.")
