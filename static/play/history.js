// The readable log, newest first. Any one step can be undone or redone.

import { button, element, Live } from "./dom.js";
import { isSecret } from "./narration.js";

const PAGE = 50;

function line(table, live, step) {
  const time = new Date(step.entry.at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const when = [`${table.description.words.round} ${step.round}`, time, isSecret(step) && "secret"].filter(Boolean);
  const reverse = !table.readOnly &&
    live.text(button("", () => table.reverse(step)), () => step.undone ? "Redo" : "Undo");
  const text = element(
    "span",
    {},
    live.text(element("span.deed"), () => step.text),
    element("small.muted", {}, when.join(" · ")),
  );
  return live.attributes(element("li", {}, text, reverse), () => ({ "data-off": step.undone }));
}

export function openHistory(table) {
  let shown = PAGE;
  table.open("Log", (live) => {
    const list = element("ol.history"), steps = () => table.game.steps.filter((step) => step.text);
    const earlier = button("", () => {
      shown += PAGE;
      live.refresh();
    }, "Show earlier");
    let lines = null;
    live.watch(() => [table.game.replays, table.game.steps.length, shown], () => {
      lines = new Live();
      const items = steps().slice(-shown).reverse().map((step) => line(table, lines, step));
      list.replaceChildren(...items.length ? items : [element("li.muted", {}, "Nothing has happened yet.")]);
      earlier.hidden = steps().length <= shown;
    });
    live.watch(() => table.game.version, () => lines.refresh());
    return [list, earlier];
  });
}
