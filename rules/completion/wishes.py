"""What a player asks of completion, and reading that from a request."""

from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import Any, Literal

from msgspec import Struct

from rules.catalogue.names import fold, near_miss, nearest, quoted
from rules.completion.recruiting import Recruit, Recruiter
from rules.document import keys, limits, values
from rules.document.errors import UnreadableError
from rules.document.force import Force
from rules.document.parts import Role

Headcount = Literal["", "fewer", "more"]
ROLES: tuple[Role, ...] = ("primary", "support")
FIELDS = ("force", "owned", "variants", "seed", "more", "none", "models")
MOST_SEED = 2**64
MOST_TERMS = 100


class Wishes(Struct, frozen=True, kw_only=True):
    # Unit id to number. None puts no cap on anything; {} is an empty shelf.
    owned: Mapping[str, int] | None = None
    # Whether a miniature may stand for its weapon variants.
    variants: bool = False
    seed: int = 0
    # UAs, by id or name, and model types.
    more: tuple[str, ...] = ()
    none: tuple[str, ...] = ()
    models: Headcount = ""


def on_offer(recruiter: Recruiter) -> dict[tuple[Role, str], tuple[Recruit, ...]]:
    """The recruits for each kind of squad that a force's first group could have."""
    return {
        (role, ua): tuple(recruiter.recruits(role, ua))
        for role in ROLES
        for ua in recruiter.uas(role, 0)
    }


def read_wishes(request: Mapping[str, Any], force: Force) -> Wishes:
    """From the fields beside `force`. Raises UnreadableError."""
    owned, variants, models = (request.get(key) for key in ("owned", "variants", "models"))
    if not values.absent(models) and models not in ("fewer", "more"):
        raise values.wrong("/models", '"fewer" or "more"', models)
    return Wishes(
        # An empty list is an empty shelf, where ignoring it would lift the cap.
        owned=None if owned in (None, "") else _owned(owned, force),
        variants=not values.absent(variants) and values.flag(variants, "/variants"),
        seed=_seed(request.get("seed")),
        more=_terms(request.get("more"), "/more", force),
        none=_terms(request.get("none"), "/none", force),
        models=models or "",
    )


def check_fields(request: object) -> dict[str, Any]:
    """A misspelt `owned` would lift the cap unnoticed, so near misses are refused."""
    if not isinstance(request, dict):
        raise values.wrong("", 'an object with a "force"', request)
    for key in request:
        if key not in FIELDS and not key.startswith("x-") and (meant := near_miss(key, FIELDS)):
            message = f'There is no field {quoted(key)}. Did you mean "{meant}"?'
            raise UnreadableError.at(keys.pointer("", key), message, [meant])
    if values.absent(request.get("force")):
        raise UnreadableError.at("/force", 'The force document is missing; it goes in "force".')
    return request


def _owned(raw: object, force: Force) -> dict[str, int]:
    owned: dict[str, int] = {}
    for name, number in values.mapping(raw, "/owned").items():
        path = keys.pointer("/owned", name)
        unit = values.record(force.ruleset.catalogue.units, name, path, force.faction.id)
        count = _integer(number, path, 0, limits.LIMIT)
        owned[unit.id] = owned.get(unit.id, 0) + count
    return owned


def _seed(raw: object) -> int:
    return 0 if values.absent(raw) else _integer(raw, "/seed", -MOST_SEED, MOST_SEED)


def _terms(raw: object, path: str, force: Force) -> tuple[str, ...]:
    entries = [raw] if isinstance(raw, str) and raw else values.items(raw, path)
    if len(entries) > MOST_TERMS:
        raise UnreadableError.at(path, f"This may have {MOST_TERMS} entries at most.")
    recruiter = force.ruleset.recruiter(force) if entries else None
    if recruiter is None:
        return ()
    uas = force.ruleset.catalogue.data.uas
    kinds = {recruit.kind for pool in on_offer(recruiter).values() for recruit in pool} - {""}
    known = {name: fold(name) for name in (*sorted(kinds), *(ua.name for ua in uas))}
    folded = {*known.values(), *(fold(ua.id) for ua in uas)}
    terms = [values.text(entry, f"{path}/{index}") for index, entry in enumerate(entries)]
    for index, term in enumerate(terms):
        if fold(term) not in folded:
            raise values.unknown("UA or model type", term, f"{path}/{index}", nearest(term, known))
    return tuple(terms)


def _integer(raw: object, path: str, least: int, most: int) -> int:
    """As elsewhere in the format, 4 may be written "4" or 4.0."""
    try:
        number = Decimal(str(raw)[:50]) if type(raw) in (int, float, str) else None
    except InvalidOperation:
        number = None
    if number is None or not number.is_finite() or not least <= number <= most or number % 1:
        raise values.wrong(path, f"a whole number from {least:,} to {most:,}", raw)
    return int(number)
