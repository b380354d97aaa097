// The control for each kind of mark: in full for a sheet, and in brief for a row.

import { button, element } from "./dom.js";
import { called, valueInWords } from "./narration.js";

const MOST_PIPS = 4, MOST_BOXES = 60, MOST_SEGMENTS = 4;

export class Controls {
  constructor(table, live, holder) {
    Object.assign(this, { table, live, holder });
  }

  // The marks that this viewer may see.
  marks(wanted = () => true) {
    const { holder, table } = this;
    return holder.tracker.marks.filter((mark) =>
      wanted(mark) && holder.work(mark.shown ?? 1) && !(mark.secret && (table.readOnly || holder.force.theirs))
    );
  }

  brief(mark) {
    if (mark.kind === "boxes") return [this.#step(mark, -1, "−"), this.#boxes(mark)];
    if (mark.kind !== "uses") return this.full(mark);
    const left = () => this.holder.most(mark) - this.holder.within(mark);
    const pips = this.live.children(
      element("span.pips", { "aria-hidden": true }),
      () => [left(), this.holder.most(mark)],
      ([some, all]) => all > MOST_PIPS ? [`${some}/${all}`] : run(all, (at) => at < some),
    );
    const spend = this.#button(".spend", mark, () => this.#send("add", mark, 1), left, this.#label(mark), pips);
    return this.#named(spend, () => `${this.#name(mark)}, ${valueInWords(this.holder, mark)}. Spend one`);
  }

  full(mark) {
    const { holder } = this;
    if (mark.kind === "token") {
      const flip = () => this.#send("set", mark, 1 - holder.get(mark.key));
      const toggle = this.#button(".token", mark, flip, () => true, this.#label(mark));
      this.#named(toggle, () => this.#name(mark));
      return this.live.attributes(toggle, () => ({ "aria-pressed": holder.get(mark.key) > 0 }));
    }
    if (mark.kind === "move" && !mark.asks) {
      const move = this.#button(".token", mark, () => this.#send("move", mark, 0), () => true, this.#label(mark));
      return this.#named(move, () => this.#name(mark));
    }
    const parts = { boxes: this.#boxesLine, choice: this.#choice, move: this.#asking }[mark.kind] ?? this.#stepper;
    const help = mark.help && element("p.help", {}, mark.help);
    const line = element(`div.mark-line.${mark.kind}-line`, { role: "group" }, parts.call(this, mark), help);
    return this.#named(line, () => this.#name(mark));
  }

  // Under their headings, in the order that those first appear.
  sections(marks) {
    return [...new Set(marks.map((mark) => mark.section ?? ""))].map((heading) =>
      element(
        "div.marks",
        { "data-section": heading },
        heading && element("h3.eyebrow", {}, heading),
        marks.filter((mark) => (mark.section ?? "") === heading).map((mark) => this.full(mark)),
      )
    );
  }

  #send(verb, { key, secret }, amount, more) {
    this.table.act({ do: verb, on: this.holder.id, key, amount, ...more, ...secret && { secret } });
  }

  #name(mark) {
    const label = this.holder.say(mark.label);
    return this.holder === this.holder.force ? label : `${called(this.holder)}: ${label}`;
  }

