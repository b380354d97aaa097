"""What a player can do to a force. Each command edits a ForceDraft and says what it did."""

from rules.editing.commands import fields, fixes, groups, lines, upgrades
from rules.editing.commands.change import Command

COMMANDS: dict[str, Command] = {
    "add": Command(lines.add, ("squad",), merges=True),
    "add-design": Command(lines.add_design, ("force", "squad"), merges=True),
    "more": Command(lines.more, ("line",), merges=True),
    "fewer": Command(lines.fewer, ("line",)),
    "take-out": Command(lines.take_out, ("squad",)),
    "split": Command(lines.split, ("line",)),
    "rank": Command(lines.rank, ("line",)),
    "swap": Command(lines.swap, ("line",)),
    "move": Command(lines.move, ("line",)),
    "upgrade": Command(upgrades.upgrade, ("squad", "line")),
    "add-group": Command(groups.add_group, ("force",), merges=True),
    "reorder": Command(groups.reorder, ("group",)),
    "ua": Command(groups.set_ua, ("squad",)),
    "duplicate": Command(groups.duplicate, ("group", "line")),
    "remove": Command(groups.remove, ("group", "squad", "line")),
    "describe": Command(fields.describe, ("force", "group", "line"), merges=True),
    "fix": Command(fixes.fix, ("force", "group", "squad", "line"), merges=True),
}
