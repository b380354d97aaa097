"""Which game, catalogue and faction a roster is read against."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from armybuilder.rosters.reading.layouts import plain_lines
from armybuilder.rosters.reading.words.labels import read_label, title_parts
from armybuilder.rosters.reading.words.tokens import Source, source, tokenize
from armybuilder.rosters.reading.words.vocabulary import Vocabulary, nearest, vocabulary_of
from armybuilder.rosters.results import Assumed
from rules import registry
from rules.catalogue.game import Game
from rules.catalogue.index import Catalogue
from rules.catalogue.names import fold, quoted
from rules.catalogue.records import Faction, Unit
from rules.document import values
from rules.document.force import Ruleset

# Gives a game's current Ruleset for the version "", and raises LookupError for an unknown one.
Rulesets = Callable[[Game, str], Ruleset]

# The game and the faction are inferred from no more than this.
_LINES_SAMPLED = 60
_CHARACTERS_SAMPLED = 200
_TITLE_LINES = 3
# What players and other tools call a faction, folded, and its name in the catalogue.
_FACTION_NAMES = {
    **dict.fromkeys(("cncs", "confederatednortherncitystates", "northern"), "North"),
    **dict.fromkeys(("ast", "alliedsouthernterritories", "southern"), "South"),
    **{"paxton": "Peace River", "newcoalition": "NuCoal"},
}


class Setting(Struct):
    ruleset: Ruleset
    faction: Faction
    pin: str
    assumed: list[Assumed]
    warnings: list[str]
    # The sub-list that another tool's export names outside any line of its own.
    sublist: str = ""


def pinned(rulesets: Rulesets, game: Game, version: str) -> tuple[Ruleset, tuple[str, ...]]:
    """That version's Ruleset; if it is unknown, the current one and a warning."""
    if version:
        try:
            return rulesets(game, version), ()
        except LookupError:
            warning = f"Catalogue {quoted(version)} is unknown here, so the current one is used."
            return rulesets(game, ""), (warning,)
    return rulesets(game, ""), ()


def find_setting(lines: Sequence[Source], rulesets: Rulesets, game: str, faction: str) -> Setting:
    """The roster's own word comes first, then the arguments, then what its units suggest."""
    said: dict[str, str] = {}
    sample: list[Source] = []
    export = plain_lines(list(lines))
    for line in export.lines:
        if label := read_label(line):
            said.setdefault(label.kind, label.value[:_CHARACTERS_SAMPLED].strip("*_` "))
        elif len(sample) < _LINES_SAMPLED:
            sample.append(source(line.number, "", line.text[:_CHARACTERS_SAMPLED]))
    assumed: list[Assumed] = []
    names = export.catalogues[:_LINES_SAMPLED]
    names = [part for name in names for part in (name, *title_parts(name))]
    if named := next(filter(registry.find, names), None):
        said.setdefault("game", named)
    chosen = _said_game(said, sample, game)
    if chosen is None:
        chosen = _likeliest_game(sample, rulesets, said.get("faction") or faction)
        assumed.append(Assumed("game", chosen.id, f"The game is taken to be {chosen.name}."))
    pin = said.get("catalogue", "")
    ruleset, warnings = pinned(rulesets, chosen, pin)
    vocabulary = vocabulary_of(ruleset)
    catalogue = ruleset.catalogue
    sublists = list(filter(None, map(catalogue.sublists.find, names)))
    names += [sublist.faction for sublist in sublists]
    factions = list(dict.fromkeys(f.name for n in names if (f := playable(catalogue, n))))
    if factions:
        said.setdefault("faction", factions[0])
    own = _said_faction(said, sample, vocabulary, faction, "game" in said)
    if own is None:
        own, *tied = _likeliest_factions(sample, vocabulary)
        message = f"The faction is taken to be {own.name}, going by the units."
        if tied:
            message += f" These factions have them too: {', '.join(f.name for f in tied)}."
        assumed.append(Assumed("faction", own.id, message))
    setting = Setting(ruleset, own, "" if warnings else pin, assumed, list(warnings))
    if others := ", ".join(name for name in factions if name != own.name):
        setting.warnings.append(f"The list also names {others}, and is read as {own.name}'s.")
    setting.sublist = next((found.id for found in sublists if found.faction == own.id), "")
    return setting


