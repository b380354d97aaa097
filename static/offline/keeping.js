// A page's side of working offline: it hands itself to the service worker, which keeps it.

const root = document.documentElement;

// Browsers allow no service worker on plain HTTP, except on localhost.
export const canKeep = "serviceWorker" in navigator;
export const isKeptCopy = "kept" in root.dataset;

export function pageAsItIs() {
  const copy = root.cloneNode(true);
  delete copy.dataset.kept;
  copy.querySelectorAll("[data-fleeting]").forEach((passing) => passing.remove());
  return `<!DOCTYPE html>${copy.outerHTML}`;
}

// Taken before any other script has changed the page.
export const pageAsSent = canKeep ? pageAsItIs() : "";

let worker;
let stopped = false;

export function startWorker() {
  return worker ??= navigator.serviceWorker.getRegistration().then(async (known) => {
    if (!known) await navigator.serviceWorker.register("/service-worker.js");
    return navigator.serviceWorker.ready;
  }).catch(() => null);
}

// Resolves to the answer of the job in worker.js, or to false.
export async function tellWorker(job, details) {
  const active = canKeep && !stopped && (await startWorker())?.active;
  if (!active) return false;
  const { port1, port2 } = new MessageChannel();
  active.postMessage({ job, details }, [port2]);
  return new Promise((resolve) => port1.onmessage = ({ data }) => resolve(data));
}

// Resolves to true once the page, and every file that it needs, will open with no network.
export function keepPage(paths, html, state = {}) {
  return tellWorker("keep", { paths, html, state: { title: document.title, ...state } });
}

export function stopKeeping() {
  stopped = true;
}

let standIn = () => false;

// `handler(form)` may do a form's work when it can't be sent, and then resolves to true.
export function whenOffline(handler) {
  standIn = handler;
}

export function doOffline(form) {
  return standIn(form);
}
