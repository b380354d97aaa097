"""Writes docs/coverage.md and docs/rulings.md from the games: `python -m scripts.rule_docs`."""

from collections.abc import Iterator
from pathlib import Path

from armybuilder.catalogue.fixtures import read_fixtures
from rules.game import Game, Ruleset
from rules.registry import games

DOCS = Path(__file__).resolve().parent.parent / "docs"
_GENERATED = "`python -m scripts.rule_docs` generates this page; don't edit it by hand."


def compile_fixtures(game: Game) -> Ruleset:
    data = read_fixtures(game.id)
    if game.borrows:
        data = game.borrow(read_fixtures(game.borrows)) + data
    return game.compile(data, "shipped")


def coverage() -> Iterator[str]:
    yield "# Rule coverage\n"
    yield "Each named construction rule is enforced by the checker, is shown on the roster as a"
    yield f"play note, or is settled by a [ruling](rulings.md).\n{_GENERATED}"
    for game in games().values():
        yield f"\n## {game.name}\n\n| Section | Rule | Status | Ruling |\n| --- | --- | --- | --- |"
        for row in compile_fixtures(game).coverage():
            cells = (row.section, row.rule, row.status, row.ruling)
            yield f"| {' | '.join(cell.replace('|', '/') for cell in cells)} |"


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
