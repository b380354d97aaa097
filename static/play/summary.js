// How a finished game stands: a line for the list of games, and a card above the models.

import { Controls } from "./controls.js";
import { button, element, Live } from "./dom.js";
import { figure } from "./holders.js";
import { valueInWords } from "./narration.js";

const miniatures = (force) => force.models.filter((model) => !model.carrier);
const lost = (force) => miniatures(force).filter((model) => model.get("out"));

export function outcome(game) {
  if (!game.result) return null;
  const { force, table } = game, score = new Map(force.readouts()).get("VP");
  const losses = `${lost(force).length} of ${miniatures(force).length} lost`;
  return [`${game.result} in ${table.words.round.toLowerCase()} ${game.round}`, score && `VP ${score}`, losses]
    .filter(Boolean).join(" · ");
}

function casualties(force) {
  const points = lost(force).reduce((sum, model) => sum + model.get("cost"), 0);
  const harmed = force.models.filter((model) => !model.get("out")).flatMap((model) => {
    const boxes = model.tracker.marks.filter((mark) => mark.kind === "boxes" && model.get(mark.key));
    const harms = model.effects().filter((effect) => effect.tone).map((effect) => effect.label);
    const words = [...boxes.map((mark) => `${mark.label} ${valueInWords(model, mark)}`), ...harms];
    return words.length ? `${model.name} (${words.join(", ")})` : [];
  });
  return {
    [`Lost, ${figure(points)} ${force.table.words.points}`]: lost(force).map((model) => model.name).join(", ") ||
      "None",
    Damaged: harmed.join(", "),
  };
}

function choices(table) {
  const { force } = table.game;
  const made = new Controls(table, new Live(), force).marks((mark) => mark.section && force.get(mark.key));
  return Object.fromEntries(made.map((mark) => [force.say(mark.label), valueInWords(force, mark)]));
}

// Plain data, for Live to compare: each heading with its facts.
export function summarize(table) {
  const { force, enemy, result } = table.game;
  if (!result) return null;
  const sides = [force, enemy].filter(Boolean).map((side) => [side.table.title, casualties(side)]);
  return [[outcome(table.game), choices(table)], ...sides];
}

export function drawSummary(table, parts) {
  if (!parts) return [];
  const facts = (pairs) =>
    element(
      "dl.facts",
      {},
      Object.entries(pairs).filter(([, text]) => text).flatMap((
        [name, text],
      ) => [element("dt", {}, name), element("dd", {}, text)]),
    );
  return [element(
    "div.card.accent.stack",
    {},
    parts.flatMap(([heading, pairs], index) => [element(index ? "h3" : "h2", {}, heading), facts(pairs)]),
    table.readOnly
      ? element("p.help", {}, "Secret choices are hidden from you, and so are any points that they add.")
      : button("", () => table.act({ do: "resume" }), "Reopen the game"),
  )];
}
