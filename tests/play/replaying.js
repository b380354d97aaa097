// Plays games for replaying.py: a request on each line in, and an answer on each line out.
import { createInterface } from "node:readline";
import { Game } from "../../static/play/game.js";
import { valueInWords } from "../../static/play/narration.js";
import { outcome } from "../../static/play/summary.js";

let game, entries;

function seen(holder) {
  const shown = holder.tracker.marks.filter((mark) => holder.work(mark.shown ?? 1));
  const allowed = (mark) => mark.options.filter((option, at) => option && holder.work(mark.allowed?.[at] ?? 1));
  return {
    marks: Object.fromEntries(shown.map((mark) => [holder.say(mark.label), {
      key: mark.key,
      kind: mark.kind,
      value: valueInWords(holder, mark),
      options: mark.options,
      allowed: mark.options && allowed(mark),
    }])),
    effects: Object.fromEntries(holder.effects().map(({ label, text }) => [label, text])),
    readouts: Object.fromEntries(holder.readouts()),
    off: [...holder.tracker.off].filter(([, when]) => holder.work(when)).map(([key]) => key),
    rolls: holder.tracker.rolls.filter((roll) => holder.work(roll.when)).map((roll) => holder.say(roll.text)),
    odds: holder.card && game.table.odds &&
      Object.fromEntries(Object.values(game.table.odds).flatMap(Object.entries).map(([k, f]) => [k, holder.work(f)])),
  };
}

const REQUESTS = {
  start(table, opponent) {
    [game, entries] = [new Game(table), []];
    if (opponent) game.addOpponent("foe", opponent);
  },
  act(action) {
    entries.push({ id: `e${entries.length}`, action });
    game.extend(entries.slice(-1));
  },
  replay: () => game.replay(entries),
  see: (id) => seen(game.holder(id)),
  state: () => ({
    round: game.round,
    outcome: outcome(game),
    holders: game.force.holders.map(seen),
    log: game.steps.filter((step) => step.text && !step.undone).map((step) => step.text),
    undo: game.toUndo?.entry.id,
    redo: game.toRedo?.entry.id,
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  console.log(JSON.stringify(REQUESTS[name](...given) ?? null));
}
