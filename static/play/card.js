// A model's sheet: its full card as the game has left it, and all its marks.

import { Controls } from "./controls.js";
import { button, element } from "./dom.js";
import { effectsBox } from "./effects.js";
import { called } from "./narration.js";
import { openTargets } from "./odds.js";

// `key` is a trait's text or a weapon's key, as in the tracker's `off`.
function struckWhenOff(live, model, key, node) {
  const off = () => Boolean(model.work(model.tracker.off.get(key) ?? 0));
  node.append(live.text(element("span.sr"), () => off() ? " (out of use)" : ""));
  return live.attributes(node, () => ({ "data-off": off() }));
}

function statLine(live, model) {
  const { values } = model.card.stats, { readouts } = model.tracker;
  const printed = { ...values, ...model.card.command?.figures };
  const cells = [...new Set([...Object.keys(printed), ...readouts.keys()])].map((heading) => {
    const read = () => readouts.has(heading) ? model.say(readouts.get(heading)) : printed[heading];
    const cell = live.text(element("dd"), read);
    // Room for its widest, or the line could wrap anew and move what is below.
    cell.style.minWidth = `${3 * (readouts.get(heading)?.match(/\{/g)?.length ?? 0)}ch`;
    return element("div", {}, element("dt", {}, heading), cell);
  });
  return cells.length > 0 && element("dl.stats", {}, cells);
}

function weaponLine(table, live, model, weapon, index) {
  const figures = Object.entries(weapon.stats).map((pair) => pair.join(" "));
  const parts = [
    element("b", {}, weapon.label),
    element("span.num", {}, figures.join(" · ")),
    element(
      "span.muted",
      {},
      [weapon.name !== weapon.label && weapon.name, ...weapon.traits].filter(Boolean).join(", "),
    ),
  ];
  const line = table.description.odds && !table.readOnly
    ? button(".weapon", () => openTargets(table, model, index), parts, element("span.to-odds", {}, "Odds"))
    : element("div.weapon", {}, parts);
  return struckWhenOff(live, model, `weapon ${index}`, line);
}

function glossary({ card, force }) {
  const { traits, entries } = force.table.terms;
  const printed = [card.stats, ...card.stats.weapons].flatMap((owner) => owner.traits);
  const ids = [...new Set(printed.flatMap((trait) => traits[trait] ?? []))];
  const meanings = ids.map((id) => {
    const [name, text] = entries[id];
    return element("p.small", {}, element("b", {}, id === name ? `${name}: ` : `${id} (${name}): `), text);
  });
  return ids.length > 0 && element("details", {}, element("summary", {}, "What its traits mean"), meanings);
}

// To the next of the sections, or from the foot of the card back to its top.
function jumpOn(sections) {
  const body = sections[0].parentElement, from = body.scrollTop;
  for (const section of sections) {
    section.scrollIntoView();
    if (body.scrollTop > from + 1) return;
  }
  body.scrollTop = 0;
}

export function openCard(table, model) {
  const { card } = model;
  let sections;
  table.open(called(model), (live) => {
    const controls = new Controls(table, live, model);
    const ofWeapon = (mark) => /^weapon \d+$/.test(mark.section);
    sections = controls.sections(controls.marks((mark) => !ofWeapon(mark)));
    const price = card.facts.cost && `${card.facts.cost} ${table.description.words.points}`;
    const traits = card.stats.traits.map((trait) => struckWhenOff(live, model, trait, element("li", {}, trait)));
    const weapons = card.stats.weapons.flatMap((weapon, index) => [
      weaponLine(table, live, model, weapon, index),
      ...controls.marks((mark) => mark.section === `weapon ${index}`).map((mark) => controls.full(mark)),
    ]);
    return [
      effectsBox(live, model),
      statLine(live, model),
      traits.length > 0 && element("ul.traits", { "aria-label": "Traits" }, traits),
      weapons.length > 0 && element("div.weapons", {}, weapons),
      ...sections,
      element("p.small.muted", {}, [card.unit, card.rank, price, ...card.upgrades].filter(Boolean).join(" · ")),
      card.command?.remark && element("p.small", {}, card.command.remark),
      card.notes && element("p.small.prose", {}, card.notes),
      glossary(model),
    ];
  }, button("", () => jumpOn(sections), "Tokens ↓"));
}
