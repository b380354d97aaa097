"""Reads and edits on a site with 100,000 stored forces, against one with 1,000."""

import random

from armybuilder import tokens
from benchmarks import forces, load
from benchmarks.load import Load
from benchmarks.reporting import QUICK, show
from rules.document.decoding import encode_json

FEW, MANY = 1000, 5000 if QUICK else 100_000
DOCUMENTS = 200


def force_id(number):
    return tokens.digest(f"force {number}")[:20]


def token(number):
    return tokens.digest(f"token {number}")[:48]


def browser(number):
    """Each browser keeps ten forces."""
    return tokens.digest(f"browser {number // 10}")[:48]


def fill(count):
    """Runs in the site's own process."""
    from armybuilder.catalogue import versions
    from armybuilder.forces.models import EditKey, Revision, StoredForce
    from rules.registry import games

    pin = {"catalogue": versions.current_version(games()[forces.GAME])}
    bodies = [encode_json(document | pin).decode() for document in forces.typical(DOCUMENTS)]
    for start in range(0, count, 1000):
        rows = [(force_id(n), bodies[n % DOCUMENTS], n) for n in range(start, start + 1000)]
        StoredForce.objects.bulk_create(
            StoredForce(pk=key, body=body, game=forces.GAME) for key, body, _ in rows
        )
        Revision.objects.bulk_create(
            Revision(force_id=key, body=body, number=1) for key, body, _ in rows
        )
        EditKey.objects.bulk_create(
            EditKey(force_id=key, digest=tokens.digest(secret(n)), is_browser=secret is browser)
            for key, _, n in rows
            for secret in (token, browser)
        )


def loads(site, count):
    site.python(f"from benchmarks.stored import fill; fill({count})")
    server, documents = site.start(workers=1), forces.typical(DOCUMENTS)
    reads, edits, lists = [], [], []
    for number in random.Random(1).choices(range(count), k=5000):
        path = f"/api/v1/forces/{force_id(number)}/"
        owner = [f"Authorization: Bearer {token(number)}", "If-Match: *"]
        reads.append(load.request("GET", path))
        edits.append(load.request("PUT", path, documents[(number + 1) % DOCUMENTS], owner))
        cookie = f"Cookie: armybuilder_browser={browser(number)}"
        lists.append(load.request("GET", "/", headers=[cookie]))
    work = {"read": reads, "edit": edits, "home page": lists}
    return {(name, count): Load(server, requests, 1) for name, requests in work.items()}


def main():
    with load.scratch_site() as small, load.scratch_site() as large:
        results = load.interleaved(dict(sorted((loads(small, FEW) | loads(large, MANY)).items())))
    for name in ("read", "edit", "home page"):
        few, many = results[name, FEW], results[name, MANY]
        slower = load.median_ratio(few, many)
        figure = f"{1000 / load.median(many):.1f} ms against {1000 / load.median(few):.1f}"
        label = f"{name}, {MANY:,} forces against {FEW:,}"
        show(label, f"{figure}, {slower:.2f} times", "at most 1.5 times", slower <= 1.5)


if __name__ == "__main__":
    main()
