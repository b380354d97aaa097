// A force's list: a heading for each group, and a row of fixed height for each model.

import { openCard } from "./card.js";
import { Controls } from "./controls.js";
import { button, element } from "./dom.js";
import { badges, openHolder } from "./effects.js";

const onRow = (mark) => mark.also === "row";

function title(live, holder, open, ...name) {
  return button(".title", open, element("span.name", {}, ...name), badges(live, holder));
}

function modelRow(table, live, model) {
  const controls = new Controls(table, live, model);
  const rank = model.card.rank && element("span.badge.rank", {}, model.card.rank);
  const row = element(
    `li.model${model.carrier ? ".part" : ""}`,
    { "data-model": model.id },
    title(live, model, () => openCard(table, model), element("b", {}, model.name), rank),
    element("div.quick", {}, controls.marks(onRow).flatMap((mark) => controls.brief(mark))),
  );
  return live.attributes(row, () => ({ "data-state": stateOf(model) }));
}

function stateOf(holder) {
  return holder.get("out") ? "out" : holder.get("done") ? "done" : "ready";
}

function groupSection(table, live, group) {
  const controls = new Controls(table, live, group);
  const name = element("b", {}, group.name);
  const heading = controls.marks().length
    ? title(live, group, () => openHolder(table, group), name)
    : element("span.title", {}, name);
  return element(
    "div.group",
    { "data-group": group.id },
    element(
      "div.group-head",
      {},
      element("h2", {}, heading),
      controls.marks(onRow).map((mark) => controls.brief(mark)),
    ),
    element("ul", {}, group.models.map((model) => modelRow(table, live, model))),
  );
}

// Gives the groups' sections, and a chip for each that says whether it has activated and scrolls to it.
export function drawRoster(table, live, force) {
  const sections = force.groups.map((group) => groupSection(table, live, group));
  const chips = force.groups.map((group, index) => {
    const chip = button(".chip", () => sections[index].scrollIntoView(), group.name);
    const words = { out: "destroyed", done: "activated", ready: "still to activate" };
    const state = () => ({ "data-state": stateOf(group), "aria-label": `${group.name}, ${words[stateOf(group)]}` });
    return live.attributes(chip, state);
  });
  return { sections, chips: chips.length > 1 ? chips : [] };
}