def playable(catalogue: Catalogue, name: str) -> Faction | None:
    factions = catalogue.factions
    found = factions.find(name) or factions.find(_FACTION_NAMES.get(fold(name), name))
    return found if found and found.playable else None


def _said_game(said: dict[str, str], sample: list[Source], given: str) -> Game | None:
    titles = [part for line in sample[:_TITLE_LINES] for part in title_parts(line.body)]
    for name in (said.get("game", ""), *titles):
        if game := registry.find(name):
            return game
    if given and (game := registry.find(given)) is None:
        raise values.unknown("game", given, "/game", tuple(registry.games()))
    return game if given else None


def _likeliest_game(sample: list[Source], rulesets: Rulesets, faction: str) -> Game:
    """The game that knows the most of the words. Games share units, and one stray word such as
    "Commander" is too little to leave the default game for.
    """

    def score(game: Game) -> tuple[bool, int]:
        vocabulary = vocabulary_of(rulesets(game, ""))
        tables = (vocabulary.upgrades, vocabulary.uas, vocabulary.ranks, vocabulary.headings)
        known = 2 if game is registry.default() else 0
        for line in sample:
            if read_label(line, game.options):
                known += 3
                continue
            tokens = tokenize(line)
            weights = [0] * len(tokens)
            for at in range(len(tokens)):
                for weight, table in ((3, vocabulary.units), *((1, table) for table in tables)):
                    found = table.longest(tokens, at)
                    for covered in range(at, found.end if found else at):
                        weights[covered] = max(weights[covered], weight)
            known += sum(weights)
        return bool(playable(vocabulary.catalogue, faction)), known

    return max(registry.games().values(), key=score)


def _units_on(line: Source, vocabulary: Vocabulary) -> Iterator[list[Unit]]:
    tokens, at = tokenize(line), 0
    while at < len(tokens):
        found = vocabulary.units.longest(tokens, at)
        at = found.end if found else at + 1
        if found:
            yield found.meanings


def _said_faction(
    said: dict[str, str], sample: list[Source], vocabulary: Vocabulary, given: str, own_game: bool
) -> Faction | None:
    catalogue = vocabulary.catalogue
    factions = [faction for faction in catalogue.data.factions if faction.playable]
    if len(factions) == 1:
        return factions[0]
    names = [said.get("faction", ""), *title_parts(said.get("faction", ""))[:1]]
    names += title_parts(said.get("army", ""))[:1]
    if sublist := catalogue.sublists.find(said.get("sublist", "")):
        names.append(sublist.faction)
    for line in sample[:_TITLE_LINES]:
        if any(_units_on(line, vocabulary)) or vocabulary.headings.longest(tokenize(line), 0):
            break
        names += title_parts(line.body)
    for name in (*names, given):
        if found := playable(catalogue, name):
            return found
    # An argument meant for another game than the roster's own is no fault.
    if given and not own_game:
        raise values.unknown("faction", given, "/faction", tuple(f.id for f in factions))
    return None


def _likeliest_factions(sample: list[Source], vocabulary: Vocabulary) -> list[Faction]:
    votes = Counter(
        faction
        for line in sample
        for units in _units_on(line, vocabulary)
        for faction in {unit.faction for unit in units}
    )
    for line in sample[:10] if not votes else ():
        words = "".join(token.key for token in tokenize(line) if token.kind == "word")
        votes.update(unit.faction for unit in nearest(words, "", [vocabulary.units])[:1])
    factions = [faction for faction in vocabulary.catalogue.data.factions if faction.playable]
    most = max(votes[faction.id] for faction in factions)
    return [faction for faction in factions if votes[faction.id] == most][: None if most else 1]
