// Keeps a signed-in person's page from the next person at the device.
//
// A second cookie says whose browser this is, and for how many idle seconds. The server wants it
// with a shared device's sign-in. Browsers bring back session cookies with their tabs, but never
// one that has run out, so closing the last tab leaves this one only moments to live.

const CLOSING_S = 30;
const TELL_MS = 60_000;
const html = document.documentElement;
const { cookie, who } = document.querySelector("[data-cookie]").dataset;
const tabs = new BroadcastChannel("truco-tutor");
let typed = false;
let told = 0;

const read = () => document.cookie.split("; ").find((pair) => pair.startsWith(`${cookie}=`))?.split("=")[1];
const idleSeconds = () => Number(read()?.split("-")[1] ?? 0);

function keepFor(seconds) {
  if (!idleSeconds()) return;
  const path = html.dataset.root.slice(0, -1) || "/";
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${cookie}=${read()}; max-age=${seconds}; path=${path}; samesite=lax${secure}`;
}

function used() {
  if (!idleSeconds() || Math.abs(Date.now() - told) < TELL_MS) return;
  told = Date.now();
  keepFor(idleSeconds());
  fetch(`${html.dataset.root}signed-in`, { headers: { Accept: "text/html" } }).catch(() => {});
}

function check() {
  if (!who || read()?.startsWith(who)) return delete html.dataset.covered;
  // What was typed waits, out of sight, for its author to sign in again.
  const draft = typed || document.querySelector("[data-swap]:not([data-nothing-to-lose])");
  if (draft && !read()) return (html.dataset.covered = "draft");
  if (html.dataset.covered === "leaving") return;
  html.dataset.covered = "leaving";
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
  location.replace(location.pathname);
}

function shown() {
  delete html.dataset.covered;
  keepFor(idleSeconds());
  check();
}

addEventListener("pagehide", ({ persisted }) => {
  // Safari keeps even a no-store page for its Back button, and shows it before any script runs.
  if (persisted) return (html.dataset.covered = "away");
  if (navigator.onLine) keepFor(CLOSING_S); // with no Wi-Fi, the next page is the browser's own
  tabs.postMessage("closed");
});
// The pause lets a browser that is quitting close this tab too.
tabs.onmessage = () => setTimeout(() => keepFor(idleSeconds()), 2000);
addEventListener("pageshow", ({ persisted }) => persisted && shown());
document.addEventListener("visibilitychange", () => document.hidden || check());
document.addEventListener("tt-check-sign-in", check);
document.addEventListener("input", ({ target }) => (typed ||= target.form?.method === "post"));
for (const name of ["pointerdown", "keydown", "wheel"]) addEventListener(name, used, { capture: true, passive: true });
setInterval(() => {
  if (!document.hidden && document.querySelector("[data-projected]")) used(); // watched, not touched
  check();
}, 1000);
shown();
