// Keeps a page's live regions as the server would now draw them.

const LIVE_MS = 3000;
const REST_MS = 400;
export const PART = { "X-Truco-Part": "main" };
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

// Finds the control that had the focus again, among others that have replaced it.
export function refocus(root, old) {
  const detail = (node) => (node.matches("summary") ? node.textContent : node.type === "submit" && node.value);
  const name = (node) => node.dataset.key ?? `${node.name}/${node.getAttribute("href")}/${detail(node)}`;
  const controls = all("a, button:enabled, select, summary, input:not([type=hidden])", root);
  const same = controls.find((node) => old && name(node) === name(old));
  (same ?? controls.find((node) => node.dataset.key))?.focus({ preventScroll: true });
}

// What the reader has unfolded stays so when it is drawn again.
export function keepUnfolded(old, next) {
  const unfolded = all("details[open] > summary", old).map((summary) => summary.textContent);
  for (const summary of all("summary", next)) summary.parentNode.open ||= unfolded.includes(summary.textContent);
}

// Asks signed-in.js, which hides a draft whose sign-in has ended and takes any other such page away.
export function isCovered() {
  document.dispatchEvent(new Event("tt-check-sign-in"));
  return Boolean(document.documentElement.dataset.covered);
}

async function refresh() {
  const stale = document.getElementById("stale") ?? {};
  const response = await fetch(location.pathname, { headers: PART }).catch(() => undefined);
  if (isCovered()) return;
  // Signed out, or it is gone: what is on the screen must go too.
  if (response && (response.redirected || [403, 404].includes(response.status))) return location.reload();
  stale.hidden = Boolean(response?.ok);
  if (!response?.ok) return;
  const fresh = await parse(response);
  for (const region of all("[data-live]")) {
    const next = fresh.getElementById(region.id);
    if (!next) return location.reload();
    keepUnfolded(region, next);
    if (next.innerHTML === region.innerHTML) continue;
    const focused = region.contains(document.activeElement) && document.activeElement;
    region.replaceChildren(...next.childNodes);
    if (focused) refocus(region, focused);
  }
}

// The server says when something has changed. With no line to it, the page just asks more often.
async function stayLive() {
  const path = document.querySelector("[data-watch]")?.dataset.watch;
  let line, news, wake;
  const heard = () => ((news = true), wake?.());
  document.addEventListener("visibilitychange", heard);
  for (;;) {
    if (path && !(line?.readyState <= WebSocket.OPEN)) {
      line = new WebSocket(location.origin.replace("http", "ws") + path);
      line.onmessage = line.onopen = heard;
      line.onclose = () => setTimeout(heard, LIVE_MS);
    }
    const within = path ? 1000 * document.querySelector("[data-watch]").dataset.within : LIVE_MS;
    if (!news) await new Promise((resolve) => setTimeout((wake = resolve), within));
    news = false;
    const began = Date.now();
    if (!document.hidden && !isCovered()) await refresh().catch(() => {});
    // A busy server is asked less often.
    await new Promise((resolve) => setTimeout(resolve, Math.min(LIVE_MS, REST_MS + 15 * (Date.now() - began))));
  }
}

if (document.querySelector("[data-live]")) stayLive();
