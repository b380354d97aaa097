"""A checked force as the description that a game is played from. Games store it."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

import msgspec

from rules.checking.numbering import in_order, numbers_of
from rules.document.force import Force, Ruleset
from rules.document.parts import Group, Line, Squad
from rules.document.report import GroupReport, ModelReport, Report, SquadReport, StatLine
from rules.play.vocabulary import Piece, Play

FORMAT = 1
MOST_MODELS = 300

Description = dict[str, Any]
# A line, with each model's share of what the squad pays beyond its models.
_Fielded = tuple[Squad, Line, ModelReport, float]


class TooManyModelsError(ValueError):
    pass


def describe(force: Force, report: Report) -> Description:
    """Plain JSON. The pair from `secrecy.public_view` gives the same ids, and no secret."""
    if force.models > MOST_MODELS:
        raise TooManyModelsError(
            f"This has {force.models:,} models, and play mode tracks at most {MOST_MODELS}."
        )
    ruleset, play = force.ruleset, _play_of(force.ruleset)
    game, roll_call = ruleset.game, _RollCall(force, play)
    briefing = ruleset.briefing(force)
    named = {rule.title for rule in briefing.rules}
    groups = [
        roll_call.group(group, row)
        for group, row in zip(force.groups, report.groups, strict=True)
        if group.lines
    ]
    description = {
        "format": FORMAT,
        "game": game.id,
        "game_name": game.name,
        "catalogue": report.catalogue,
        "title": force.name.strip() or f"{force.faction.name} {game.words.force.lower()}",
        "faction": force.faction.id,
        "faction_name": force.faction.name,
        "cost": float(report.cost),
        "legal": report.legal,
        "words": {**msgspec.structs.asdict(game.words), "round": play.round},
        "facts": {"limit": force.limit},
        "trackers": {"force": play.force, "group": play.group, "model": play.model},
        "new_round": play.new_round,
        "odds": play.odds,
        "groups": groups,
        "cards": roll_call.cards,
        "terms": _terms(ruleset, (card["stats"] for card in roll_call.cards)),
        "notes": (*briefing.rules, *(n for n in report.notes if n.title not in named)),
        "reference": briefing.reference,
    }
    encoded = msgspec.json.encode(description, enc_hook=lambda formula: formula.tree)
    return msgspec.json.decode(encoded, type=Description)


def _play_of(ruleset: Ruleset) -> Play:
    """From the `play.py` beside the ruleset, which only a game in play has to load."""
    package = type(ruleset).__module__.rpartition(".")[0]
    play: Play = import_module(f"{package}.play").PLAY
    return play


class _RollCall:
    """Numbers the miniatures, as the printed cards do, and keeps one card for each line's piece."""

    def __init__(self, force: Force, play: Play) -> None:
        self.cards: list[Description] = []
        self._force, self._play = force, play
        self._numbers, self._called = numbers_of(force), 0

    def group(self, group: Group, row: GroupReport) -> Description:
        models = [
            model
            for squad, reported in zip(group.squads, (row.primary, row.support), strict=True)
            if reported
            for line in self._lines(squad, reported)
            for model in self._models(line)
        ]
        return {"id": f"g{group.index}", "name": group.label, "models": models}

    def _lines(self, squad: Squad, report: SquadReport) -> Iterator[_Fielded]:
        extra = float(sum(part.cost for part in report.price))
        share = extra / max(sum(line.count for line in squad.lines), 1)
        rows = dict(zip(squad.lines, report.models, strict=True))
        return ((squad, line, rows[line], share) for line in in_order(self._force, squad))

    def _models(self, fielded: _Fielded) -> Iterator[Description]:
        squad, line, row, _ = fielded
        pieces = enumerate(self._play.pieces(self._force, squad, line, row))
        cards = [(piece.name, self._card(fielded, piece, at > 0)) for at, piece in pieces]
        own = line.name.strip()
        names = [f"{own or line.unit.name} #{number}" for number in self._numbers[line]]
        for name in names or [own or f"{line.unit.name} #1"]:
            self._called += 1
            first = f"m{self._called}"
            for at, (part, card) in enumerate(cards):
                model = {"id": first, "name": f"{name}, {part}" if part else name, "card": card}
                yield model | {"id": f"{first}-{at}", "carrier": first} if at else model

    def _card(self, fielded: _Fielded, piece: Piece, part: bool) -> int:
        squad, line, row, share = fielded
        rank = "" if part else line.rank
        facts = {
            "cost": 0 if part else float(row.each),
            "squad_share": 0 if part else share,
            "support": int(squad.role == "support"),
            "part": int(part),
            f"rank_{rank}": int(bool(rank)),
            f"ua_{squad.ua}": int(bool(squad.ua)),
            **piece.facts,
        }
        self.cards.append(
            {
                "unit": line.unit.name,
                "rank": rank and self._force.ruleset.game.rank(rank).short,
                "command": self._force.ruleset.command(self._force, line) if rank else None,
                "upgrades": [] if part else list(dict.fromkeys(u.name for u in row.upgrades)),
                "notes": "" if part else line.notes,
                "stats": msgspec.structs.replace(piece.stats, components={}),
                "facts": {name: +value for name, value in facts.items() if value},
                "tracker": piece.tracker,
            }
        )
        return len(self.cards) - 1


def _terms(ruleset: Ruleset, cards: Iterable[StatLine]) -> Description:
    """Each printed trait's glossary entries, by id, and what those say."""
    printed = dict.fromkeys(
        trait
        for card in cards
        for traits in (card.traits, *(weapon.traits for weapon in card.weapons))
        for trait in traits
    )
    found = {trait: [e for e in ruleset.explain(trait) if e.summary] for trait in printed}
    return {
        "traits": {trait: [entry.id for entry in own] for trait, own in found.items() if own},
        "entries": {e.id: (e.name, e.summary) for own in found.values() for e in own},
    }
