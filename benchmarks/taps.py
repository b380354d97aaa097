"""How long a tap takes to show on the play screen after 2,000 log entries, against after 20."""

import json
import os
import random
import shutil
import statistics

from playwright.sync_api import sync_playwright

from benchmarks import forces, load
from benchmarks.reporting import QUICK, show

FEW, MANY = 20, 2000
ROUNDS, TAPS = (2, 4) if QUICK else (7, 6)
KEY = "b" * 48
# From the click until the new text is laid out. Waiting for a frame would add the same idle
# milliseconds to both, and hide a difference.
_TIME_TAPS = """async ([selectors, count]) => {
  const times = selectors.map(() => []), last = document.getElementById("play-last");
  for (let tap = 0; tap < count; tap++) {
    for (const [kind, selector] of selectors.entries()) {
      const button = document.querySelector(selector), before = last.textContent;
      const start = performance.now();
      button.click();
      document.body.getBoundingClientRect();
      times[kind].push(performance.now() - start);
      if (last.textContent === before) throw new Error(`${selector} showed nothing`);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
  }
  return times;
}"""
_KINDS = {"a tap": '[data-model="m1"] .hit', "an undo": "#play-buttons button"}


def start(entries):
    """Runs in the site's own process, and prints the address of a game with so many entries."""
    from armybuilder.forces.access import Editor
    from armybuilder.forces.checking import check_document
    from armybuilder.play import games, logs, snapshots

    snapshot = snapshots.take(check_document(forces.typical(1)[0]), snapshots.Source("/"))
    game, chance = games.start(snapshot, Editor(browser=KEY)), random.Random(1)
    models = [m["id"] for g in json.loads(snapshot.table)["groups"] for m in g["models"]][1:]

    def action(number):
        if number % 100 == 99:
            return {"do": "round", "to": number}
        if number % 10 == 9:
            return {"do": "undo", "of": f"e{number - 1}"}
        key, amount = chance.choice(["damage", "spent", "fire"]), chance.choice([1, -1])
        return {"do": "add", "on": chance.choice(models), "key": key, "amount": amount}

    logs.append(game, [logs.Entry(f"e{n}", n, n, action(n)) for n in range(entries)])
    print(f"/play/{game.pk}/")


def _open(browser, url, address, entries):
    context = browser.new_context(viewport={"width": 360, "height": 740})
    context.add_cookies([{"name": "armybuilder_browser", "value": KEY, "url": url}])
    page = context.new_page()
    page.goto(url + address)
    page.wait_for_selector("#play-status[data-offline=ready]")
    page.get_by_role("button", name=f"Round {entries // 100 + 1}", exact=True).wait_for()
    # A slow phone's processor, which also lifts the times clear of the clock's 0.1 ms steps.
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def main():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with load.scratch_site() as site, sync_playwright() as playwright:
        code = f"from benchmarks.taps import start; start({FEW}); start({MANY})"
        addresses, url = site.python(code).split(), site.start(workers=1).url
        browser = playwright.chromium.launch(executable_path=chromium)
        pages = [_open(browser, url, *game) for game in zip(addresses, (FEW, MANY), strict=True)]
        taps = [list(_KINDS.values()), TAPS]
        # The first round warms both up.
        rounds = [[page.evaluate(_TIME_TAPS, taps) for page in pages] for _ in range(ROUNDS + 1)][
            1:
        ]
    for kind, name in enumerate(_KINDS):
        few, many = (
            statistics.median(time for times in rounds for time in times[page][kind])
            for page in (0, 1)
        )
        figure = f"{many / few:.2f} times ({many:.1f} and {few:.1f} ms)"
        show(f"{name}, {MANY:,} entries against {FEW}", figure, "at most 1.5", many <= 1.5 * few)


if __name__ == "__main__":
    main()
