// The builder works as plain links and forms. This sends them through htmx instead, one at a
// time and each with the values it had when tapped, and morphs the reply into the page.
/* global htmx, Idiomorph, Outbox */

const SEARCH_DELAY = 180;
const TIME_TO_READ = 2000;
const DOUBLE_TAP = { milliseconds: 450, pixels: 20 };

const byId = (id) => document.getElementById(id);
const root = () => byId("builder");
const inView = (node) => Boolean(node?.isConnected && node.getClientRects().length);

// ---- Sending

const outbox = new Outbox(send, redraw);
let active = null;
// Revisions that this page has made, so that the server can tell them from another tab's.
let revisionsMade = 0;
let shownAt = -Infinity;

function enqueue(request) {
  outbox.add({ ...request, madeBefore: revisionsMade, queuedAt: performance.now() });
}

async function send(request) {
  const drawn = [...document.querySelectorAll("[data-digest]")].map((node) => node.dataset.digest);
  request.values?.set("own", revisionsMade - request.madeBefore);
  active = Object.assign(request, { shown: false, status: 0 });
  try {
    await htmx.ajax(request.values ? "post" : "get", request.address(), {
      source: root().parentElement,
      target: "#builder",
      swap: "morph:outerHTML",
      values: request.values,
      headers: { "Builder-Drawn": drawn.join(" ") },
    });
    if (request.shown) {
      keepMeanings(request);
      carryTicksOver(request);
      settle(request);
    }
  } catch (error) {
    // Otherwise no reply came, which `status` records.
    if (request.shown) reportError(error);
  }
  return request.shown || request.status;
}

// After changes are discarded, the page shows what is saved.
function redraw() {
  unsent.clear();
  for (const form of root().querySelectorAll("form")) form.reset();
  for (const toggle of root().querySelectorAll("[data-toggle]")) tick(toggle, toggle.dataset.saved === "true");
  open(root().dataset.href);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const saved = detail.xhr.getResponseHeader("Builder-Saved");
  Object.assign(detail, { shouldSwap: saved !== null, isError: false });
  Object.assign(active, { shown: saved !== null, status: detail.xhr.status });
  if (saved === null) return;
  revisionsMade += Number(saved);
  rescueTyping();
  active.meanings = [...root().querySelectorAll(".meaning")];
  active.before = { ...root().dataset, top: active.source?.getBoundingClientRect().top };
  for (const [field, state] of active.fields ?? []) {
    const sentAgain = outbox.waiting.slice(1).some((later) =>
      later.fields?.has(field) && later.fields.get(field) !== state
    );
    if (stateOf(field) === state && !sentAgain) unsent.delete(field);
  }
});

// Leaving a field saves it. If that is refused, the very tap that left it would wipe the notice,
// and with it the only copy of the text.
function rescueTyping() {
  const refusal = byId("refusal");
  const unread = refusal?.querySelector(".typed") && active.queuedAt - shownAt < TIME_TO_READ;
  if (!unread || active.values?.get("do").startsWith("describe")) return;
  const copy = refusal.cloneNode(true);
  copy.removeAttribute("id");
  byId("rescued").firstElementChild.replaceWith(copy);
  byId("rescued").hidden = false;
}
byId("dismiss-rescued").addEventListener("click", () => (byId("rescued").hidden = true));

// A phone may never come back to the page, so a field being typed in is saved now.
document.addEventListener(
  "visibilitychange",
  () => document.hidden && unsent.has(document.activeElement) && document.activeElement.blur(),
);

// ---- Links and forms

function open(href, extras = {}) {
  const url = new URL(href, location);
  const jumpTo = url.hash.slice(1);
  if (root().dataset.base) url.searchParams.set("base", root().dataset.base);
  enqueue({ address: () => url.pathname + url.search, jumpTo, ...extras });
}

