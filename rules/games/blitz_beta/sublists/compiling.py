"""A faction's or sub-list's `rules`, compiled and checked against the catalogue."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from rules.catalogue.records import Faction, Sublist
from rules.games.blitz_beta.rulings import AS_WRITTEN, RULING_IDS
from rules.games.blitz_beta.sublists import vocabulary as words
from rules.games.blitz_beta.sublists.selectors import Compiler, Models, Squads
from rules.games.blitz_beta.sublists.vocabulary import listed
from rules.games.blitz_common import schema
from rules.games.blitz_common.profiles import Changes
from rules.games.blitz_common.stat_lines import StatLines, blaming
from rules.games.blitz_common.ua_limits import UaLimit, parse_limit

E = TypeVar("E")


class Rule(Struct, Generic[E], kw_only=True, eq=False):
    """One entry of a named rule. Only the fields that its effect uses are filled."""

    # The entry's key, such as "count", and what stands under it.
    kind: str
    effect: E
    name: str
    text: str
    code: str
    source: str
    ruling: str
    when: str | None
    models: Models
    squads: Squads
    upgrades: frozenset[str] = frozenset()
    ranks: frozenset[str] = frozenset()
    uas: frozenset[str] = frozenset()
    factions: tuple[str, ...] = ()
    counts_as: str = ""
    others: Models | None = None
    among: Squads | None = None
    mark: UaLimit = UaLimit()
    keep: tuple[UaLimit, ...] = ()
    changes: Changes = Changes()
    # The model selectors that a force with this rule must test its models against.
    selectors: tuple[Models, ...] = ()


def compile_rules(
    owner: Faction | Sublist, compiler: Compiler, armoury: StatLines
) -> tuple[Rule[Any], ...]:
    """In order of name, so that a database that reorders keys changes nothing."""
    rules = []
    for name in sorted(owner.rules):
        raw = owner.rules[name]
        raw = [raw] if isinstance(raw, dict) else raw
        entries = schema.convert(raw, tuple[words.Entry, ...], owner.id, "rules", name)
        with blaming(owner.id, "rules", name):
            if not entries:
                raise ValueError("a rule needs an effect, or a note")
            rules += [_rule(owner, name, entry, compiler, armoury) for entry in entries]
    return tuple(rules)


def _rule(
    owner: Faction | Sublist, name: str, entry: words.Entry, compiler: Compiler, armoury: StatLines
) -> Rule[Any]:
    kinds = [kind for kind in words.EFFECTS if getattr(entry, kind) is not None]
    if len(kinds) != 1:
        raise ValueError(f"each entry has exactly one of {', '.join(words.EFFECTS)}")
    if entry.ruling and entry.ruling not in RULING_IDS:
        raise ValueError(f"there is no ruling {entry.ruling}")
    effect = getattr(entry, kinds[0])
    compiler.used = []
    rule = Rule(
        kind=kinds[0],
        effect=effect,
        name=name,
        text=entry.text or f'The {owner.name} rule "{name}" applies.',
        code=entry.code,
        source=entry.source or owner.source or owner.name,
        ruling=entry.ruling or AS_WRITTEN,
        when=entry.when,
        models=compiler.models(getattr(effect, "models", None)),
        squads=compiler.squads(getattr(effect, "squads", None)),
        upgrades=compiler.upgrades(getattr(effect, "upgrades", None)),
    )
    _fill(rule, compiler, armoury)
    _check_reach(rule, compiler)
    rule.selectors = tuple(compiler.used)
    return rule


def _fill(rule: Rule[Any], compiler: Compiler, armoury: StatLines) -> None:
    match effect := rule.effect:
        case words.Access():
            _need(effect.models or effect.choose, "`access` needs `models` or `choose`")
            rule.factions = compiler.factions(effect.choose)
            rule.counts_as = "".join(compiler.factions(effect.counts_as or None))
        case words.Availability():
            rule.uas, rule.mark = compiler.uas(effect.ua), parse_limit(effect.limit)
        case words.Limit():
            rule.mark = parse_limit(effect.to)
            rule.keep = tuple(map(parse_limit, listed(effect.keep)))
            plain = UaLimit(True, 0, rule.mark.most)
            _need(rule.mark == plain, "`to` is a range from 0, such as 0+ or 0-1")
        case words.Price():
            amounts = (effect.to, effect.less, effect.more, effect.percent)
            _need(amounts.count(None) == 3, "`price` needs one of `to`, `less`, `more`, `percent`")
            _need(not (effect.once and effect.more), "`once` is for a saving")
            rule.ranks = compiler.ranks(listed(effect.ranks))
        case words.Size():
            _need(effect.max is not None or effect.uncounted, "`size` needs `max` or `uncounted`")
            rule.others = compiler.models(effect.uncounted) if effect.uncounted else None
        case words.Count():
            _check_count(effect)
            rule.among = compiler.squads(effect.among) if effect.percent else None
        case words.Apart():
            rule.others = compiler.models(effect.others)
        case words.Modify():
            rule.changes = armoury.changes(effect.stats)
        case words.Settings():
            _need(not (effect.elite and rule.when), "`elite` can't depend on `when`")
            ranks = set(effect.rank_costs or ())
            _need(compiler.ranks(ranks) == ranks, "write ranks in lower case")
            for kind in effect.duelist_types or ():
                compiler.models(words.ModelSelector(type=kind))


def _check_count(count: words.Count) -> None:
    _need(count.min or count.percent or count.max is not None, "`count` needs `min` or `max`")
    _need(count.max is None or count.min <= count.max, "`min` is above `max`")
    _need(count.per == "force" or count.of in ("models", "actions"), f"{count.of} count per force")
    _need(not count.percent or count.of == "squads", "`percent` is for a count of squads")
    _need(count.percent or not count.among, "`among` goes with `percent`")


def _check_reach(rule: Rule[Any], compiler: Compiler) -> None:
    """Refuse what the effect would silently ignore, because it is settled in an earlier phase."""
    effect = rule.effect
    levels = {compiler.catalogue.upgrades[upgrade].level for upgrade in rule.upgrades}
    sees = effect.sees if isinstance(effect, words.Effect) else words.EVERYTHING
    if isinstance(effect, words.Allow | words.Forbid | words.Price):
        on_models = "model" in levels or bool(rule.ranks) or not levels
        if on_models and getattr(effect, "once", None) != "squad":
            sees = words.PLACE
        _need(on_models or not effect.models, "a squad's upgrade takes `squads`, not `models`")
    if isinstance(effect, words.Allow | words.Forbid | words.Availability):
        models: Models | None = rule.models
        while models:
            late = models.acts or models.upgrades
            _need(not late, f"`{rule.kind}` can't select by `act` or `upgrade`")
            early = rule.kind == "availability" and models.cmd is not None
            _need(not early, "`availability` can't select by `cmd`")
            models = models.unless
    if unseen := sorted(rule.squads.asks - sees):
        known = ", ".join(sorted(sees))
        raise ValueError(f"this `{rule.kind}` can't select squads by `{unseen[0]}`, only {known}")


def _need(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)
