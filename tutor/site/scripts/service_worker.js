// Keeps one whole build on the device, and answers from it.
// build/offline.py puts `BUILD` before this: the root's mark, the pages, and each file's SHA-256.
//
// Builds share one cache, in which a file's key ends with its checksum. So an unchanged file is
// neither fetched nor kept twice, and a build that is arriving cannot touch the one in use.
//
// A browser changes workers when it likes, as when a phone closes the tab in the middle of a hand.
// So the build in use need not be this worker's: IN_USE has the key of its shell, which names its files.

const ROOT = registration.scope;
const FILES = `truco-tutor:${ROOT}:files`;
const FIRST_VISIT = `truco-tutor:${ROOT}:python`; // python.js fills it before there is a worker
const IN_USE = `${ROOT}~in-use`;
const CHECKSUMS = new Map(
  Object.entries(BUILD.files).map(([path, checksum]) => [new URL(path, ROOT).href, checksum]),
);
const PAGES = new Set(BUILD.pages.map((path) => folderOf(new URL(path, ROOT))));

function folderOf(url) {
  return new URL(url).pathname.replace(/\/(index\.html)?$/, "");
}

const keyOf = (url) => `${url}?${CHECKSUMS.get(url)}`;
const inTurn = (work) => navigator.locks.request(FILES, work);
const stored = (key, options) => caches.match(key, { cacheName: FILES, ...options });
const OWN_SHELL = keyOf(`${ROOT}shell.txt`);
const shellInUse = async () => (await stored(IN_USE))?.text();
const useOwnBuild = async () => (await caches.open(FILES)).put(IN_USE, new Response(OWN_SHELL));

async function storedKeys() {
  const cache = await caches.open(FILES);
  return (await cache.keys()).map((request) => request.url);
}

async function missing() {
  const stored = new Set(await storedKeys());
  return [...CHECKSUMS.keys()].filter((url) => !stored.has(keyOf(url)));
}

async function checksumOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function verified(url) {
  const sources = [
    () => caches.match(url, { cacheName: FIRST_VISIT }),
    () => fetch(url),
    () => fetch(keyOf(url), { cache: "reload" }), // past the browser's stale copy, and a CDN's
  ];
  for (const source of sources) {
    const response = await source();
    if (!response?.ok) continue;
    const bytes = await response.arrayBuffer();
    if ((await checksumOf(bytes)) !== CHECKSUMS.get(url)) continue;
    const type = response.headers.get("Content-Type") ?? "application/octet-stream";
    return new Response(bytes, { headers: { "Content-Type": type } });
  }
  throw new Error(`${url} is missing, or is not this build's`);
}

// Fails unless the build is now whole. What did arrive is kept for the next try.
async function fill() {
  const [cache, firstVisit] = await Promise.all([caches.open(FILES), caches.open(FIRST_VISIT)]);
  const wanted = await missing();
  const results = await Promise.allSettled(
    wanted.map(async (url) => {
      await cache.put(keyOf(url), await verified(url));
      await firstVisit.delete(url);
    }),
  );
  const faults = results.filter(({ status }) => status === "rejected").map(({ reason }) => reason);
  if (faults.some(({ name }) => name === "QuotaExceededError")) {
    // Half a build must not take the room that answers need.
    await Promise.all(wanted.map((url) => cache.delete(keyOf(url))));
  }
  if (faults.length) throw faults[0];
  if (!(await shellInUse())) await useOwnBuild();
}

// A site in a folder below ours has tabs of its own, so the scope alone does not tell.
async function isOnlyTab({ id }) {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  const ours = tabs.filter((tab) => PAGES.has(folderOf(tab.url)));
  return ours.every((tab) => tab.id === id);
}

// Another tab may run an older build, and a newer one may be arriving: both keep their files.
async function dropOtherBuilds(tab) {
  if ((await shellInUse()) !== OWN_SHELL || !(await isOnlyTab(tab))) return;
  if (registration.installing || registration.waiting) return;
  const own = new Set([IN_USE, ...[...CHECKSUMS.keys()].map(keyOf)]);
  const cache = await caches.open(FILES);
  const others = (await storedKeys()).filter((key) => !own.has(key));
  await Promise.all([...others.map((key) => cache.delete(key)), caches.delete(FIRST_VISIT)]);
}

const isWhole = async () => (await missing()).length === 0;

// Puts this worker's build in use, if it is not, and no other tab is open. Says whether it did.
async function takeOver(tab) {
  const may = (await shellInUse()) !== OWN_SHELL && (await isOnlyTab(tab)) && (await isWhole());
  if (may) await useOwnBuild();
  return may;
}

async function shell(url, tab) {
  // No hand is on show there. It is also the way out of a build whose scripts do not run.
  if (folderOf(url) === folderOf(ROOT)) await takeOver(tab).catch(() => {});
  const response = await stored((await shellInUse()) ?? OWN_SHELL);
  if (!response) return undefined;
  const html = (await response.text()).replaceAll(BUILD.mark, () => folderOf(ROOT));
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// What the device has for a request, or nothing if it is none of the site's.
function lookUp({ request: { method, mode, url }, resultingClientId }) {
  const [address] = url.split(/[?#]/);
  if (method !== "GET") return undefined;
  if (mode === "navigate" && PAGES.has(folderOf(url))) return shell(url, { id: resultingClientId });
  if (CHECKSUMS.has(address)) return stored(keyOf(address));
  const ofAnotherBuild = ["assets/", "python/"].some((part) => address.startsWith(ROOT + part));
  return ofAnotherBuild ? stored(address, { ignoreSearch: true }) : undefined;
}

// What offline.js may ask. Each is answered with true or false.
const REQUESTS = {
  isWhole,
  fill: () => inTurn(fill).then(() => true),
  tidy: (tab) => inTurn(() => dropOtherBuilds(tab)).then(() => true),
  takeOver,
};

addEventListener("install", (event) => event.waitUntil(inTurn(fill).then(() => void skipWaiting())));
// The tab of the first visit goes on working when the network goes.
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const found = lookUp(event)?.catch(() => undefined);
  if (found) event.respondWith(found.then((response) => response ?? fetch(event.request)));
});

addEventListener("message", (event) => {
  const answer = REQUESTS[event.data](event.source).catch(() => false);
  event.waitUntil(answer.then((done) => event.ports[0].postMessage(done)));
});
