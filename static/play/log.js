// The log of the game on this page, for the play screen. It goes with templates/play/device.html.
import { ask, Replica } from "./exchange.js";
import { Readiness } from "./readiness.js";

const SEND_AFTER_MS = 300;
const POLL_MS = 3000;
// A finished game, or one that the server refuses, is asked about less often.
const SLOW_POLL_MS = 15_000;
const FIRST_LOAD_MS = 4000;
const LONE_SURROGATE = /\p{Surrogate}/gu;

// One entry that the server can't read would hold back all that follow it.
function wellFormed(_, value) {
  return typeof value === "string" ? value.replace(LONE_SURROGATE, "\uFFFD") : value;
}

class Log {
  #page;
  #replica;
  #readiness;
  #subscribers = [];
  #timer;
  #due = Infinity;

  constructor(page) {
    this.#page = page;
    this.#replica = new Replica(page.address, (added, atEnd) => this.#tell(added, atEnd));
    this.#readiness = new Readiness(page, this.#replica);
  }

  // In merged order. It is the same array for as long as the page is open.
  get entries() {
    return this.#replica.merged.entries;
  }

  // `subscriber(added, atEnd)`. Unless `atEnd`, the new entries went in among the old ones.
  subscribe(subscriber) {
    this.#subscribers.push(subscriber);
  }

  // Returns the entry, or null if the log takes no more. A full log still takes the `last` one.
  append(action, { last = false } = {}) {
    if (!this.#page.ticket) return null;
    const text = JSON.stringify(action, wellFormed);
    const most = Number(this.#page.mostTaps);
    if (this.entries.length >= most && !last) {
      return this.#readiness.warn(`The log is full at ${most.toLocaleString("en")} entries. Finish this game.`);
    }
    if (new TextEncoder().encode(text).length > Number(this.#page.mostActionBytes)) {
      return this.#readiness.warn("That is too long for the log.");
    }
    const entry = this.#replica.append(JSON.parse(text));
    this.#exchangeIn(SEND_AFTER_MS);
    this.#tell([entry], this.entries.at(-1) === entry);
    return entry;
  }

  // One line on how the game ended, for the list of games, or null while it goes on.
  setOutcome(text) {
    const outcome = wellFormed("", (text ?? "").replaceAll("\0", "").slice(0, 200));
    if (outcome !== this.#replica.notes.outcome) {
      this.#replica.note({ outcome });
      this.#exchangeIn(SEND_AFTER_MS);
    }
    this.#readiness.setFinished(Boolean(outcome));
  }

  // Resolves to `{id, table}`, or rejects with an Error for the player.
  async addOpponent(link) {
    if (!this.#replica.notes.saved) await this.#replica.exchange();
    const added = await ask(`/play/${this.#page.played}/opponents/`, { link: wellFormed("", link.slice(0, 2000)) });
    await this.#replica.note({ [`opponent ${added.id}`]: added.table });
    return added;
  }

  async opponent(id) {
    const name = `opponent ${id}`;
    // Another tab may have stored it.
    this.#replica.notes[name] ??= (await this.#replica.storage.load()).notes[name];
    if (!this.#replica.notes[name]) {
      const { table } = await ask(`/play/${this.#page.played}/opponents/${encodeURIComponent(id)}/`);
      await this.#replica.note({ [name]: table });
    }
    return this.#replica.notes[name];
  }

  async open() {
    const { ticket, begun } = this.#page;
    const { notes } = await this.#replica.load();
    if (ticket) this.#replica.note({ ticket, ...(begun !== undefined && !notes.saved && { saved: true }) });
    this.#readiness.prepare();
    const exchanging = this.#exchange();
    // A device that is new to the game would show it unplayed for a moment.
    if (Number(begun) && !this.entries.length) {
      await Promise.race([exchanging, new Promise((resolve) => setTimeout(resolve, FIRST_LOAD_MS))]);
    }
    addEventListener("online", () => this.#exchangeIn(0));
    // On leaving too, since a phone may freeze the page before the last tap is due to be sent.
    document.addEventListener("visibilitychange", () => this.#exchange());
    return this;
  }

  #tell(added, atEnd) {
    for (const subscriber of this.#subscribers) subscriber(added, atEnd);
  }

  #exchangeIn(delay) {
    if (performance.now() + delay >= this.#due) return;
    this.#due = performance.now() + delay;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#exchange(), delay);
  }

  async #exchange() {
    clearTimeout(this.#timer);
    this.#due = Infinity;
    await this.#replica.exchange();
    this.#readiness.update();
    const { refusal, notes } = this.#replica;
    if (document.hidden || refusal?.status === 410) return;
    this.#exchangeIn(notes.outcome || refusal?.status ? SLOW_POLL_MS : POLL_MS);
  }
}

export function openLog() {
  return new Log({ ...document.getElementById("play-game").dataset }).open();
}
