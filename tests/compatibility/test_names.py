"""Every public Python name of a release still imports, and takes the calls that it took."""

import inspect
import pkgutil
from itertools import groupby

import pytest

from tests.compatibility.keep_release import RELEASES
from tests.compatibility.names import signature_of
from tests.hosting.sites import Site

_SELF_CONFIGURING = ("armybuilder.wsgi", "armybuilder.server_settings")
_LINES = sorted(
    {line for kept in RELEASES.glob("*/names.txt") for line in kept.read_text("utf-8").splitlines()}
)
_MODULES = {
    module: list(lines) for module, lines in groupby(_LINES, lambda line: line.split(":")[0])
}


def _breaks(parameters, now):
    """The released calls that `now` refuses, or would read differently."""
    # The list is the project's own, and a lambda is the shortest parser of parameters.
    released = inspect.signature(eval(f"lambda {parameters}: 0")).parameters.values()
    named = [p for p in released if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    signature = signature_of(now)
    kinds = {p.kind for p in signature.parameters.values()}
    found = [f"lost {p}" for p in released if p not in named and p.kind not in kinds]
    for given in (named, [p for p in named if p.default is p.empty]):
        for by_position in (
            [p.name for p in given if p.kind is not p.KEYWORD_ONLY],
            [p.name for p in given if p.kind is p.POSITIONAL_ONLY],
        ):
            keywords = {p.name: p.name for p in given if p.name not in by_position}
            try:
                bound = signature.bind(*by_position, **keywords).arguments
            except TypeError as error:
                found.append(str(error))
            else:
                found += [f"{n} moved" for n in by_position if bound.get(n) != n]
    return found


@pytest.mark.parametrize("module", [name for name in _MODULES if name not in _SELF_CONFIGURING])
def test_released_names_import_and_bind(module):
    for line in _MODULES[module]:
        name, called, parameters = line.partition("(")
        now = pkgutil.resolve_name(name)
        if called:
            assert not _breaks(parameters.removesuffix(")"), now), line


@pytest.mark.server
def test_released_names_of_the_server_import(tmp_path):
    names = [line.partition("(")[0] for module in _SELF_CONFIGURING for line in _MODULES[module]]
    with Site(tmp_path) as site:
        found = site.python(f"import pkgutil; print(len([*map(pkgutil.resolve_name, {names})]))")
    assert int(found) == len(names)


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (lambda a, b=1, *, c=2: 0, False),
        (lambda a, b=1, d=3, c=2: 0, False),
        (lambda a, b, *, c=2: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, b=1: 0, True),
        (lambda a, d=3, b=1, *, c=2: 0, True),
        (lambda x, b=1, *, c=2: 0, True),
        (lambda a, b=1, *, c=2, d: 0, True),
    ],
)
def test_the_guard_tells_a_break_from_an_addition(now, broken):
    assert bool(_breaks("a, b=..., *, c=...", now)) == broken


def test_an_old_path_gives_the_very_same_objects():
    import rules.blitz.fielding
    import rules.engine
    from rules.blitz import signs
    from rules.trials import Bench

    from rules.catalogue import Catalogue, index
    from rules.checking import checker, trials
    from rules.games.blitz_beta import fielding
    from rules.games.blitz_beta.fielding import check_filters, upgrading

    assert (rules.engine, Bench, Catalogue) == (checker, trials.Rechecker, index.Catalogue)
    assert (rules.blitz.fielding.Depot, signs.VETERAN) == (
        upgrading.ModelCache,
        check_filters.VETERAN,
    )
    assert rules.games.blitz_beta.fielding is fielding
    assert {"Bench", "Verdict"} <= set(rules.trials.__all__)
    with pytest.raises(ImportError):
        from rules.trials import Nothing  # noqa: F401
