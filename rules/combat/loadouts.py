"""A unit with upgrades, outside any force: its card, its price, and what more it could have."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from rules.catalogue.points import Points
from rules.catalogue.records import Unit
from rules.checking.checker import check
from rules.combat.attack import combat_of
from rules.combat.comparing import Contender
from rules.document.draft import ForceDraft
from rules.document.force import Force, Ruleset
from rules.document.parts import Bought, Line
from rules.document.reader import read
from rules.document.report import ModelReport, Report, StatLine
from rules.editing.commands.upgrades import upgrade_title, write_parts
from rules.editing.designs import DESIGN, lone_model
from rules.editing.offers import Offers
from rules.editing.places import Place


class Loadout(Struct, frozen=True):
    unit: Unit
    # Applied as if allowed.
    upgrades: tuple[Bought, ...] = ()

    def card(self, ruleset: Ruleset) -> StatLine:
        return combat_of(ruleset).card(self.unit, self.upgrades)

    def name(self, ruleset: Ruleset) -> str:
        return _named(self.unit.name, self.upgrades, ruleset)

    def contender(self, ruleset: Ruleset) -> Contender:
        return Contender(self.name(ruleset), self.card(ruleset), self._price(ruleset))

    def _price(self, ruleset: Ruleset) -> Points | None:
        """What its squad buys is no part of a model's price."""
        own = [bought for bought in self.upgrades if bought.upgrade.level == "model"]
        if self.unit.cost is None or not own:
            return self.unit.cost
        alone = lone_model(ruleset, {"unit": self.unit.id, "parts": write_parts(own)})
        return _model_at(check(alone, fixes=False), DESIGN).each


def title_of(bought: Bought, ruleset: Ruleset) -> str:
    return upgrade_title(bought.upgrade.name, bought.on, ruleset.catalogue)


def further_upgrades(ruleset: Ruleset, loadout: Loadout) -> list[tuple[Bought, StatLine]]:
    """What the builder lists for the unit and would change its card, each with the new card."""
    combat, card = combat_of(ruleset), loadout.card(ruleset)
    held = {bought.upgrade for bought in loadout.upgrades}
    cards = (
        (bought, combat.card(loadout.unit, (*loadout.upgrades, bought)))
        for bought in _listed(ruleset, loadout.unit)
        if bought.upgrade not in held
    )
    return [(bought, changed) for bought, changed in cards if changed != card]


@lru_cache(maxsize=128)
def _listed(ruleset: Ruleset, unit: Unit) -> tuple[Bought, ...]:
    alone = lone_model(ruleset, {"unit": unit.id})
    squad = alone.squad_at(DESIGN.path)
    owners = (squad.lines[0], None)
    choices = (one for line in owners for one in ruleset.upgrade_choices(alone, squad, line))
    return tuple(Bought("", one.upgrade, one.on) for one in choices if not one.upgrade.retired)


def _model_at(report: Report, place: Place) -> ModelReport:
    """`place` is a line's."""
    squad = getattr(report.groups[place.group or 0], place.role)
    model: ModelReport = squad.models[place.line]
    return model


def model_contender(force: Force, report: Report, place: Place, tried: list[Bought]) -> Contender:
    """A force's model as it stands or, with upgrades to try, as the checker then finds it."""

    def equip(draft: ForceDraft) -> str:
        return [draft.add_upgrade(place.path, b.upgrade.id, b.on, b.count) for b in tried][-1]

    line, objection = force.line_at(place.path), ""
    if tried:
        objection = Offers(force).judge(equip).reason
        equip(draft := ForceDraft(force.document))
        report = check(read(draft.document, force.ruleset, like=force), fixes=False)
    model, name = _model_at(report, place), line_name(line, force.ruleset, tried)
    return Contender(name, model.stats, model.each, objection=objection)


def line_name(line: Line, ruleset: Ruleset, tried: Iterable[Bought] = ()) -> str:
    return _named(line.label, (*line.upgrades, *tried), ruleset)


def _named(name: str, upgrades: Iterable[Bought], ruleset: Ruleset) -> str:
    titles = ", ".join(dict.fromkeys(title_of(bought, ruleset) for bought in upgrades))
    return f"{name} with {titles}" if titles else name
