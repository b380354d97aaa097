"""A term that explains itself when tapped: a button and an HTML popover, which need no script.

Each term brings its popover with it, so that any fragment can be cached. `explained` then keeps
one copy of each, at the end, where no closed or hidden parent can keep it from showing.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache, lru_cache

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from armybuilder.rosters.cards import Card, CardWeapon
from armybuilder.rosters.sheet import SheetModel
from rules.catalogue.game import Game, Rank, Term
from rules.catalogue.records import Availability, Ua
from rules.document.force import Ruleset
from rules.document.report import ModelReport, WeaponLine

# Headings, each with its text. The first is the title.
_Meaning = tuple[tuple[str, str], ...]

# Users' text is escaped, so it can't hold these comments.
_POPOVER = re.compile(r"<!--meaning-->(.*?)<!--/meaning-->", re.DOTALL)


def term(
    subject: str | Rank | Ua | WeaponLine, within: Game | Ruleset, text: str = "", kind: str = ""
) -> SafeString:
    """`text` is shown in place of the subject's code. Some codes mean two things (AR is a stat and
    a UA), so `kind` may be "ua" or "rank". A Game knows only its terms and ranks.
    """
    ruleset = within if isinstance(within, Ruleset) else None
    game = within.game if isinstance(within, Ruleset) else within
    if isinstance(subject, WeaponLine):
        return weapon_term(subject, ruleset, text) if ruleset else _plain(text or subject.label)
    if isinstance(subject, Ua):
        return _ua_term(subject, game, text)
    code = subject.id if isinstance(subject, Rank) else str(subject)
    if kind == "ua":
        ua = ruleset.catalogue.uas.find(code) if ruleset else None
        return _ua_term(ua, game, text) if ua else _plain(text or code)
    if entry := _words(game).get(code.casefold()):
        return _button(
            "code", text or (entry.code if code.islower() else code), ((entry.name, entry.summary),)
        )
    if ruleset is None or kind:
        return _plain(text or code)
    if not ruleset.explain(code) and (ua := ruleset.catalogue.uas.get(code)):
        return _ua_term(ua, game, text)
    return trait_term(code, ruleset, text)


def availability(printed: Availability, ruleset: Ruleset, counted: bool = True) -> SafeString:
    """A UA with its limit, such as "GP (0+)". An upgrade's limit is not `counted` as a unit's."""
    ua, game = ruleset.catalogue.uas[printed.ua], ruleset.game
    text = f"{ua.id} ({printed.limit})" if printed.limit else ""
    if counted:
        return _ua_term(ua, game, text, game.guide.limits(printed.limit))
    marks = (_words(game).get(mark.casefold()) for mark in printed.limit.split())
    return _ua_term(ua, game, text, " ".join(f"{m.code}: {m.summary}" for m in marks if m))


def trait_term(trait: str, ruleset: Ruleset, text: str = "") -> SafeString:
    entries = ruleset.explain(trait)
    if not entries:
        return _plain(text or trait)
    meaning = tuple((entry.name, entry.summary) for entry in entries)
    return _button("trait", text or trait, meaning, _entry(ruleset, entries[0].name))


def weapon_term(weapon: WeaponLine, ruleset: Ruleset, text: str = "") -> SafeString:
    return _weapon_term(weapon, weapon.stats.items(), ruleset, text)


def card_weapon_term(weapon: CardWeapon, columns: Iterable[str], ruleset: Ruleset) -> SafeString:
    return _weapon_term(weapon, zip(columns, weapon.values, strict=True), ruleset, "")


def _weapon_term(
    weapon: WeaponLine | CardWeapon, figures: Iterable[tuple[str, str]], ruleset: Ruleset, text: str
) -> SafeString:
    # Cards, upgrades and the odds go by its code, so this is where the two meet.
    code = weapon.code if isinstance(weapon, WeaponLine) else ""
    title = f"{weapon.name} ({code})" if code.isupper() and code not in weapon.name else weapon.name
    meaning = [(title, " · ".join(" ".join(figure) for figure in figures))]
    for trait in weapon.traits:
        meaning.append((trait, " ".join(entry.summary for entry in ruleset.explain(trait))))
    return _button("weapon", text or weapon.label, tuple(meaning), _entry(ruleset, weapon.name))


def upgrade_term(upgrade_id: str, text: str, ruleset: Ruleset) -> SafeString:
    upgrade = ruleset.catalogue.upgrades[upgrade_id]
    return _button("code", text, ((upgrade.name, ruleset.summary_of(upgrade)),))


def upgrade_terms(owner: Card | SheetModel, ruleset: Ruleset) -> SafeString:
    """A card's or a roster line's upgrades. A comma is inside its term, so it can't wrap alone."""
    if isinstance(owner, Card):
        pairs = list(zip(owner.upgrade_ids, owner.upgrades, strict=True))
    else:
        pairs = [(each.id, each.label) for each in owner.upgrades]
    terms = (
        (upgrade_term(upgrade_id, label + "," * (number < len(pairs)), ruleset),)
        for number, (upgrade_id, label) in enumerate(pairs, 1)
    )
    return format_html_join(" ", "{}", terms)