function submit(form, submitter, changed) {
  const values = new FormData(form);
  if (submitter?.name) values.set(submitter.name, submitter.value);
  if (form.id === "search") return open(`?${new URLSearchParams(values)}`, { typing: true });

  // A wrong number is sent once, for the server to explain. It doesn't hold up the other fields.
  const fields = new Map();
  for (const field of form.elements) {
    if (field.validity.valid || field === changed) fields.set(field, stateOf(field));
    else values.delete(field.name);
  }
  const content = String(new URLSearchParams(values));
  // Each tap on a button that repeats is meant. Any other form counts once until it is answered.
  if (!submitter?.hasAttribute("data-repeat") && outbox.waiting.at(-1)?.content === content) return outbox.flush();

  const request = { changes: true, content, fields, source: submitter ?? document.activeElement };
  if (submitter?.dataset.toggle) {
    request.tick = { key: submitter.dataset.toggle, on: submitter.getAttribute("aria-pressed") !== "true" };
    tick(submitter, request.tick.on);
  }
  if (form.method !== "post") return enqueue({ ...request, address: () => designAddress(values, form) });
  for (const [field, state] of fields) {
    if (!unsent.has(field)) continue;
    // Sent twice, a count could add twice: the models that it adds may go to another line.
    const isOnItsWay = field.type === "number" &&
      outbox.waiting.findLast((earlier) => earlier.fields?.has(field))?.fields.get(field) === state;
    if (isOnItsWay && form.id === "describe") values.delete(field.name);
    // It may be back at what the page was drawn with, and still undo a change on its way.
    else values.set(`touched_${field.name}`, "1");
  }
  values.set("token", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const action = form.action;
  enqueue({ ...request, address: () => action, values });
}

// A design is kept in the page, so a change applies to it as it is when its turn comes.
function designAddress(values, form) {
  const design = byId("commands")?.elements;
  if (design) values.set("parts", design.parts.value);
  if (design && form.id !== "choose-chassis") values.set("unit", design.unit.value);
  return `${location.pathname}?${new URLSearchParams(values)}`;
}

// A tick shows at once, so that the next tap on it asks for the opposite.
function tick(toggle, on) {
  toggle.setAttribute("aria-pressed", on);
  toggle.value = on ? toggle.dataset.off : toggle.dataset.on;
}

// Ticks that still wait are shown on the new page. They follow the panel's model, which may just
// have been given a line of its own.
function carryTicksOver(answered) {
  if (!answered.changes) return;
  for (const request of outbox.waiting.slice(1)) {
    if (!request.changes) return;
    const toggle = request.tick && root().querySelector(`[data-toggle="${request.tick.key}"]`);
    if (!toggle) continue;
    tick(toggle, request.tick.on);
    if (!request.values || answered.status !== 200) continue;
    const action = toggle.form.action;
    request.values.set("do", request.tick.on ? toggle.dataset.on : toggle.dataset.off);
    request.values.set("base", root().dataset.base);
    Object.assign(request, { address: () => action, madeBefore: revisionsMade });
  }
}

let lastTap = { at: -Infinity };
let touching = false;
document.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"));

// The second half of a double tap, which may land on whatever the first half brought there.
// A mouse's clicks come counted; a finger's may not.
function isEcho(event, control) {
  // A line's buttons are known by its model, since the next line takes over their ids.
  const identity = control.dataset.toggle ?? `${control.id} ${control.closest("[data-model]")?.dataset.model}`;
  const echo = event.detail > (touching ? 0 : 1) &&
    event.timeStamp - lastTap.at < DOUBLE_TAP.milliseconds &&
    Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP.pixels &&
    lastTap.repeating !== identity;
  const repeating = echo ? lastTap.repeating : control.hasAttribute("data-repeat") && identity;
  lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY, repeating };
  return echo;
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("#builder button:not([popovertarget]), a[href]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (isEcho(event, control)) return event.preventDefault();
  if (control.matches("button")) return;
  const href = control.getAttribute("href");
  if (href.startsWith("?")) open(href, { source: control });
  else if (href.startsWith("#")) jump(byId(href.slice(1)));
  else return outbox.holdBack(event, () => byId("refusal") || location.assign(href));
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!root().contains(form)) return;
  if (form.hasAttribute("data-leaves")) return outbox.holdBack(event, () => byId("refusal") || form.requestSubmit());
  event.preventDefault();
  submit(form, event.submitter);
});

// Fields that have been typed in and not yet saved, which a morph must leave alone.
const unsent = new Set();
const stateOf = (field) => (["checkbox", "radio"].includes(field.type) ? field.checked : field.value);
let searchTimer;

document.addEventListener("input", ({ target }) => {
  unsent.add(target);
  if (target.type !== "search") return;
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => target.isConnected && submit(target.form), SEARCH_DELAY);
});
// Opening something else calls off a search that has not been sent, and lets the reply set its fields.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("a[href^='?']")) return;
  clearTimeout(searchTimer);
  for (const field of byId("search")?.elements ?? []) unsent.delete(field);
});

