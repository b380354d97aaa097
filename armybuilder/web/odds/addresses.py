"""Models in an address: a unit's id and then its upgrades, as in "north/hunter,weapons:LHG".

The calculator's address names no force, so sharing it shares nothing else.
"""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from rules.combat.loadouts import Loadout
from rules.combat.request import read_unit, read_upgrades
from rules.document.force import Ruleset
from rules.document.parts import Bought
from rules.document.report import ModelReport, SquadReport, StatLine, UpgradeReport, WeaponLine


def upgrade_word(upgrade: Bought | UpgradeReport) -> str:
    name = upgrade.upgrade.id if isinstance(upgrade, Bought) else upgrade.id
    return f"{name}:{upgrade.on}:{upgrade.count if upgrade.count > 1 else ''}".rstrip(":")


def model_word(model: Loadout | ModelReport | str, squad: SquadReport | None = None) -> str:
    """Give a force's model its `squad`, whose upgrades may arm it."""
    if isinstance(model, str):
        return model
    unit = model.unit if isinstance(model, ModelReport) else model.unit.id
    words = [
        *map(upgrade_word, model.upgrades),
        *map(upgrade_word, squad.upgrades if squad else ()),
    ]
    return ",".join((unit, *dict.fromkeys(words)))


def weapon_word(weapon: WeaponLine, card: StatLine) -> str:
    """Its code, unless the card has another mounting of it."""
    alike = {each.label for each in card.weapons if each.code == weapon.code}
    return weapon.label if len(alike) > 1 else weapon.code


def read_loadout(text: str, ruleset: Ruleset) -> Loadout:
    """Raises UnreadableError, as `read_words` does."""
    name, _, rest = text.partition(",")
    unit = read_unit(name, ruleset, "")
    return Loadout(unit, read_words(rest, ruleset, unit.faction))


def read_words(text: str, ruleset: Ruleset, faction: str) -> tuple[Bought, ...]:
    words = dict.fromkeys(filter(None, text.split(",")))
    entries = [dict(zip(("id", "on", "count"), w.split(":", 2), strict=False)) for w in words]
    return read_upgrades(entries, ruleset, "", faction)


def _query(fields: Iterable[tuple[str, Any]]) -> str:
    """Without what is empty, false or 0 by default. Only a range means something at 0."""
    kept = [
        (key, "true" if value is True else f"{value:g}" if isinstance(value, float) else value)
        for key, value in fields
        if value or (key == "range" and value is not None)
    ]
    return "?" + urlencode(kept, safe="/,:") if kept else ""


def columns_query(words: Iterable[str], pin: str = "") -> str:
    """For Compare."""
    return _query([*(("m", word) for word in words), ("catalogue", pin)]) or "?"


def calculator_url(
    ruleset: Ruleset,
    attacker: Loadout | ModelReport | str,
    target: Loadout | ModelReport | str = "",
    *,
    pinned: bool = True,
    **fields: Any,
) -> str:
    """`fields` are `weapon`, each side's `_part` and `_damage`, and those of a Situation."""
    models = {"attacker": model_word(attacker), "target": model_word(target)}
    pin = {"catalogue": ruleset.catalogue.version if pinned else ""}
    return reverse("odds", args=[ruleset.game.id]) + _query((models | fields | pin).items())