  #named(node, read) {
    return this.live.attributes(node, () => ({ "aria-label": read() }));
  }

  #label(mark) {
    return this.live.text(element("span.label"), () => this.holder.say(mark.label));
  }

  #open(mark) {
    return !this.table.locked && Boolean(this.holder.work(mark.enabled ?? 1));
  }

  #button(classes, mark, onTap, possible, ...children) {
    const node = button(classes, onTap, ...children);
    return this.live.attributes(node, () => ({ "aria-disabled": !(this.#open(mark) && possible()) }));
  }

  #canAdd(mark, by) {
    const value = this.holder.within(mark);
    return by > 0 ? value < this.holder.most(mark) : value > 0;
  }

  #step(mark, by, sign) {
    const step = this.#button(".step", mark, () => this.#send("add", mark, by), () => this.#canAdd(mark, by), sign);
    return this.#named(step, () => `${this.#name(mark)} ${sign.length > 1 ? sign : `${sign}1`}`);
  }

  // Uses are stored as spent and shown as left, so their minus adds.
  #stepper(mark) {
    const { holder } = this, up = mark.kind === "uses" ? -1 : 1;
    const left = () => `${holder.most(mark) - holder.within(mark)}/${holder.most(mark)}`;
    return [
      this.#label(mark),
      mark.leap && this.#step(mark, -mark.leap, `−${mark.leap}`),
      this.#step(mark, -up, "−"),
      this.live.text(element("b.value"), () => up < 0 ? left() : String(holder.within(mark))),
      this.#step(mark, up, "+"),
      mark.leap && this.#step(mark, mark.leap, `+${mark.leap}`),
    ];
  }

  #boxes(mark) {
    const { holder } = this;
    const tracks = () => {
      let marked = holder.within(mark);
      return mark.tracks.filter(([, boxes]) => holder.work(boxes)).map(([name, boxes]) => {
        const count = holder.work(boxes), crossed = Math.min(marked, count);
        marked -= crossed;
        return { name, count, crossed };
      });
    };
    // The run that the next tap falls in.
    const caption = () => {
      const next = tracks().find((track) => track.crossed < track.count);
      return next ? `${next.name} · ${next.count - next.crossed} left` : "None left";
    };
    const drawn = this.live.children(
      element("span.boxes", { "aria-hidden": true }),
      tracks,
      (all) => all.flatMap(({ count, crossed }, track) => run(count, (at) => at < crossed, `.track${track % 4}`)),
    );
    const label = this.live.text(element("span.label"), caption);
    const hit = this.#button(".hit", mark, () => this.#send("add", mark, 1), () => this.#canAdd(mark, 1), label, drawn);
    return this.#named(hit, () => `${this.#name(mark)}, ${valueInWords(holder, mark)}. Mark one`);
  }

  #boxesLine(mark) {
    return [this.#step(mark, -1, "−"), this.#boxes(mark)];
  }

  #choice(mark) {
    const { holder, live } = this;
    const prompt = this.table.readOnly ? "" : `Choose one${mark.die ? ", or roll for it" : ""}.`;
    const meant = (chosen) => mark.options[chosen] ? mark.meanings[chosen] : prompt;
    const meaning = mark.meanings?.some(Boolean) &&
      live.text(element("p.help.meaning-line"), () => meant(holder.get(mark.key)));
    const roll = () => {
      const face = Math.floor(Math.random() * mark.die.length);
      this.#send("set", mark, mark.die[face], { rolled: face + 1 });
    };
    const die = mark.die &&
      this.#named(this.#button(".roll", mark, roll, () => true, "Roll"), () => `Roll ${mark.label}`);
    const few = mark.options.filter(Boolean).length <= MOST_SEGMENTS;
    return [this.#label(mark), few ? this.#segments(mark) : this.#select(mark), die, meaning];
  }

  #allows(mark, index) {
    return Boolean(this.holder.work(mark.allowed?.[index] ?? 1));
  }

  #segments(mark) {
    const { holder, live } = this;
    const segments = mark.options.map((option, index) => {
      if (!option) return null;
      const chosen = () => holder.get(mark.key) === index;
      const choose = () => this.#send("set", mark, chosen() ? 0 : index);
      const text = live.text(element("span"), () => holder.say(option));
      const segment = this.#button("", mark, choose, () => this.#allows(mark, index), text);
      return live.attributes(segment, () => ({ "aria-pressed": chosen() }));
    });
    return element("div.segments", {}, segments);
  }

  #select(mark) {
    const options = mark.options.map((option) => element("option", {}, option || "Not set"));
    const select = element("select", { change: () => this.#send("set", mark, select.selectedIndex) }, options);
    this.live.watch(
      () => [this.holder.get(mark.key), this.#open(mark), options.map((_, index) => this.#allows(mark, index))],
      ([chosen, open, allowed]) => {
        Object.assign(select, { selectedIndex: chosen, disabled: !open });
        options.forEach((option, index) => option.disabled = !allowed[index]);
      },
    );
    return this.#named(select, () => this.#name(mark));
  }

  #asking(mark) {
    const input = element("input", { type: "number", min: 0, max: 99999, inputmode: "numeric", required: "" });
    const submit = (event) => {
      event.preventDefault();
      if (!this.#open(mark)) return;
      this.#send("move", mark, input.valueAsNumber);
      input.value = "";
    };
    const send = element("button", {}, mark.label);
    this.live.attributes(send, () => ({ "aria-disabled": !this.#open(mark) }));
    return element("form", { submit }, element("label", {}, element("span.label", {}, mark.asks), input), send);
  }
}

function run(count, isOn, classes = "") {
  return Array.from({ length: Math.min(count, MOST_BOXES) }, (_, at) => element(`i${classes}${isOn(at) ? ".on" : ""}`));
}
