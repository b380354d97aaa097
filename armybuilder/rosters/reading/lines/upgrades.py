"""The ways that players write an upgrade, beyond its plain name."""

from armybuilder.rosters.reading.lines.steps import Entry, Wanted
from armybuilder.rosters.reading.words.cursor import Cursor, LineError
from armybuilder.rosters.spelling import spell
from rules.catalogue.index import Catalogue
from rules.catalogue.names import fold
from rules.catalogue.records import Unit, Upgrade
from rules.document.errors import UnreadableError


def read_choice(cursor: Cursor, upgrade: Upgrade) -> str:
    """What an upgrade is `on`: "Anti-Air on MAC", or "Anti-Air (MAC)" if that is a weapon."""
    said = cursor.peek().key == "on"
    if not said and cursor.peek().key not in ("(", ":"):
        return ""
    cursor.at += 1
    start = cursor.at
    if cursor.peek().kind not in ("word", "quoted"):
        if said:
            raise LineError(f"The line doesn't say what {upgrade.name} is on.")
        cursor.at -= 1
        return ""
    text = cursor.take_quoted() if said else None
    if text is None:
        end = cursor.phrase_end()
        text = cursor.text(start, end)
        if not said and not _is_a_choice(cursor, upgrade, text):
            cursor.at -= 1
            return ""
        cursor.use(end)
    return _standard(cursor, upgrade, text.strip(), cursor.span(start, cursor.at))


def _is_a_choice(cursor: Cursor, upgrade: Upgrade, text: str) -> bool:
    catalogue = cursor.vocabulary.catalogue
    host = catalogue.upgrades.find(text)
    if host is None:
        return catalogue.weapons.find(text) is not None or _has_a_name(cursor, upgrade, text)
    return mounts_on(cursor, upgrade, host) and not mounts_on(cursor, host, upgrade)


def _has_a_name(cursor: Cursor, upgrade: Upgrade, text: str) -> bool:
    """Whether the game knows the text as one of this upgrade's choices, such as a skill."""
    ruleset = cursor.vocabulary.ruleset
    try:
        on = ruleset.read_on(upgrade, text, "", cursor.faction)
    except UnreadableError:
        return False
    return ruleset.name_on(upgrade, on) != on


def mounts_on(cursor: Cursor, upgrade: Upgrade, host: Upgrade) -> bool:
    """Whether the game reads the host's name as an upgrade that this one may be `on`."""
    try:
        read = cursor.vocabulary.ruleset.read_on(upgrade, host.name, "", cursor.faction)
    except UnreadableError:
        return False
    return read == host.id != host.name


def _standard(cursor: Cursor, upgrade: Upgrade, text: str, span: tuple[int, int]) -> str:
    if len(text) > 200:
        raise LineError(f"What {upgrade.name} is on has too long a name.")
    try:
        return text and cursor.vocabulary.ruleset.read_on(upgrade, text, "", cursor.faction)
    except UnreadableError as error:
        problem = error.problems[0]
        options = tuple((choice, choice) for choice in problem.nearest)
        raise LineError(problem.message, span, "", options) from None


def shortened_upgrade(cursor: Cursor, unit: Unit) -> Wanted | None:
    """An upgrade named without its unit's name: "Thunder" for a Jaguar's "Thunder Jaguar"."""
    end = cursor.phrase_end()
    words = fold(cursor.text(cursor.at, end))
    for own in (fold(unit.name), fold(unit.family)):
        for key in (words + own, own + words):
            for upgrade in cursor.vocabulary.upgrades.meanings.get(key, ()):
                if words and unit.id in upgrade.fits:
                    span = cursor.span(cursor.at, end)
                    cursor.use(end)
                    return Wanted(upgrade, span, tied=True)
    return None


def stock_unit(upgrade: Upgrade, catalogue: Catalogue) -> Unit | None:
    """The plain model that an upgrade such as Headhunter is built on, if there is just one."""
    units = [catalogue.units[unit] for unit in upgrade.fits]
    if len(units) > 1:
        units = [unit for unit in units if fold(unit.id.rpartition("/")[2]) == fold(unit.family)]
    return units[0] if len(units) == 1 else None


def as_model(wanted: Wanted, catalogue: Catalogue) -> Entry:
    """Read "1x Headhunter" as a Hunter with that upgrade."""
    upgrade = wanted.upgrade
    unit = stock_unit(upgrade, catalogue)
    if unit is None:
        raise which_model(wanted, catalogue, f"{upgrade.name} is an upgrade. Say what it is on.")
    return Entry(
        unit,
        count=wanted.count if wanted.counted_first or wanted.count > 1 else None,
        upgrades=[Wanted(upgrade, wanted.span, tied=True)],
        assumptions=[f"{upgrade.name} is taken to be a {unit.name} with that upgrade"],
        span=wanted.span,
    )


def which_model(wanted: Wanted, catalogue: Catalogue, reason: str) -> LineError:
    upgrade, options = wanted.upgrade, []
    name = spell(catalogue.upgrades, upgrade, catalogue, upgrade.faction)
    for unit in upgrade.fits[:3]:
        model = spell(catalogue.units, catalogue.units[unit], catalogue, upgrade.faction)
        options.append((unit, f"{model} w/ {name}"))
    return LineError(reason, wanted.span, "", tuple(options))
