"""Writes docs/coverage.md and docs/rulings.md from the games: `python -m scripts.rule_docs`."""

from collections.abc import Iterator
from pathlib import Path

import yaml

from armybuilder.catalogue.fixtures import compile_fixtures
from rules.registry import games

DOCS = Path(__file__).resolve().parent.parent / "docs"
_TIES = DOCS.parent / "tests" / "coverage"
_GENERATED = "`python -m scripts.rule_docs` generates this page; don't edit it by hand."


def coverage() -> Iterator[str]:
    yield "# Rule coverage\n"
    yield "Each named construction rule is enforced by the checker, is a play note, or is settled"
    yield "by a [ruling](rulings.md). An enforced rule's case passes with the rule and fails with"
    yield "it switched off. A play note's case is a force whose roster prints the note, or else"
    yield "the quick reference has it. The cases are in `tests/cases/` and `tests/coverage/`."
    yield "After each game's table come the ways of building or pricing a force that its book"
    yield "mentions and Armybuilder leaves out."
    yield _GENERATED
    for game in games().values():
        ties = yaml.safe_load((_TIES / f"{game.id}.yaml").read_bytes())["rows"]
        yield f"\n## {game.name}\n\n| Section | Rule | Status | Ruling | Case |"
        yield "| --- | --- | --- | --- | --- |"
        rows = list(compile_fixtures(game).coverage())
        for row in (row for row in rows if row.status != "left out"):
            tie = ties.get(row.section, {}).get(row.rule, {})
            case = f"`{tie['case']}`" if tie else ""
            if "reference" in tie:
                case = f"quick reference: {tie['reference']}"
            yield _table_row(row.section, row.rule, row.status, row.ruling, case)
        if left_out := [row for row in rows if row.status == "left out"]:
            yield f"\n### Left out of {game.name}\n\n| Section | What | Why |\n| --- | --- | --- |"
            yield from (_table_row(row.section, row.rule, row.reason) for row in left_out)


def _table_row(*cells: str) -> str:
    return f"| {' | '.join(cell.replace('|', '/') for cell in cells)} |"


def rulings() -> Iterator[str]:
    yield "# Rulings\n"
    yield "How unclear passages of the books are read. A violation links to its ruling on the site."
    yield _GENERATED
    for game in games().values():
        yield f"\n## {game.name}\n"
        for ruling in game.rulings:
            source = f" ({ruling.source})" if ruling.source else ""
            yield f"- **{ruling.id}. {ruling.title}**{source}. {ruling.text}"


def pages() -> dict[Path, str]:
    writers = {"coverage.md": coverage, "rulings.md": rulings}
    return {DOCS / name: "\n".join(write()) + "\n" for name, write in writers.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
