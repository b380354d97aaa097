// What every part of the screen shares: the game, its log, and the one sheet that slides over the list.

import { button, element, Live } from "./dom.js";
import { Game } from "./game.js";
import { isSecret, lastDeed } from "./narration.js";

export class Table {
  live = new Live();
  // Why the opponent's list isn't here, if the log names one.
  opponentTrouble = "";
  #dialog = document.getElementById("play-sheet");
  #sheet = new Live();
  #justChanged = false;
  #fetching = new Set();
  #regions = new Map();

  constructor({ description, log, readOnly, oddsAddress }) {
    Object.assign(this, { description, log, readOnly, oddsAddress, game: new Game(description) });
    this.game.replay(log.entries);
    log.subscribe((added, atEnd) => {
      if (atEnd) this.game.extend(added);
      else this.game.replay(log.entries);
      this.refresh();
    });
    addEventListener("online", () => this.retryOpponent());
    addEventListener("click", (event) => {
      // As a sheet comes or goes, the second half of a double tap would land on what the player hasn't seen.
      const unseen = this.#justChanged && event.detail > 1;
      this.#justChanged = false;
      if (unseen) {
        event.stopPropagation();
        event.preventDefault();
      } else if (event.target === this.#dialog) this.close();
    }, { capture: true });
    this.#dialog.addEventListener("close", () => {
      if (!this.#dialog.open) this.#sheet = new Live();
    });
  }

  get locked() {
    return this.readOnly || Boolean(this.game.result);
  }

  act(action) {
    return this.log.append(action, { last: action.do === "finish" });
  }

  // Undoes a step, or redoes one that is undone.
  reverse(step) {
    this.act({ do: step.undone ? "redo" : "undo", of: step.entry.id, ...isSecret(step) && { secret: true } });
  }

  refresh() {
    this.#fetchOpponent();
    for (const live of [this.live, ...this.#regions.values(), this.#sheet]) live.refresh();
  }

  // A Live that takes the place of the last of that name.
  region(name) {
    return this.#regions.set(name, new Live()).get(name);
  }

  // `draw` takes the sheet's Live and gives its content. `onward` is a button to put beside Close.
  open(title, draw, onward) {
    const live = this.#sheet = new Live();
    this.#justChanged = true;
    const undo = !this.readOnly && this.reverser(live, "Undo", () => this.game.toUndo);
    const heading = element("h2", { id: "play-sheet-title", tabindex: -1, autofocus: "" }, title);
    this.#dialog.replaceChildren(
      heading,
      element("div.sheet-body.stack", { tabindex: 0, role: "group", "aria-label": title }, draw(live)),
      live.text(element("p.last", { role: "status" }), () => lastDeed(this.game)),
      element("div.sheet-foot", {}, undo, button(".close", () => this.close(), "Close"), onward),
    );
    if (this.#dialog.open) heading.focus();
    else this.#dialog.showModal();
  }

  scrollTo(section) {
    this.#dialog.querySelector(`[data-section="${CSS.escape(section)}"]`)?.scrollIntoView();
  }

  close() {
    this.#justChanged = true;
    this.#dialog.close();
  }

  // A button for whichever step `step` gives.
  reverser(live, label, step) {
    return live.attributes(button("", () => this.reverse(step()), label), () => ({ "aria-disabled": !step() }));
  }

  meet(id, description) {
    this.game.addOpponent(id, description);
    this.game.replay(this.log.entries);
    this.opponentTrouble = "";
  }

  retryOpponent() {
    if (!this.opponentTrouble) return;
    this.#fetching.clear();
    this.#fetchOpponent();
  }

  async #fetchOpponent() {
    const id = this.game.opponentId;
    if (id === undefined || this.game.enemy || this.#fetching.has(id)) return;
    this.#fetching.add(id);
    try {
      this.meet(id, await this.log.opponent(id));
    } catch (error) {
      this.opponentTrouble = error.message;
    }
    this.refresh();
  }
}
