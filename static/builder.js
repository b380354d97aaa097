// The builder works as plain links and forms. This sends them through htmx instead, one at a
// time and each with the values it had when tapped, and morphs the reply into the page.
/* global htmx, Idiomorph */

const SEARCH_DELAY = 180;
const TIME_TO_READ = 2000;
const DOUBLE_TAP = { milliseconds: 450, pixels: 20 };

const byId = (id) => document.getElementById(id);
const root = () => byId("builder");
const inView = (node) => Boolean(node?.isConnected && node.getClientRects().length);

// ---- Sending

let queue = Promise.resolve();
let waiting = 0;
let savesWaiting = 0;
let active = null;
// Revisions that this page has made, so that the server can tell them from another tab's.
let revisionsMade = 0;
let failures = [];
let shownAt = -Infinity;

function enqueue(request) {
  request.madeBefore ??= revisionsMade;
  request.queuedAt = performance.now();
  waiting += 1;
  if (request.values) savesWaiting += 1;
  document.body.classList.add("busy");
  queue = queue.then(async () => {
    await send(request).catch(reportError);
    waiting -= 1;
    if (request.values) savesWaiting -= 1;
    document.body.classList.toggle("busy", waiting > 0);
  });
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
  } catch {
    // No reply came, which `shown` records.
  }
  if (request.shown) settle(request);
  else reportFailure(request);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const saved = detail.xhr.getResponseHeader("Builder-Saved");
  Object.assign(detail, { shouldSwap: saved !== null, isError: false });
  Object.assign(active, { shown: saved !== null, status: detail.xhr.status });
  if (saved === null) return;
  revisionsMade += Number(saved);
  rescueTyping();
  active.before = { ...root().dataset, top: active.source?.getBoundingClientRect().top };
  for (const [field, value] of active.fields ?? []) if (field.value === value) unsent.delete(field);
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

function reportFailure(request) {
  const cause =
    { 0: "The server could not be reached.", 403: "Reload the page: your access has changed.", 404: "This list has been deleted." }[request.status] ??
    `The server answered with error ${request.status}.`;
  failures = [...failures.filter((failed) => failed.values), request];
  const lost = failures.filter((failed) => failed.values).length;
  const outcome = ["That did not load.", "Your change was not saved."][lost] ?? `${lost} changes were not saved.`;
  byId("trouble").hidden = false;
  byId("trouble").firstElementChild.textContent = `${outcome} ${cause}`;
}

function takeFailures() {
  byId("trouble").hidden = true;
  return failures.splice(0);
}

// A form's token makes sending it again safe, even if only the reply was lost.
byId("retry").addEventListener("click", () => takeFailures().forEach(enqueue));
byId("give-up").addEventListener("click", takeFailures);
addEventListener("beforeunload", (event) => {
  document.activeElement?.blur();
  if (savesWaiting) event.preventDefault();
});
// A phone may never come back to the page, so a field being typed in is saved now.
document.addEventListener("visibilitychange", () => document.hidden && unsent.has(document.activeElement) && document.activeElement.blur());

// ---- Links and forms

function open(href, extras = {}) {
  const url = new URL(href, location);
  const jumpTo = url.hash.slice(1);
  if (root().dataset.base) url.searchParams.set("base", root().dataset.base);
  enqueue({ address: () => url.pathname + url.search, jumpTo, ...extras });
}

function submit(form, submitter) {
  const values = new FormData(form);
  if (submitter?.name) values.set(submitter.name, submitter.value);
  const fields = [...form.elements].map((field) => [field, field.value]);
  const source = submitter ?? document.activeElement;
  if (form.method === "post") {
    // Each tap on such a button is meant, so each gets a token of its own.
    if (submitter?.hasAttribute("data-repeat")) values.set("token", crypto.getRandomValues(new Uint32Array(4)).join("-"));
    const action = form.action;
    enqueue({ address: () => action, values, fields, source });
  } else if (form.id === "search") {
    open(`?${new URLSearchParams(values)}`, { typing: true });
  } else {
    enqueue({ address: () => designAddress(values), fields, source });
  }
}

// A design is kept in the page, so a change applies to it as it is when its turn comes.
function designAddress(values) {
  const parts = byId("commands")?.elements.parts;
  if (parts) values.set("parts", parts.value);
  return `${location.pathname}?${new URLSearchParams(values)}`;
}

let lastTap = { at: -Infinity };
let touching = false;
document.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"));

// The second half of a double tap, which may land on whatever the first half brought there.
// A mouse's clicks come counted; a finger's may not.
function isEcho(event, control) {
  const last = lastTap;
  const repeats = control.hasAttribute("data-repeat");
  lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY, repeats, id: control.id };
  return (
    event.detail > (touching ? 0 : 1) &&
    event.timeStamp - last.at < DOUBLE_TAP.milliseconds &&
    Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP.pixels &&
    !(repeats && last.repeats && control.id === last.id)
  );
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("#builder button, a[href]:not([data-meaning])");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (isEcho(event, control)) return event.preventDefault();
  if (control.matches("button")) return;
  const href = control.getAttribute("href");
  if (href.startsWith("?")) open(href, { source: control });
  else if (href.startsWith("#")) jump(byId(href.slice(1)));
  else if (waiting) queue.then(() => failures.length || byId("refusal") || location.assign(href));
  else return;
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!root().contains(form) || form.hasAttribute("data-leaves")) return;
  event.preventDefault();
  submit(form, event.submitter);
});

// Fields that have been typed in and not yet saved, which a morph must leave alone.
const unsent = new WeakSet();
let searchTimer;

document.addEventListener("input", ({ target }) => {
  unsent.add(target);
  if (target.type !== "search") return;
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => target.isConnected && submit(target.form), SEARCH_DELAY);
});
// Opening something else calls off a search that has not been sent.
document.addEventListener("click", ({ target }) => target.closest("a[href^='?']") && clearTimeout(searchTimer));

document.addEventListener("change", ({ target }) => {
  const live = target.form?.hasAttribute("data-live") && target.type !== "search";
  if (live && target.form.reportValidity()) submit(target.form);
});

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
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
    !fresh.hasAttribute?.("data-drawn") && !(old.matches?.("select") && unsent.has(old) && !old.form?.hasAttribute("data-live")),
  beforeAttributeUpdated: (name, node) =>
    name === "open" ? false : !(["value", "checked"].includes(name) && unsent.has(node)),
});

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
  if (!failures.some((failed) => failed.values)) takeFailures();
  document.title = document.title.replace(/.*(?= · )/s, () => now.title);
  if (now.announce) byId("announcer").textContent = now.announce;
  record(fromHistory ? now.panel : before.panel, now);
  markCurrent();

  const body = byId("panel-body");
  const anotherPanel = now.panel !== before.panel || (now.anchor !== before.anchor && !values) || source?.id === "next-group";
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
