"""What becomes of each named construction rule of the book."""

from collections.abc import Iterator
from typing import Any

from rules.catalogue.game import Coverage
from rules.games.blitz_beta.data.catalogue import CompiledCatalogue
from rules.games.blitz_beta.rulings import AS_WRITTEN, GENERAL, LEFT_OUT
from rules.games.blitz_beta.sublists.compiling import Rule


def coverage(library: CompiledCatalogue) -> Iterator[Coverage]:
    catalogue = library.catalogue
    for ruling in GENERAL:
        yield Coverage(ruling.source, ruling.title, "enforced", ruling.id)
    for kit in library.kits.values():
        if kit.kind not in ("table", "special") and not kit.upgrade.retired:
            yield Coverage(kit.source, kit.upgrade.name, "enforced", kit.ruling)
        for note in kit.notes:
            yield Coverage(kit.source, note.title, "play note")
    for faction in sorted(catalogue.data.factions, key=lambda faction: faction.playable):
        section = faction.name if faction.playable else "Every force"
        yield from _named(section, library.faction_rules[faction.id])
        for sublist in catalogue.data.sublists:
            if sublist.faction == faction.id and not sublist.retired:
                yield from _named(
                    f"{faction.name}: {sublist.name}", library.sublist_rules[sublist.id]
                )
    yield from LEFT_OUT


def _named(section: str, rules: tuple[Rule[Any], ...]) -> Iterator[Coverage]:
    for name in dict.fromkeys(rule.name for rule in rules):
        entries = [rule for rule in rules if rule.name == name]
        ruling = next((rule.ruling for rule in entries if rule.ruling != AS_WRITTEN), "")
        only_notes = all(rule.kind == "note" for rule in entries)
        yield Coverage(section, name, "play note" if only_notes else "enforced", ruling)
