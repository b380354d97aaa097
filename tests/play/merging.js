// Devices with wrong clocks tap, and pass each other any part of their logs, in any order and any
// number of times. test_logs.py runs this.
import { MergedLog } from "../../static/play/merge.js";

const GAMES = 300;

function check(holds, what, seed) {
  if (!holds) throw new Error(`${what}, with seed ${seed}`);
}

for (let seed = 1; seed <= GAMES; seed++) {
  let state = seed;
  const below = (limit) => (state = state * 48271 % 2147483647) % limit;
  const shuffled = (items) => items.map((item) => [below(1000), item]).sort((a, b) => a[0] - b[0]).map((x) => x[1]);
  const ids = (entries) => entries.map((entry) => entry.id).join();
  const devices = Array.from({ length: 2 + below(3) }, () => ({ log: new MergedLog(), skew: below(40), shown: [] }));
  const taps = [];

  const give = (device, entries) => {
    const { added, atEnd } = device.log.add(structuredClone(entries));
    device.shown = atEnd ? [...device.shown, ...added] : [...device.log.entries];
    check(ids(device.shown) === ids(device.log.entries), "A subscriber was misled", seed);
  };

  for (let step = 0; step < 60; step++) {
    const [one, other] = shuffled(devices);
    if (below(3)) {
      const entry = { ...one.log.next({ step }, one.skew + (step >> 2)), id: `${below(1000)}-${step}` };
      taps.push({ entry, after: one.log.entries.map((seen) => seen.id) });
      give(one, [entry]);
    } else {
      give(one, shuffled([...other.log.entries, ...other.log.entries]).slice(below(20)));
    }
  }
  for (const device of devices) for (const { entry } of shuffled(taps)) give(device, [entry]);

  const order = devices[0].log.entries.map((entry) => entry.id);
  check(order.length === taps.length, "A tap was lost or counted twice", seed);
  check(devices.every((device) => ids(device.log.entries) === order.join()), "Devices disagree", seed);
  for (const { entry, after } of taps) {
    check(after.every((id) => order.indexOf(id) < order.indexOf(entry.id)), "A tap precedes one that it saw", seed);
  }
}

const junked = new MergedLog();
junked.add([{ id: "junk", clock: Number.MAX_SAFE_INTEGER }]);
check(Number.isSafeInteger(junked.next({}).clock), "One entry's clock makes the next unsendable", 0);

console.log(`${GAMES} games agree`);
