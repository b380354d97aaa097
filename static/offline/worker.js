// The service worker. `web/play/offline.py` serves it at the site's root, with `SITE` defined above it.
//
// Each release has a cache of its own, with its pages and the files that they name. A page is stored
// only after all its files, so none ever opens with a file missing or with another release's.
/* global SITE */

const PREFIX = "armybuilder-";
const STATE = "Armybuilder-Kept";
const MOST_PAGES = 100;
// A hall's network may neither answer nor fail.
const PATIENCE_MS = { game: 3000, page: 10_000 };
const NOT_PAGES = /^\/(admin|api|healthz|account\/data)\b|\/export\//;
const ONE_COPY = /\/(edit|play)\/$|^\/play\/\w+\//;
const HASHED = /\.[0-9a-f]{12}\.\w+$/;
const NAMED_IN = {
  // Within a tag, since a force's name or notes may say anything.
  html: /<\w[^<>]* (?:src|href)="(\/static\/[^"]+\.(?:js|css|svg))"/g,
  css: /url\("(?!data:)([^"]+)"\)/g,
  js: /(?:\bfrom |\bimport[ (])"(\.[^"]+)"/g,
};

const releaseOf = (html) => html.match(/<html[^>]* data-release="([^"]*)"/)?.[1];
const stateOf = (response) => JSON.parse(decodeURIComponent(response.headers.get(STATE)));

async function ourCaches() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  return Promise.all(names.map(async (name) => ({ name, cache: await caches.open(name) })));
}

// The latest first.
async function keptPages() {
  const pages = [];
  for (const { name, cache } of await ourCaches()) {
    for (const request of await cache.keys()) {
      const { pathname, search } = new URL(request.url);
      const response = !pathname.startsWith("/static/") && await cache.match(request);
      if (response) pages.push({ name, cache, path: pathname + search, response, state: stateOf(response) });
    }
  }
  return pages.sort((one, other) => other.state.date - one.state.date);
}

function asPage(html, state) {
  return new Response(html, {
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": SITE.policy,
      "Referrer-Policy": "same-origin",
      [STATE]: encodeURIComponent(JSON.stringify(state)),
    },
  });
}

async function keepFiles(cache, text, kind, base, begun = new Map()) {
  const keepFile = async (url) => {
    if (await cache.match(url, { ignoreVary: true })) return;
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    const type = url.split(".").pop();
    if (type in NAMED_IN) await keepFiles(cache, await response.clone().text(), type, url, begun);
    await cache.put(url, response);
  };
  const urls = [...text.matchAll(NAMED_IN[kind])].map((found) => new URL(found[1], base).href);
  await Promise.all(urls.map((url) => begun.get(url) ?? begun.set(url, keepFile(url)).get(url)));
}

async function keep({ paths, html, state }) {
  const name = PREFIX + releaseOf(html);
  const cache = await caches.open(name);
  await keepFiles(cache, html, "html", location.origin);
  for (const path of paths) {
    await cache.put(path, asPage(html, { date: Date.now(), ...state }));
    for (const other of await ourCaches()) if (other.name !== name) await other.cache.delete(path);
  }
  return true;
}

// What a game's page has learnt since it was kept.
async function mark({ gone, ...learnt }) {
  for (const { cache, path, response, state } of await keptPages()) {
    if (state.game !== learnt.game) continue;
    await (gone ? cache.delete(path) : cache.put(path, asPage(await response.text(), { ...state, ...learnt })));
  }
}

async function drop(path) {
  for (const { cache } of await ourCaches()) await cache.delete(path);
}

async function forget() {
  for (const { name } of await ourCaches()) await caches.delete(name);
}

async function list() {
  const pages = (await keptPages()).filter(({ path, state }) => path !== SITE.offline && (state.game ?? path) === path);
  return pages.map(({ path, state }) => ({ path, ...state }));
}

// Jobs that write take turns, so that nothing is stored after signing out has cleared it.
let turn = Promise.resolve();
function inTurn(job) {
  return turn = turn.then(job).catch(() => false);
}

// Resolves to the release that the server is on.
async function renew(path, state) {
  const response = await fetch(path, { redirect: "manual" });
  if (response.status >= 500 || response.status === 429) throw new Error("The server is not ready");
  const html = response.ok ? await response.text() : "";
  await inTurn(async () => {
    if (path !== SITE.offline && !await caches.match(path)) return;
    await (releaseOf(html) ? keep({ paths: [path], html, state: { ...state, date: Date.now() } }) : drop(path));
  });
  return releaseOf(html);
}

