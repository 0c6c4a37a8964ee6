// Keeps a signed-in person's page from the next person at the device.
//
// A second cookie says whose browser this is, how long it may be idle, and when it was last used.
// The server wants it with a shared device's sign-in. Browsers bring back session cookies with
// their tabs, but never one that has run out, so this one lives only as long as a page renews it.

const CLOSING_S = 30;
const SHOWING_S = 90; // a computer that is switched off warns no page
const RENEW_MS = 10_000;
const TELL_MS = 60_000;
const USES = ["pointerdown", "keydown", "wheel", "click"]; // a screen reader may only click
const html = document.documentElement;
const { cookie, who } = document.querySelector("[data-cookie]").dataset;
const tabs = new BroadcastChannel("truco-tutor");
let typed = false;
let closing = false;
let told = 0;
let written; // a dialog or sleep can stop this page until its cookie has run out, and yet it is still open

const read = () => document.cookie.split("; ").find((pair) => pair.startsWith(`${cookie}=`))?.split("=")[1];

// Returns whether the device is shared. A page that is out of sight may never run again in time.
function renew({ most = document.hidden ? Infinity : SHOWING_S, inUse = false } = {}) {
  const now = Math.round(Date.now() / 1000);
  const [mark, idle, last = now] = (read() ?? written)?.split("-") ?? [];
  if (closing || !Number(idle)) return false;
  const usedAt = inUse && now - last < idle ? now : Number(last);
  const life = Math.min(most, usedAt + Number(idle) - now);
  const path = html.dataset.root.slice(0, -1) || "/";
  const secure = location.protocol === "https:" ? "; secure" : "";
  written = `${mark}-${idle}-${usedAt}`;
  document.cookie = `${cookie}=${written}; max-age=${life}; path=${path}; samesite=lax${secure}`;
  return true;
}

function used() {
  if (Math.abs(Date.now() - told) < TELL_MS || !renew({ inUse: true })) return;
  told = Date.now();
  fetch(`${html.dataset.root}signed-in`, { headers: { Accept: "text/html" } }).catch(() => {});
}

function check() {
  if (!read()) renew();
  if (!who || read()?.startsWith(who)) return delete html.dataset.covered;
  // What was typed waits, out of sight, for its author to sign in again.
  const draft = typed || document.querySelector("[data-swap]:not([data-nothing-to-lose])");
  if (draft && [undefined, "ended"].includes(read())) return (html.dataset.covered = "draft");
  if (html.dataset.covered === "leaving") return;
  html.dataset.covered = "leaving";
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
  location.replace(location.pathname);
}

function shown() {
  written = undefined; // Back brings no sign-in back
  delete html.dataset.covered;
  renew();
  check();
}

addEventListener("pagehide", ({ persisted }) => {
  // Safari keeps even a no-store page for its Back button, and shows it before any script runs.
  if (persisted) return (html.dataset.covered = "away");
  const cutOff = !navigator.onLine || document.querySelector(".tt-banner:not([hidden])");
  renew({ most: cutOff ? Infinity : CLOSING_S }); // a reload then brings an error page, which renews nothing
  closing = true;
  tabs.postMessage("closed");
});
// The pause lets a browser that is quitting close this tab too.
tabs.onmessage = () => setTimeout(renew, 2000);
addEventListener("pageshow", ({ persisted }) => persisted && shown());
document.addEventListener("visibilitychange", () => (renew(), document.hidden || check()));
document.addEventListener("tt-check-sign-in", check);
document.addEventListener("input", ({ target }) => (typed ||= target.form?.method === "post"));
for (const name of USES) addEventListener(name, used, { capture: true, passive: true });
setInterval(() => {
  if (document.hidden) return;
  if (document.querySelector("[data-projected]")) used(); // it is watched, not touched
  renew();
}, RENEW_MS);
setInterval(check, 1000);
shown();
