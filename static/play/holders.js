// A description (rules/play/describing.py) as a force, its groups and their models, each holding its marks.

import { evaluate } from "./formulas.js";

const LISTS = ["marks", "effects", "rolls", "resets"];
// In a name, these would turn the rest of a sentence around.
const REVERSING = /[\u202a-\u202e\u2066-\u2069]/g;
const TABLES = ["figures", "readouts", "off"];

// Maps, since the log's keys can't be trusted near a prototype.
function joined(...trackers) {
  const lists = LISTS.map((key) => [key, trackers.flatMap((tracker) => tracker[key] ?? [])]);
  const tables = TABLES.map((key) => [key, new Map(trackers.flatMap((tracker) => Object.entries(tracker[key] ?? {})))]);
  const tracker = Object.fromEntries([...lists, ...tables]);
  return { ...tracker, byKey: new Map(tracker.marks.map((mark) => [mark.key, mark])) };
}

export function figure(number) {
  return String(Math.round(number * 100) / 100).replace("-", "−");
}

class Holder {
  values = new Map();
  models = [];
  groups = [];
  #known = new Map();
  #knownAt = -1;

  // `game` has a `version`, which every change raises.
  constructor(game, properties) {
    Object.assign(this, { game, facts: {} }, properties, { name: properties.name.replace(REVERSING, "") });
  }

  get(name) {
    const mark = this.tracker.byKey.get(name);
    if (mark) return this.values.get(name) ?? this.work(mark.start ?? 0);
    if (!this.tracker.figures.has(name)) return this.facts[name] ?? 0;
    if (this.#knownAt !== this.game.version) this.#known.clear();
    this.#knownAt = this.game.version;
    if (!this.#known.has(name)) this.#known.set(name, this.work(this.tracker.figures.get(name)));
    return this.#known.get(name);
  }

  work(formula, amount) {
    return evaluate(formula, this, amount);
  }

  most(mark) {
    if (mark.kind === "boxes") return mark.tracks.reduce((sum, [, boxes]) => sum + this.work(boxes), 0);
    if (mark.kind === "choice") return mark.options.length - 1;
    return mark.kind === "token" ? 1 : this.work(mark.most ?? 99);
  }

  within(mark, value = this.get(mark.key)) {
    return Math.max(0, Math.min(value, this.most(mark)));
  }

  // Fills in each {name}. A choice that isn't made yet goes by its own label.
  say(text) {
    return text.replace(/\{(\w+)\}/g, (_, name) => {
      const mark = this.tracker.byKey.get(name), value = this.get(name);
      if (mark?.kind === "choice") return this.say(mark.options[value] || mark.label);
      return typeof value === "number" ? figure(value) : value;
    });
  }

  // Of a destroyed model, nothing else is worth saying.
  effects() {
    const gone = this.card && this.get("out");
    return this.tracker.effects
      .filter(({ when }) => gone ? when === "out" : this.work(when))
      .map(({ label, text = "", tone = "" }) => ({ label: this.say(label), text: this.say(text), tone }));
  }

  readouts() {
    return [...this.tracker.readouts].map(([label, text]) => [label, this.say(text)]);
  }

  get holders() {
    return [...this.models, ...this.groups, this];
  }
}

// `prefix` keeps an opponent's ids apart from the player's own.
export function muster(game, table, prefix = "") {
  const facts = {
    ...table.facts,
    get round() {
      return game.round;
    },
    get has_enemy() {
      return Number(Boolean(force.enemy()));
    },
  };
  const force = new Holder(game, {
    id: `${prefix}force`,
    name: table.words.force,
    tracker: joined(table.trackers.force),
    enemy: () => prefix ? null : game.enemy,
    theirs: Boolean(prefix),
    table,
    facts,
  });
  force.force = force;
  const trackers = table.cards.map((card) => joined(table.trackers.model, card.tracker));
  for (const { id, name, models } of table.groups) {
    const group = new Holder(game, { id: prefix + id, name, force, tracker: joined(table.trackers.group) });
    group.group = group;
    for (const model of models) {
      const card = table.cards[model.card];
      const carrier = group.models.findLast((other) => other.ownId === model.carrier);
      const own = { id: prefix + model.id, ownId: model.id, name: model.name, tracker: trackers[model.card] };
      group.models.push(new Holder(game, { ...own, force, group, carrier, card, facts: card.facts }));
    }
    force.groups.push(group);
    force.models.push(...group.models);
  }
  return force;
}
