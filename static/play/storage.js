// What a device keeps of one game, under its address: entries, and notes such as its place in the
// server's log.
//
// IndexedDB holds them. A write there takes a moment, in which the page may be closed, so a tap also
// goes to localStorage until it is done. localStorage alone is small, and reaches the disk late.

const DATABASE = "armybuilder-play";
const STORES = ["entries", "notes"];
const TAP = "armybuilder.tap ";
const UNSENT = "armybuilder.unsent ";
// Safari may never answer, and the game would never show.
const OPEN_WITHIN_MS = 5000;

let opening;

function settled(request, event = "success") {
  return new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const failure of ["error", "abort"]) request.addEventListener(failure, () => reject(request.error));
  });
}

async function openDatabase() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const tooLate = new Promise((_, reject) => setTimeout(reject, OPEN_WITHIN_MS));
  return await Promise.race([settled(request), tooLate]);
}

// Safari drops the connection of a page that was in the background, so a failure is tried once more.
async function transact(mode, work, again = true) {
  try {
    const transaction = (await (opening ??= openDatabase())).transaction(STORES, mode);
    const result = work(...STORES.map((name) => transaction.objectStore(name)));
    await settled(transaction, "complete");
    return result;
  } catch (error) {
    opening = undefined;
    if (again) return transact(mode, work, false);
    throw error;
  }
}

// localStorage throws where it is full or forbidden, and play goes on without it.
function local(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function localKeys(prefix) {
  return local((items) => Object.keys(items).filter((key) => key.startsWith(prefix))) ?? [];
}

// The addresses of the games that have something which the server lacks.
export function unsentGames() {
  return localKeys(UNSENT).map((key) => key.slice(UNSENT.length));
}

export async function forgetAllGames() {
  for (const key of [...localKeys(TAP), ...localKeys(UNSENT)]) localStorage.removeItem(key);
  await transact("readwrite", (...stores) => stores.forEach((store) => store.clear()));
}

export class GameStorage {
  #address;
  #onFailure;

  constructor(address, onFailure = () => {}) {
    this.#address = address;
    this.#onFailure = onFailure;
  }

  get #range() {
    return IDBKeyRange.bound([this.#address], [this.#address, []]);
  }

  // Resolves to `{rows, notes}`, where a row is `{entry, unsent}`.
  async load() {
    // Read first: a tap that another tab moves meanwhile is then in one place or the other.
    const taps = localKeys(TAP + this.#address + " ").map((key) => JSON.parse(localStorage.getItem(key)));
    const read = (...stores) => stores.map((store) => store.getAll(this.#range));
    const [rows, notes] = await transact("readonly", read).catch(this.#onFailure) ?? [];
    const stray = taps.filter(Boolean);
    stray.forEach((entry) => this.addTap(entry));
    return {
      rows: [...rows?.result ?? [], ...stray.map((entry) => ({ entry, unsent: true }))],
      notes: Object.fromEntries(notes?.result ?? []),
    };
  }

  async addTap(entry) {
    const key = `${TAP}${this.#address} ${entry.id}`;
    local((items) => items.setItem(key, JSON.stringify(entry)));
    this.flagUnsent(true);
    if (await this.save([{ entry, unsent: true }])) local((items) => items.removeItem(key));
  }

  // All or nothing, so that a note never speaks of entries that aren't there.
  save(rows, notes = {}) {
    return transact("readwrite", (entryStore, noteStore) => {
      for (const row of rows) entryStore.put(row, [this.#address, row.entry.id]);
      for (const note of Object.entries(notes)) noteStore.put(note, [this.#address, note[0]]);
    }).then(() => true, () => void this.#onFailure());
  }

  flagUnsent(unsent) {
    local((items) => unsent ? items.setItem(UNSENT + this.#address, "1") : items.removeItem(UNSENT + this.#address));
  }

  async forget() {
    this.flagUnsent(false);
    await transact("readwrite", (...stores) => stores.forEach((store) => store.delete(this.#range))).catch(() => {});
  }
}
