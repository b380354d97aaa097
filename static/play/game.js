// A game's state: its log, replayed. docs/play.md lists the actions.
//
// Each step keeps the values that it overwrote, so a tap or an undo costs the same however long the log is.

import { muster } from "./holders.js";
import { narrate } from "./narration.js";

export const RESULTS = ["Won", "Lost", "Drawn"];
const MOST_IN_A_TAP = 1_000_000;
const isAmount = (number) => Number.isInteger(number) && Math.abs(number) <= MOST_IN_A_TAP;
const isUndoing = (entry) => ["undo", "redo"].includes(entry.action.do);
const isEntry = (entry) => typeof entry?.action === "object" && entry.action !== null;

export class Game {
  version = 0;
  replays = 0;
  // One for each entry that is no undo or redo: {entry, undone, round, text, overwritten}. Junk has no text.
  steps = [];
  #state = new Map();
  #holders = new Map();
  #opponents = new Map();
  #places = new Map();
  #redoable = [];
  #overwritten = [];

  constructor(table) {
    this.table = table;
    this.force = this.#enlist(table, "");
  }

  get round() {
    return this.#state.get("round") ?? 1;
  }

  // Once it is finished, one of RESULTS or "Finished".
  get result() {
    return this.#state.get("result");
  }

  get opponentId() {
    return this.#state.get("opponent");
  }

  get enemy() {
    return this.#opponents.get(this.opponentId);
  }

  get toUndo() {
    return this.steps.findLast((step) => !step.undone && step.text);
  }

  get toRedo() {
    return this.#redoable.findLast((step) => step.text);
  }

  holder(id) {
    return this.#holders.get(id);
  }

  // Replay afterwards, for the marks that the log has on it.
  addOpponent(id, table) {
    if (!this.#opponents.has(id)) this.#opponents.set(id, this.#enlist(table, `${id}:`));
  }

  replay(entries) {
    this.#rewind(0);
    this.replays++;
    this.steps = [];
    this.#places.clear();
    this.#redoable = [];
    this.extend(entries);
  }

  // For entries that come after all those that it has.
  extend(entries) {
    let from = this.steps.length;
    for (const entry of entries.filter(isEntry)) from = Math.min(from, this.#file(entry));
    this.#rewind(from);
    for (const step of this.steps.slice(from)) {
      if (!step.undone || !step.round) this.#play(step);
      // It was played only to learn its text.
      if (step.undone) this.#restore(step);
    }
  }

  #enlist(table, prefix) {
    const force = muster(this, table, prefix);
    for (const holder of force.holders) this.#holders.set(holder.id, holder);
    return force;
  }

  // Gives the place of the first step that this entry affects.
  #file(entry) {
    if (!isUndoing(entry)) {
      this.#places.set(entry.id, this.steps.length);
      this.#redoable = [];
      return this.steps.push({ entry, undone: false, text: "", overwritten: [] }) - 1;
    }
    const place = this.#places.get(entry.action.of), step = this.steps[place];
    const undone = entry.action.do === "undo";
    if (!step || step.undone === undone) return Infinity;
    step.undone = undone;
    const waiting = this.#redoable.lastIndexOf(step);
    if (undone) this.#redoable.push(step);
    else if (waiting >= 0) this.#redoable.splice(waiting, 1);
    return place;
  }

  #rewind(place) {
    for (const step of this.steps.slice(place).reverse()) this.#restore(step);
  }

  #restore(step) {
    for (const [values, key, old] of step.overwritten.splice(0).reverse()) values.set(key, old);
    this.version++;
  }

  #write(values, key, value) {
    this.#overwritten.push([values, key, values.get(key)]);
    values.set(key, value);
    this.version++;
  }

  #play(step) {
    this.#overwritten = step.overwritten;
    const { action } = step.entry;
    step.text = ["add", "set", "move"].includes(action.do) ? this.#mark(action) : this.#advance(action);
    step.round = this.round;
  }

  // An `add` is a difference, so that two devices' taps both count. A `set` is a state, which two may agree on.
  #mark(action) {
    const holder = this.#holders.get(action.on), mark = holder?.tracker.byKey.get(action.key);
    if (!mark || !isAmount(action.amount) || (mark.kind === "move") !== (action.do === "move")) return "";
    const told = narrate(holder, mark, action);
    let { amount } = action;
    if (action.do !== "move") {
      amount = holder.within(mark, action.do === "add" ? holder.within(mark) + amount : amount);
      this.#write(holder.values, mark.key, amount);
    }
    for (const change of mark.then ?? []) this.#change(holder, change, amount);
    return told();
  }

  #change(holder, { key, to = 0, when = 1, on = "self" }, amount) {
    const targets = {
      self: () => [holder],
      models: () => holder.models,
      group: () => [holder.group],
      force: () => [holder.force],
      alike: () => holder.force.models.filter((model) => model.card === holder.card),
    }[on]();
    for (const target of targets) {
      const mark = target.tracker.byKey.get(key);
      if (!mark || !target.work(when, amount)) continue;
      const value = target.within(mark, target.work(to, amount));
      if (value !== target.get(key)) this.#write(target.values, key, value);
    }
  }

  #advance(action) {
    switch (action.do) {
      case "begin":
        return "The game begins";
      case "round":
        if (!isAmount(action.to) || action.to < 2) return "";
        // Two devices that each start round 3 have started one round.
        if (action.to <= this.round) return `${this.table.words.round} ${action.to} had begun already`;
        this.#nextRound();
        return `${this.table.words.round} ${this.round} begins`;
      case "opponent":
        if (typeof action.id !== "string") return "";
        this.#write(this.#state, "opponent", action.id);
        return "The opponent's list is added";
      case "finish":
        this.#write(this.#state, "result", RESULTS.includes(action.result) ? action.result : "Finished");
        return `The game ends: ${this.result.toLowerCase()}`;
      case "resume":
        this.#write(this.#state, "result", undefined);
        return "The game is reopened";
      default:
        return "";
    }
  }

  #nextRound() {
    for (const holder of [...this.force.holders, ...this.enemy?.holders ?? []]) {
      for (const change of holder.tracker.resets) this.#change(holder, change);
    }
    this.#write(this.#state, "round", this.round + 1);
  }
}
