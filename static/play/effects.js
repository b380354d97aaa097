// What follows from a holder's marks: as badges on its row, and in full on its sheet.

import { Controls } from "./controls.js";
import { element } from "./dom.js";
import { called } from "./narration.js";

const badge = ({ label, tone }) => element(`span.badge${tone && `.${tone}`}`, {}, label);

export function badges(live, holder) {
  const read = () => holder.effects().map(({ label, tone }) => ({ label, tone }));
  return live.children(element("span.badges"), read, (effects) => effects.map(badge));
}

// Its height is fixed, so that a new effect moves no control.
export function effectsBox(live, holder) {
  const box = element("ul.effects", { tabindex: 0, "aria-label": "Effects" });
  const draw = (effects) =>
    effects.length
      ? effects.map((effect) => element("li", {}, badge(effect), " ", effect.text))
      : [element("li.muted", {}, "Nothing affects it.")];
  return live.children(box, () => holder.effects(), draw);
}

// Each holder's wanted marks under its name; models that are alike are asked once if `once`.
export function marksByHolder(table, live, holders, wanted, once = false) {
  const seen = new Set();
  return holders.flatMap((holder) => {
    const controls = new Controls(table, live, holder), marks = controls.marks(wanted);
    if (!marks.length || seen.has(holder.card)) return [];
    if (once && holder.card) seen.add(holder.card);
    const alike = once && holder.card ? holders.filter((other) => other.card === holder.card).length - 1 : 0;
    const name = `${called(holder)}${alike ? `, and ${alike} like it` : ""}`;
    const heading = holder !== holder.force && element("h3.eyebrow", {}, name);
    return element("div.marks", {}, heading, marks.map((mark) => controls.full(mark)));
  });
}

// The sheet of a group, or of the force, which opens at `section` if it has one.
export function openHolder(table, holder, section) {
  table.open(called(holder), (live) => {
    const controls = new Controls(table, live, holder);
    const pooled = holder === holder.force ? marksByHolder(table, live, holder.models, (m) => m.also === "force") : [];
    const [first, ...rest] = controls.sections(controls.marks());
    return [holder.tracker.effects.length > 0 && effectsBox(live, holder), first, ...pooled, ...rest];
  });
  if (section) table.scrollTo(section);
}
