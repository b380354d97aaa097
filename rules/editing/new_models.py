"""What a new model comes with: a rank, and any upgrade that gives it its squad's UA."""

from functools import partial

from msgspec import Struct

from rules.catalogue.records import Unit, Upgrade
from rules.checking.trials import Rechecker
from rules.document.draft import Edit, ForceDraft
from rules.document.parts import Squad
from rules.editing.offers import Offer, Offers


class Arrival(Struct, frozen=True):
    rank: str
    ua: str
    upgrade: Upgrade | None
    offer: Offer


def arrival(offers: Offers, squad: Squad, unit: Unit) -> Arrival:
    """The plain model, unless an upgrade would clear an error that it brings."""
    plain = offers.unit(squad, unit)
    for upgrade in _ways_in(offers, squad, unit):
        rechecker = Rechecker(offers.force)
        upgraded = partial(_add, squad, unit, plain.rank, upgrade)
        if _errors(rechecker, upgraded) < _errors(rechecker, partial(plain.apply, squad=squad)):
            return Arrival(plain.rank, plain.ua, upgrade, offers.judge(upgraded))
    return Arrival(plain.rank, plain.ua, None, plain.offer)


def _errors(rechecker: Rechecker, edit: Edit) -> int:
    """How many the edit would leave, the points limit aside."""
    outcome = rechecker.attempt(edit)
    findings = outcome.verdict.all_findings if outcome else ()
    return sum(not finding.warning and finding.code != "over-limit" for finding in findings)


def _ways_in(offers: Offers, squad: Squad, unit: Unit) -> list[Upgrade]:
    """The unit's own upgrades, if it can have the squad's UA but is not printed with it."""
    printed = {availability.ua for availability in unit.availabilities}
    if squad.ua in printed or squad.ua not in offers.ruleset.uas_of(offers.force, unit):
        return []
    upgrades = offers.ruleset.catalogue.data.upgrades
    return [upgrade for upgrade in upgrades if unit.id in upgrade.fits and not upgrade.retired]


def _add(squad: Squad, unit: Unit, rank: str, upgrade: Upgrade, draft: ForceDraft) -> str:
    return draft.add_models(squad.path, unit.id, rank=rank, upgrades=[upgrade.id])
