"""Listing and reading forces that are pinned to 100 catalogue versions, against one."""

from armybuilder import tokens
from benchmarks import forces, load
from benchmarks.load import Load
from benchmarks.reporting import QUICK, show

FORCES = 100
VERSIONS = 20 if QUICK else 100
COOKIE, BROWSER = "armybuilder_browser", tokens.digest("a browser")[:48]
MOST_TIMES, MOST_MEGABYTES = 1.5, 150


def fill(count):
    """Runs in the site's own process, and prints the forces' ids.

    Each version changes a unit's cost, every fifth a unit's tags too, and every twentieth a weapon.
    """
    from msgspec.structs import replace

    from armybuilder.catalogue import releases, versions
    from armybuilder.catalogue.models import Snapshot
    from armybuilder.catalogue.records.content import with_record
    from armybuilder.forces import store
    from armybuilder.forces.access import Editor
    from rules.catalogue.records import CatalogueData
    from rules.registry import games

    game = games()[forces.GAME]
    data, pins = versions.own_data(game), [versions.current_version(game)]
    priced = [unit for unit in data.units if unit.cost]
    for number, unit in enumerate(priced[: count - 1], 1):
        tags = (*unit.tags, "reviewed") if number % 5 == 0 else unit.tags
        data = with_record(data, "units", replace(unit, cost=unit.cost + 1, tags=tags))
        if number % 20 == 0:
            data = with_record(data, "weapons", replace(data.weapons[number], notes="Reviewed."))
        made = releases.Candidate(game, data, CatalogueData(), "")
        Snapshot.objects.create(game=game.id, version=made.version, format=1, data=made.text)
        pins.append(made.version)
    for number, document in enumerate(forces.typical(FORCES)):
        pinned = document | {"catalogue": pins[number % count], "limit": 1000}
        print(store.create(pinned, Editor(browser=BROWSER)).pk)


def loads(site, count):
    ids = site.python(f"from benchmarks.versions import fill; fill({count})").split()
    server = site.start(workers=1)
    for force_id in ids:
        assert server.get(f"/api/v1/forces/{force_id}/").ok
    pages = [f"/account/forces/?page={page}" for page in range(1, 6)]
    for page in pages:
        assert server.get(page, cookies={COOKIE: BROWSER}).ok
    lists = [load.request("GET", page, headers=[f"Cookie: {COOKIE}={BROWSER}"]) for page in pages]
    reads = [load.request("GET", f"/api/v1/forces/{force_id}/") for force_id in ids]
    return {("list", count): Load(server, lists, 1), ("read", count): Load(server, reads, 1)}


def main():
    with load.scratch_site() as plain, load.scratch_site() as old:
        work = dict(sorted((loads(plain, 1) | loads(old, VERSIONS)).items()))
        rounds = [
            {name: load.run(one, 1) for name, one in work.items()} for _ in range(2 if QUICK else 5)
        ]
        megabytes = work["read", VERSIONS].server.workers[0].memory_info().rss / 2**20
    for name in ("list", "read"):
        one, many = ([runs[name, count] for runs in rounds] for count in (1, VERSIONS))
        slower = load.median_ratio(one, many)
        figure = f"{1000 / load.median(many):.1f} ms against {1000 / load.median(one):.1f}"
        figure += f", {slower:.2f} times"
        label, target = f"{name}, {VERSIONS} versions against 1", f"at most {MOST_TIMES} times"
        show(label, figure, target, slower <= MOST_TIMES)
        show("  in processor time", f"{load.median_ratio(many, one, 'microseconds'):.2f} times")
    most = MOST_MEGABYTES
    show("a worker with them all", f"{megabytes:.0f} MB", f"at most {most} MB", megabytes <= most)


if __name__ == "__main__":
    main()
