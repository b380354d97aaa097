"""Every word of a game, to look up: a section at a time, or by searching them all."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from msgspec import Struct

from armybuilder.catalogue import versions
from armybuilder.web.pages import inputs
from rules.catalogue.records import Record
from rules.document.force import Ruleset
from rules.editing.upgrade_sections import weapon_figures

_ON_A_PAGE = 40


class _Entry(Struct, frozen=True):
    name: str
    code: str = ""
    summary: str = ""
    source: str = ""
    figures: Sequence[tuple[str, str]] = ()
    traits: Sequence[str] = ()
    # What follows the # in a link to it, such as "weapon-lac".
    anchor: str = ""


class _Section(Struct, frozen=True):
    id: str
    title: str
    entries: list[_Entry]


@require_safe
def glossary(request: HttpRequest, game_id: str) -> HttpResponse:
    """At the `catalogue` version of the force that linked here, or else the current one."""
    game, pin = inputs.game_or_404(game_id), inputs.text(request.GET, "catalogue")
    try:
        ruleset = versions.ruleset(game, pin)
    except versions.UnknownVersionError:
        raise Http404("There is no such catalogue version.") from None
    sections, query = _sections(ruleset), inputs.text(request.GET, "q")
    # A link's #anchor, which the page's script passes on. It names a section or an entry.
    anchor = inputs.text(request.GET, "anchor")
    wanted = inputs.text(request.GET, "section") or anchor
    if wanted == "uas":
        wanted = slugify(f"{game.words.ua}s")
    section = next((each for each in sections if each.id == wanted), sections[0])
    found = _search(sections, query) if query else [(section, one) for one in section.entries]
    if anchor and (linked := _anchored(sections, anchor)):
        query, found = linked[0][1].name, linked
    context = {
        "game": game,
        "ruleset": ruleset,
        "pin": pin,
        "query": query,
        "sections": sections,
        "section": None if query else section,
        "page": inputs.page_of(request, found, _ON_A_PAGE),
    }
    return render(request, "builder/glossary.html", context)


@lru_cache(maxsize=8)
def _sections(ruleset: Ruleset) -> list[_Section]:
    game, data = ruleset.game, ruleset.catalogue.data
    sides = [*(faction for faction in data.factions if faction.playable), *data.sublists]
    weapons = [
        _entry(one, "", weapon_figures(one), one.stats.get("traits", ()), code=one.id)
        for one in data.weapons
    ]
    upgrades = []
    for one in (upgrade for upgrade in data.upgrades if not upgrade.retired):
        summary = ruleset.summary_of(one)
        # A game with no weapon table sells its weapons as upgrades, with this tag. A summary that
        # the game has added to already has the figures.
        if "weapon" in one.tags:
            figures = weapon_figures(one) if summary == one.summary else ()
            weapons.append(_entry(one, summary, figures))
        else:
            upgrades.append(_entry(one, summary))
    contents = {
        "Basics": [_Entry(one.name, one.code, one.summary) for one in game.terms]
        + [_Entry(one.name, one.short, one.summary) for one in game.ranks],
        "Factions": [_entry(one, game.summary_of(one)) for one in sides if not one.retired],
        f"{game.words.ua}s": [_entry(one, "", code=one.id) for one in data.uas],
        "Traits": _by_name(_entry(one, one.summary, code=one.id) for one in data.traits),
        "Weapons": _by_name(weapons),
        "Upgrades": _by_name(upgrades),
    }
    return [_Section(slugify(title), title, each) for title, each in contents.items() if each]


def _entry(
    record: Record,
    summary: str,
    figures: Sequence[tuple[str, str]] = (),
    traits: Sequence[str] = (),
    code: str = "",
) -> _Entry:
    # An id in lower case is no code that a book prints.
    code = "" if code.islower() else code
    anchor = slugify(f"{type(record).__name__}-{record.id.replace('/', '-')}")
    summary = summary or record.notes
    return _Entry(record.name, code, summary, record.source, figures, traits, anchor)


def _by_name(entries: Iterable[_Entry]) -> list[_Entry]:
    return sorted(entries, key=lambda entry: entry.name.casefold())


def _anchored(sections: list[_Section], anchor: str) -> list[tuple[_Section, _Entry]]:
    return [(each, one) for each in sections for one in each.entries if one.anchor == anchor]


def _search(sections: list[_Section], query: str) -> list[tuple[_Section, _Entry]]:
    """The entries with every word: first those called just that, then those so named in part."""
    words = query.casefold().split()

    def closeness(entry: _Entry) -> int:
        if " ".join(words) in (entry.name.casefold(), entry.code.casefold()):
            return 3
        title = f"{entry.name} {entry.code}"
        texts = title, " ".join([title, entry.summary, *entry.traits])
        return sum(all(word in text.casefold() for word in words) for text in texts)

    found = [(section, one) for section in sections for one in section.entries if closeness(one)]
    return sorted(found, key=lambda pair: -closeness(pair[1]))
