"""The play screen's own replay, with no browser: marks are tapped and read by their labels."""

import atexit
import json
import os
import subprocess
from functools import cache
from pathlib import Path

from deno import find_deno_bin

from rules.play import describe
from tests.support import force_of, report_of


@cache
def _script():
    process = subprocess.Popen(
        [find_deno_bin(), "run", "--no-config", Path(__file__).with_name("replaying.js")],
        env=os.environ | {"DENO_NO_UPDATE_CHECK": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    atexit.register(process.communicate)
    return process


def ask(*request):
    print(json.dumps(request), file=_script().stdin, flush=True)
    return json.loads(_script().stdout.readline())


def table_of(document):
    return describe(force_of(document), report_of(document, fixes=False))


class Held:
    def __init__(self, uid):
        self.id = uid

    def __getattr__(self, name):
        return ask("see", self.id)[name]

    def __getitem__(self, label):
        return self.marks[label]["value"]

    def tap(self, label, amount=1):
        """Adds to a number, sets a token, or picks the option of that name."""
        mark = self.marks[label]
        verb = {"token": "set", "choice": "set", "move": "move"}.get(mark["kind"], "add")
        if mark["kind"] == "choice" and isinstance(amount, str):
            amount = mark["options"].index(amount)
        ask("act", {"do": verb, "on": self.id, "key": mark["key"], "amount": amount})
        return self


class Replay:
    """One at a time."""

    def __init__(self, document, opponent=None):
        self.table, self.force = table_of(document), Held("force")
        ask("start", self.table, opponent and table_of(opponent))
        if opponent:
            ask("act", {"do": "opponent", "id": "foe"})

    def __getitem__(self, name):
        groups = self.table["groups"]
        named = [*groups, *(model for group in groups for model in group["models"])]
        return Held({one["name"]: one["id"] for one in named}[name])

    def next_round(self):
        ask("act", {"do": "round", "to": ask("state")["round"] + 1})