def purchase(label: str, model: ModelReport, ruleset: Ruleset) -> SafeString:
    """A line of a model's price, with a term wherever it names an upgrade or a weapon of its."""
    terms = {each.code: weapon_term(each, ruleset, each.code) for each in model.stats.weapons}
    terms |= {each.name: upgrade_term(each.id, each.name, ruleset) for each in model.upgrades}
    names = "|".join(map(re.escape, sorted(filter(None, terms), key=len, reverse=True)))
    pieces = re.split(rf"(?<![\w-])({names})(?![\w-])", label) if names else [label]
    return format_html_join("", "{}", ((piece and terms.get(piece, piece),) for piece in pieces))


def explained(content: SafeString) -> SafeString:
    """The block, followed by one popover for each of its distinct terms."""
    pieces = _POPOVER.split(content)
    popovers = "".join(dict.fromkeys(pieces[1::2]))
    return SafeString(
        "".join(pieces[::2]) + (popovers and f'<div class="meanings">{popovers}</div>')
    )


@cache
def _words(game: Game) -> dict[str, Term]:
    words = {entry.code.casefold(): entry for entry in game.terms}
    for rank in game.ranks:
        entry = Term(rank.short, rank.name, rank.summary)
        words |= {name.casefold(): entry for name in (rank.id, rank.short, rank.name)}
    return words


def _ua_term(ua: Ua, game: Game, text: str, limit: str = "") -> SafeString:
    meaning = [(ua.name, limit or ua.notes)]
    if general := _words(game).get(game.words.ua.casefold()):
        meaning.append((general.name, general.summary))
    return _button("code", text or (ua.id if ua.id.isupper() else ua.name), tuple(meaning))


def _plain(text: str) -> SafeString:
    return format_html("{}", text)


def _entry(ruleset: Ruleset, name: str) -> str:
    return _glossary(ruleset.game.id, ruleset.catalogue.version, name)


@lru_cache(maxsize=1024)
def _glossary(game_id: str, version: str, name: str) -> str:
    return f"{reverse('glossary', args=[game_id])}?{urlencode({'catalogue': version, 'q': name})}"


@lru_cache(maxsize=1024)
def _button(kind: str, text: str, meaning: _Meaning, glossary: str = "") -> SafeString:
    key = "m" + hashlib.blake2s(repr((meaning, glossary)).encode(), digest_size=4).hexdigest()
    return format_html(
        '<button type="button" class="term {kind}" popovertarget="{key}">{text}</button>'
        '<!--meaning--><span popover id="{key}" class="meaning" role="dialog" aria-label="{title}">'
        '{lines}<button type="button" popovertarget="{key}">Close</button>{link}</span>'
        "<!--/meaning-->",
        kind=kind,
        key=key,
        text=text,
        title=meaning[0][0],
        lines=format_html_join("", "<b>{}</b> <span>{}</span> ", meaning),
        link=glossary and format_html(' <a href="{}">Glossary</a>', glossary),
    )
