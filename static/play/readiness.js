// Has the play page kept for offline, and tells the player how safe their taps are.
import { canKeep, isKeptCopy, keepPage, pageAsSent, tellWorker, whenOffline } from "../offline/keeping.js";
import { element } from "./dom.js";
import { GameStorage } from "./storage.js";

const WARNING_MS = 8000;
const MOST_TRIES = 20;
const RETRY_MS = 3000;

export class Readiness {
  #page;
  #replica;
  #line = document.getElementById("play-status");
  // "waiting", "ready" or "impossible".
  #offline = canKeep ? "waiting" : "impossible";
  #finished = false;
  #marked = "";
  #warning;
  #refusalTold;

  constructor(page, replica) {
    this.#page = page;
    this.#replica = replica;
  }

  async prepare() {
    whenOffline((form) => form.matches("[data-new-game]") && this.#startAnother());
    this.#show();
    const paths = [...new Set([location.pathname, this.#page.address])];
    // A weak signal may fail to bring a file.
    for (let tries = 0; canKeep && this.#offline !== "ready" && tries < MOST_TRIES; tries++) {
      if (tries) await new Promise((resolve) => setTimeout(resolve, tries * RETRY_MS));
      this.#offline = isKeptCopy || await keepPage(paths, pageAsSent, this.#state) ? "ready" : "impossible";
      this.update();
    }
  }

  setFinished(finished) {
    if (finished === this.#finished) return;
    this.#finished = finished;
    // The list's address starts a new game from here on, and a reload should show this one.
    if (finished) history.replaceState(history.state, "", this.#page.address + location.hash);
    this.update();
  }

  // Over the page or its open sheet, since the status line is short and a sheet covers it.
  warn(text) {
    this.#warning?.remove();
    const warning = this.#warning = element("p.notice.error.popup", { role: "alert" }, text);
    (document.querySelector("dialog[open]") ?? document.body).append(warning);
    setTimeout(() => warning.remove(), WARNING_MS);
    return null;
  }

  update() {
    this.#show();
    const { refusal } = this.#replica;
    if (refusal?.status && refusal.status !== this.#refusalTold) this.warn(refusal.message);
    this.#refusalTold = refusal?.status;
    const state = { ...this.#state, gone: refusal?.status === 410 };
    if (this.#offline !== "ready" || JSON.stringify(state) === this.#marked) return;
    this.#marked = JSON.stringify(state);
    tellWorker("mark", state);
  }

  get #state() {
    const { notes, refusal } = this.#replica;
    const { address: game, ticket } = this.#page;
    return ticket ? { game, inPlay: !this.#finished, unsaved: !notes.saved && !refusal?.status } : { game };
  }

  #show() {
    const text = this.#text;
    if (!this.#line || this.#line.textContent === text) return;
    this.#line.textContent = text;
    this.#line.dataset.offline = this.#offline;
  }

  get #text() {
    const { refusal, cannotStore } = this.#replica;
    if (refusal?.status) return refusal.message;
    if (refusal && !this.#page.ticket) return "No network: the game may have moved on.";
    if (refusal && (cannotStore || this.#offline !== "ready")) return "No network. Play on, and keep this page open.";
    if (refusal) return "No network. Taps are saved on this device.";
    if (cannotStore) return "This browser stores nothing: keep this page open.";
    return {
      waiting: "Getting ready for offline…",
      ready: "Ready for offline.",
      impossible: "Works offline only while this page stays open.",
    }[this.#offline];
  }

  // With no network, the next game is this page again, under one of the spare ids of its ticket.
  async #startAnother() {
    if (this.#offline !== "ready") return false;
    for (const id of this.#page.spares.split(" ")) {
      const address = this.#page.address.replace(this.#page.played, id);
      if ((await new GameStorage(address).load()).notes.ticket) continue;
      const copy = new DOMParser().parseFromString(pageAsSent.replaceAll(this.#page.played, id), "text/html");
      delete copy.getElementById("play-game").dataset.begun;
      const html = `<!DOCTYPE html>${copy.documentElement.outerHTML}`;
      if (!await keepPage([this.#page.source, address], html, { game: address, inPlay: true, unsaved: true })) break;
      location.assign(this.#page.source);
      return true;
    }
    return false;
  }
}
