// One game's log on this device, and its exchange with the server and with the device's other tabs.
// An entry stays unsent until the server has answered for it, and sending it again does no harm.
import { MergedLog } from "./merge.js";
import { GameStorage, unsentGames } from "./storage.js";

const MOST_AT_ONCE = 500;
const PATIENCE_MS = 20_000;
const PAUSE_AFTER_REFUSAL_MS = 30_000;

// `status` is 0 where there was no answer.
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function ask(url, body) {
  const options = { cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE_MS) };
  if (body) {
    // From the cookie, since a page that was kept for offline may be older than the last sign-in.
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
    Object.assign(options, { method: "POST", headers, body: JSON.stringify(body) });
  }
  const response = await fetch(url, options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  if (reply?.detail) throw new Refusal(response.status, reply.detail);
  if (response?.status === 403) throw new Refusal(403, "Reload the page to save your taps.");
  // A proxy's error page, or a hall's sign-in page, is as good as no answer.
  throw new Refusal(0, "That needs a network, and the server could not be reached.");
}

export class Replica {
  merged = new MergedLog();
  // `place` is how far the server's log has been read, `saved` that the server has had the game,
  // `ticket` what it needs to store the game, and `outcome` the line on how the game ended.
  notes = {};
  // Why the last exchange fell short, or null.
  refusal = null;
  cannotStore = false;
  #unsent = new Map();
  #outcomeOnServer;
  #sendAfter = 0;
  #running = Promise.resolve();
  #tabs;
  #onEntries;

  // `onEntries(added, atEnd)` is told of entries from other tabs and devices.
  constructor(address, onEntries) {
    this.address = address;
    this.storage = new GameStorage(address, () => void (this.cannotStore = true));
    this.#onEntries = onEntries;
    this.#tabs = new BroadcastChannel(`armybuilder ${address}`);
    this.#tabs.onmessage = ({ data }) => this.#take(data);
  }

  async load() {
    const { rows, notes } = await this.storage.load();
    this.notes = notes;
    this.#take(rows);
    return this;
  }

  close() {
    this.#tabs.close();
  }

  note(notes) {
    Object.assign(this.notes, notes);
    return this.storage.save([], notes);
  }

  append(action) {
    const entry = this.merged.next(action);
    this.storage.addTap(entry);
    this.#unsent.set(entry.id, entry);
    this.merged.add([entry]);
    this.#tabs.postMessage([{ entry, unsent: true }]);
    return entry;
  }

  // Never rejects: see `refusal`. One runs at a time.
  exchange() {
    return this.#running = this.#running.then(async () => {
      try {
        await this.#exchangeAll();
      } catch (error) {
        if (!(error instanceof Refusal)) return reportError(error);
        this.refusal = error;
        // Another tab may have lowered the flag just as this one raised it.
        if (this.#unsent.size) this.storage.flagUnsent(true);
        if ([409, 429].includes(error.status)) this.#sendAfter = Date.now() + PAUSE_AFTER_REFUSAL_MS;
        if (error.status === 410) await this.storage.forget();
      }
    });
  }

  get #hasNews() {
    return this.#unsent.size > 0 || (this.notes.outcome ?? this.#outcomeOnServer) !== this.#outcomeOnServer;
  }

  async #exchangeAll() {
    // While the server takes nothing, what others have sent still comes in.
    const maySend = Date.now() >= this.#sendAfter;
    let again = true;
    while (again) {
      const starting = this.notes.ticket && !this.notes.saved;
      const entries = [...this.#unsent.values()].slice(0, MOST_AT_ONCE);
      const news = { entries, outcome: this.notes.outcome, seen: this.merged.entries.length };
      const sending = maySend && (starting || entries.length || (this.#outcomeOnServer !== undefined && this.#hasNews));
      const reply = await this.#request(sending && news, starting);
      const learnt = await this.#receive(reply, sending ? entries : []);
      again = reply.more || (maySend && (this.#unsent.size > 0 || (this.#hasNews && (learnt || !sending))));
    }
    if (maySend) this.refusal = null;
    if (!this.#hasNews) this.storage.flagUnsent(false);
  }

  async #request(news, starting) {
    const { ticket, place = { after: 0, last: "" } } = this.notes;
    const url = `${this.address}log/?${new URLSearchParams(place)}`;
    try {
      return await ask(url, news && (starting ? { ...news, ticket } : news));
    } catch (error) {
      if (error.status !== 404 || !ticket || starting) throw error;
      // The server has pruned the game, or has gone back to a backup from before it.
      return await ask(url, { ticket });
    }
  }

  // Resolves to whether the reply had entries that were new here.
  async #receive({ start, entries, outcome }, sent) {
    const lostPlace = start !== (this.notes.place?.after ?? 0);
    // The server has gone back to a backup, so it may lack anything.
    const rows = lostPlace ? this.merged.entries.map((entry) => ({ entry, unsent: true })) : [];
    rows.push(...[...sent, ...entries].map((entry) => ({ entry, unsent: false })));
    this.#outcomeOnServer = outcome;
    if (!rows.length && this.notes.saved) return false;
    const last = entries.at(-1)?.id ?? (start ? this.notes.place.last : "");
    const notes = { saved: true, place: { after: start + entries.length, last } };
    Object.assign(this.notes, notes);
    const saving = this.storage.save(rows, notes);
    this.#tabs.postMessage(rows);
    const learnt = this.#take(rows);
    await saving;
    return learnt;
  }

  #take(rows) {
    // A follower has nothing to send.
    const sends = !this.address.endsWith("/watch/");
    for (const { entry, unsent } of rows) {
      if (unsent && sends) this.#unsent.set(entry.id, entry);
      else this.#unsent.delete(entry.id);
    }
    const { added, atEnd } = this.merged.add(rows.map((row) => row.entry));
    if (added.length) this.#onEntries(added, atEnd);
    return added.length > 0;
  }
}

// For pages other than the game's own. Resolves to whether the server now has every tap.
export async function sendUnsent(except) {
  for (const address of unsentGames().filter((one) => one !== except)) {
    let loaded = false;
    // Nothing replays the log here, so the outcome is unknown once another device has added to it.
    const replica = new Replica(address, () => loaded && delete replica.notes.outcome);
    await replica.load();
    loaded = true;
    await replica.exchange();
    replica.close();
  }
  return !unsentGames().length;
}
