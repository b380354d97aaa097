// The game's course: its set-up, each new round, and its end.

import { Controls } from "./controls.js";
import { button, element } from "./dom.js";
import { marksByHolder } from "./effects.js";
import { RESULTS } from "./game.js";
import { called } from "./narration.js";

const inSetup = (mark) => mark.also === "setup";

export function hasSetup({ force }) {
  return force.holders.some((holder) =>
    holder.tracker.marks.some((mark) => inSetup(mark) && holder.work(mark.shown ?? 1))
  );
}

export function openSetup(table) {
  const { force } = table.game;
  const begin = () => {
    if (!table.game.toUndo) table.act({ do: "begin" });
    openStart(table);
  };
  const draw = (live) => marksByHolder(table, live, [force, ...force.groups, ...force.models], inSetup, true);
  table.open("Set-up", draw, table.game.round === 1 && button(".primary", begin, "Start playing"));
}

// The opponent's list is marked for the odds' sake, so only its models' rolls are listed.
function rollsDue({ force, enemy }, moment) {
  return [...force.holders, ...enemy?.models ?? []].filter((holder) => holder === force || !holder.get("out"))
    .flatMap((holder) => holder.tracker.rolls.map((roll) => ({ holder, roll })))
    .filter(({ holder, roll }) => (roll.at ?? "end") === moment && holder.work(roll.when));
}

// The texts are fixed as the sheet opens: they say what was to be rolled.
function drawRolls(table, live, due) {
  return due.map(({ holder, roll }) => {
    const controls = new Controls(table, live, holder);
    const marks = controls.marks((mark) => roll.marks?.includes(mark.key));
    const who = holder !== holder.force && element("b", {}, `${called(holder)}. `);
    return element(
      "div.marks.due",
      {},
      element("p", {}, who, holder.say(roll.text)),
      marks.map((m) => controls.full(m)),
    );
  });
}

function openStart(table) {
  const { game, description } = table;
  table.open(`${description.words.round} ${game.round}`, (live) => [
    game.round > 1 && element("p.notice", {}, description.new_round),
    ...drawRolls(table, live, rollsDue(game, "start")),
  ]);
}

export function nextRound(table) {
  const { game } = table, word = table.description.words.round.toLowerCase();
  const to = game.round + 1, due = rollsDue(game, "end");
  const last = game.force.get("rounds") > 0 && to > game.force.get("rounds");
  const advance = () => table.act({ do: "round", to }) && openStart(table);
  if (!due.length && !last) return advance();
  table.open(`End of ${word} ${game.round}`, (live) => [
    last && element("p.notice.warning", {}, `That was the last ${word}.`),
    ...drawRolls(table, live, due),
    last && button("", advance, `Play ${word} ${to} anyway`),
  ], last ? button(".primary", () => openFinish(table), "Finish") : button(".primary", advance, `Start ${word} ${to}`));
}

export function openFinish(table) {
  const { force } = table.game;
  const finish = (result) => () => {
    table.act({ do: "finish", result });
    table.close();
    scrollTo(0, 0);
  };
  table.open("Finish the game", (live) => {
    const controls = new Controls(table, live, force);
    const standing = () => [
      ...force.readouts().map((pair) => pair.join(" ")),
      ...force.effects().map((effect) => effect.text),
    ];
    return [
      ...controls.sections(controls.marks((mark) => mark.section === "Victory")),
      element("h3.eyebrow", {}, "How did it end for you?"),
      element("div.segments", {}, RESULTS.map((result) => button("", finish(result), result))),
      button("", finish(), "Finish with no result"),
      live.text(element("p.muted"), () => standing().filter(Boolean).join(" · ")),
    ];
  });
}
