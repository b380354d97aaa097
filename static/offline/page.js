// On every page, before its other scripts: keeps it for offline, says what can't be done there, sends
// taps that are waiting, and clears the device on signing out.
import { canKeep, doOffline, isKeptCopy, keepPage, pageAsItIs, pageAsSent } from "./keeping.js";
import { startWorker, stopKeeping, tellWorker } from "./keeping.js";

const KEPT = new RegExp(
  String.raw`^/(|account/forces/|play/|(f|frozen)/\w+/(|edit/|print/|games/)` +
    String.raw`|games/[\w-]+/(glossary/|rulings/|units/.*))$`,
);
const PROBE_MS = 4000;
const SETTLE_MS = 500;

const root = document.documentElement;
const game = document.getElementById("play-game")?.dataset.address;
const isBuilder = location.pathname.endsWith("/edit/");
const tabs = new BroadcastChannel("armybuilder signed out");

function say(text, className) {
  document.getElementById("offline-notice")?.remove();
  const notice = Object.assign(document.createElement("p"), { id: "offline-notice", className, textContent: text });
  notice.setAttribute("role", "alert");
  notice.dataset.fleeting = "";
  document.getElementById("main").prepend(notice);
  return notice;
}

function hasUnsentTaps() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("armybuilder.unsent "));
  } catch {
    return false;
  }
}

// Resolves to whether none is left.
async function sendTaps() {
  return !hasUnsentTaps() || (await import("../play/exchange.js")).sendUnsent(game);
}

// `what` is "all" on signing out, "sent" where the sign-in was ended from elsewhere, or a deleted game's id.
async function forget(what) {
  const { forgetAllGames, GameStorage } = await import("../play/storage.js");
  if (what === "all" || what === "sent") {
    tabs.postMessage("");
    await tellWorker("forget");
    // Unsent taps wait for the next sign-in, since nobody was asked about them.
    if (what === "all" || !hasUnsentTaps()) await forgetAllGames();
  } else {
    await tellWorker("mark", { game: `/play/${what}/`, gone: true });
    await new GameStorage(`/play/${what}/`).forget();
  }
  document.cookie = "armybuilder_forget=; Max-Age=0; Path=/";
}

function keep() {
  if (game || isKeptCopy || !("keep" in root.dataset) || !KEPT.test(location.pathname)) return;
  const path = location.pathname + (isBuilder ? "" : location.search);
  keepPage([path], pageAsSent);
  if (!isBuilder) return;
  // The builder changes in place, and the copy should be the list as it was last saved.
  let timer;
  const keepSaved = () => {
    if (!document.querySelector("body.busy, #trouble:not([hidden])")) keepPage([path], pageAsItIs());
  };
  new MutationObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(keepSaved, SETTLE_MS);
  }).observe(document.getElementById("main"), { childList: true, subtree: true });
}

function serverAnswers() {
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout?.(PROBE_MS) };
  return fetch("/manifest.webmanifest", options).then((response) => response.ok, () => false);
}

async function maySend(form) {
  if (form.matches("[data-sign-out]") && !await sendTaps() && await serverAnswers()) {
    return confirm("Some taps of a game have not reached the server. Signing out erases them. Sign out anyway?");
  }
  if (await serverAnswers()) {
    if (!isKeptCopy || game) return true;
    // A copy's forms may have been sent before, and would be taken for repeats.
    location.reload();
    return false;
  }
  if (!await doOffline(form)) {
    const notice = say("You can't do that offline: it needs a network. Nothing was changed.", "notice error popup");
    // An open dialog would cover it.
    form.closest("dialog")?.append(notice);
    setTimeout(() => notice.remove(), 2 * PROBE_MS);
  }
  return false;
}

// A form that fails to send would leave the browser's own error page, and lose what was typed.
function guardForms() {
  let cleared = null;
  const guard = async (event) => {
    const { target: form, submitter } = event;
    const inDoubt = isKeptCopy || !navigator.onLine || game || (form.matches("[data-sign-out]") && hasUnsentTaps());
    if (event.defaultPrevented || form.getAttribute("method") !== "post" || !inDoubt || cleared === form) return;
    event.preventDefault();
    if (!await maySend(form)) return;
    cleared = form;
    form.requestSubmit(submitter);
    cleared = null;
  };
  // On the window, so that a page's own script has had its turn.
  addEventListener("submit", guard);
}

guardForms();
tabs.onmessage = () => {
  stopKeeping();
  if (game) location.reload();
};
if (isKeptCopy && !game && root.dataset.kept) {
  const date = new Date(Number(root.dataset.kept)).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const others = Object.assign(document.createElement("a"), { href: "/offline/" });
  others.textContent = "Games and pages on this device";
  say(`You are offline, so this is the copy from ${date}. You can read it, but you can't edit. `, "notice warning")
    .append(others);
}

const toForget = document.cookie.match(/(?:^|; )armybuilder_forget=(\w+)/)?.[1];
(toForget ? forget(toForget) : Promise.resolve()).catch(() => {}).then(() => {
  addEventListener("online", sendTaps);
  sendTaps().catch(() => {});
  if (!canKeep) return;
  startWorker();
  keep();
});