async function keepOfflinePage() {
  if (!await caches.match(SITE.offline)) await renew(SITE.offline, {});
}

// Once a page of a newer release is here, the others follow, except a game's that is being played.
async function replaceOlderReleases() {
  const pages = (await keptPages()).filter(({ state }) => !state.inPlay);
  if (new Set(pages.map(({ name }) => name)).size < 2) return;
  const current = PREFIX + await renew(SITE.offline, {});
  for (const { name, path, state } of pages) {
    if (name === current || path === SITE.offline) continue;
    // A finished game is no longer what its list's address shows.
    await ((state.game ?? path) === path ? renew(path, state) : inTurn(() => drop(path)));
  }
}

async function removeSurplus() {
  const pages = await keptPages();
  const spare = pages.filter(({ path, state }) => !state.inPlay && path !== SITE.offline).slice(MOST_PAGES);
  for (const { cache, path } of spare) await cache.delete(path);
  for (const { name } of await ourCaches()) if (!pages.some((page) => page.name === name)) await caches.delete(name);
}

let tidying = Promise.resolve();
function tidy() {
  return tidying = tidying.then(replaceOlderReleases).catch(() => {}).then(() => inTurn(removeSurplus));
}

// `data-kept` tells the page that it is a copy, and of when.
async function served(kept, date = stateOf(kept).date) {
  return asPage((await kept.text()).replace("<html", `<html data-kept="${date}"`), {});
}

// A game that is being played keeps the release that it began on.
async function midGameCopy(fresh) {
  const html = await fresh.clone().text();
  const address = html.match(/<div[^<>]* data-address="(\/play\/[^"]+)"/)?.[1];
  const kept = address && await caches.match(address);
  return kept && stateOf(kept).inPlay && releaseOf(await kept.clone().text()) !== releaseOf(html) ? kept : null;
}

async function standIn(path) {
  // The page may be being stored at this moment.
  await turn;
  const [late, notice] = await Promise.all([path, SITE.offline].map((one) => caches.match(one)));
  return late ? served(late) : notice ? served(notice, "") : Response.error();
}

async function navigate(event, { pathname, search }) {
  const path = pathname + (ONE_COPY.test(pathname) ? "" : search);
  const kept = await caches.match(path).catch(() => null);
  // The server knows nothing yet of a game that was started offline.
  if (kept && stateOf(kept).unsaved) return served(kept);
  const waits = [fetch(event.request).catch(() => null)];
  if (kept) waits.push(new Promise((done) => setTimeout(done, PATIENCE_MS[stateOf(kept).game ? "game" : "page"])));
  const fresh = await Promise.race(waits);
  if (kept && (!fresh || fresh.status >= 500)) return served(kept);
  if (!fresh) return standIn(path);
  // The page of a game that the server has lost stores it again. A follower's can't, and may have been taken down.
  if (kept && fresh.status === 404 && stateOf(kept).game === path && !path.endsWith("/watch/")) return served(kept);
  if (kept && [403, 404, 410].includes(fresh.status)) event.waitUntil(inTurn(() => drop(path)));
  const older = fresh.ok && pathname.includes("/play/") && await midGameCopy(fresh);
  return older ? served(older) : fresh;
}

async function staticFile(request) {
  const kept = () => caches.match(request.url, { ignoreVary: true }).catch(() => null);
  if (HASHED.test(request.url)) return await kept() ?? fetch(request);
  return fetch(request).catch(async () => await kept() ?? Response.error());
}

// It belongs to no release, and a changed worker waits until the site's tabs are closed, so newer pages must
// go on working with it. With skipWaiting, Chromium can hang a page that loads during the change.
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  const { job, details } = event.data;
  const work = [inTurn(() => ({ keep, mark, forget, list })[job](details))];
  if (job === "keep") work.push(keepOfflinePage().catch(() => {}));
  event.waitUntil(Promise.all(work).then(([answer]) => event.ports[0].postMessage(answer)).then(tidy));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (url.pathname.startsWith("/static/")) event.respondWith(staticFile(request));
  else if (request.mode === "navigate" && !NOT_PAGES.test(url.pathname)) event.respondWith(navigate(event, url));
});
