// A log is a set of entries, `{id, clock, at, action}`, in the order of (clock, id). That order
// depends on nothing but the entries, so devices that hold the same ones agree, however they got them.

// No device's clock gets here. Following an entry that claims to would soon pass what the server takes.
const END_OF_TIME = 2 ** 52;

function compare(one, other) {
  return one.clock - other.clock || (one.id < other.id ? -1 : 1);
}

export class MergedLog {
  entries = [];
  #ids = new Set();

  // Returns those that were new, in order, and whether they all come after what was there.
  add(entries) {
    const added = entries.filter(({ id }) => !this.#ids.has(id) && this.#ids.add(id)).sort(compare);
    const last = this.entries.at(-1);
    const atEnd = !added.length || !last || compare(last, added[0]) < 0;
    for (const entry of added) this.entries.push(entry);
    if (!atEnd) this.entries.sort(compare);
    return { added, atEnd };
  }

  // An entry that follows all that are here, even if this device's clock is behind another's.
  next(action, now = Date.now()) {
    const latest = this.entries.findLast(({ clock }) => clock < END_OF_TIME);
    const clock = Math.max(now, (latest?.clock ?? 0) + 1);
    // There is no randomUUID on plain HTTP.
    const id = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(12))));
    return { id: id.replaceAll("+", "-").replaceAll("/", "_"), clock, at: now, action };
  }
}