document.addEventListener("change", ({ target }) => {
  const live = target.form?.hasAttribute("data-live") && target.type !== "search";
  if (!live) return;
  // Not reportValidity(), which would pull the cursor back from the field being typed in next.
  if (!target.validity.valueMissing) return submit(target.form, null, target);
  target.value = target.defaultValue;
  unsent.delete(target);
});

document.addEventListener("keydown", (event) => {
  if (document.querySelector(".meaning:popover-open")) return;
  const typing = event.target.matches("input, textarea, select");
  const key = event.key?.toLowerCase();
  let control = null;
  if (key === "escape" && !(event.target.type === "search" && event.target.value)) {
    control = byId("close-panel");
    if (control && typing) event.target.blur();
  } else if (!typing && (event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    control = byId(key === "y" || event.shiftKey ? "redo" : "undo");
  }
  if (control) {
    event.preventDefault();
    control.click();
  }
});

// ---- Keeping the player's place

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed: (old, fresh) =>
    !fresh.hasAttribute?.("data-drawn") &&
    !(old.matches?.("select") && unsent.has(old) && !old.form?.hasAttribute("data-live")),
  beforeAttributeUpdated: (name, node) =>
    name === "open" ? false : !(["value", "checked"].includes(name) && unsent.has(node)),
});

// A group that is not sent again still needs its terms' meanings.
function keepMeanings({ meanings }) {
  const isMissed = ({ id }) => !byId(id) && root().querySelector(`[popovertarget="${id}"]`);
  root().append(...meanings.filter(isMissed));
}

function jump(target) {
  if (!target) return;
  target.scrollIntoView({ block: "nearest" });
  target.focus({ preventScroll: true });
  target.classList.remove("flash");
  requestAnimationFrame(() => target.classList.add("flash"));
}

function settle({ before, source, jumpTo, typing, values, fromHistory }) {
  const now = root().dataset;
  shownAt = performance.now();
  for (const field of unsent) if (!field.isConnected) unsent.delete(field);
  document.title = document.title.replace(/.*(?= · )/s, () => now.title);
  if (now.announce) byId("announcer").textContent = now.announce;
  record(fromHistory ? now.panel : before.panel, now);
  markCurrent();

  const body = byId("panel-body");
  const anotherPanel = now.panel !== before.panel || (now.anchor !== before.anchor && !values) ||
    source?.id === "next-group";
  if (now.panel && (anotherPanel || (!values && now.href !== before.href))) {
    body.scrollTop = 0;
    if (!typing) byId("panel-title").focus({ preventScroll: true });
  } else if (!now.panel && (before.panel || jumpTo)) {
    const anchor = jumpTo || (values ? now.anchor : before.anchor);
    if (source?.id === "close-panel" || fromHistory) returnTo(before);
    else jump(byId(anchor));
  } else if (inView(source)) {
    // Whatever was tapped stays under the finger, though things above it grew or shrank.
    const scroller = source.closest("#panel-body") ?? (source.closest("#roster") && window);
    scroller?.scrollBy(0, source.getBoundingClientRect().top - before.top);
  } else if (source?.id.startsWith("ua-")) {
    body.scrollTop = 0;
  }
  if (document.activeElement === document.body) {
    const fallback = [source, byId("panel-title"), byId(now.anchor), byId("at-force")].find(inView);
    fallback?.focus({ preventScroll: true });
  }
  byId("refusal")?.scrollIntoView({ block: "nearest" });
}

// Back to the link that opens the panel just closed.
function returnTo({ panel, anchor }) {
  const place = anchor.replace("at-", "");
  const link = byId(panel === "settings" ? "open-settings" : `${panel === "add" ? "add" : "open"}-${place}`);
  (link ?? byId(anchor))?.focus({ preventScroll: panel === "settings" });
}

function markCurrent() {
  document.querySelector(".current")?.classList.remove("current");
  if (root().dataset.panel) byId(root().dataset.anchor)?.classList.add("current");
}

// ---- History: an open panel is one entry, so that Back closes it.

let closing = false;

function record(panelBefore, now) {
  const address = location.pathname + now.href.replace(/^\?$/, "");
  if (now.panel && !panelBefore) {
    history.scrollRestoration = "manual";
    history.pushState({ panel: true }, "", address);
  } else if (!now.panel && panelBefore && history.state?.panel) {
    closing = true;
    history.back();
  } else {
    history.replaceState(history.state, "", address);
  }
}

addEventListener("popstate", () => {
  setTimeout(() => (history.scrollRestoration = "auto"));
  if (!closing) {
    document.activeElement?.blur();
    open(location.search || "?", { fromHistory: true });
  }
  closing = false;
});

markCurrent();
