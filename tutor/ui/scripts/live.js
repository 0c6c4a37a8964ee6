// Keeps a page's live regions as the server would now draw them, and reloads it when one is gone.
// ui/live.py draws the element that says what to watch, where to look and how often.

import { patch } from "./patch.js";

const UNWATCHED_MS = 3000; // between looks, when no news can arrive
const REST_MS = 400;
export const PART = { "X-Truco-Part": "main" };
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const watch = () => document.querySelector("[data-within]")?.dataset ?? { within: UNWATCHED_MS / 1000 };

function nameOf(control) {
  const detail = control.matches("summary") ? control.textContent : control.type === "submit" && control.value;
  return control.dataset.key ?? `${control.name}/${control.getAttribute("href")}/${detail}`;
}

// Patches a part of a plain page. Its rows have no keys, so the focus and the open folds are found again by name.
export function redraw(region, next, focused = document.activeElement) {
  const name = region.contains(focused) && nameOf(focused);
  const unfolded = [region, next].flatMap((root) => all("details[open] > summary", root)).map((each) => each.textContent);
  patch(region, next);
  for (const summary of all("summary", region)) summary.parentNode.open ||= unfolded.includes(summary.textContent);
  if (!name || (focused === document.activeElement && !focused.disabled && nameOf(focused) === name)) return;
  focused.blur();
  const controls = all("a, button:enabled, select, summary, input:not([type=hidden])", region);
  (controls.find((each) => nameOf(each) === name) ?? controls.find((each) => each.dataset.key))?.focus({ preventScroll: true });
}

// Asks signed_in.js, which hides a draft whose sign-in has ended and takes any other such page away.
export function isCovered() {
  document.dispatchEvent(new Event("tt-check-sign-in"));
  return Boolean(document.documentElement.dataset.covered);
}

async function refresh(fetch, reload) {
  const stale = document.getElementById("stale") ?? {};
  const response = await fetch(watch().source ?? location.pathname, { headers: PART }).catch(() => undefined);
  if (isCovered()) return;
  // Signed out, or it is gone: what is on the screen must go too.
  if (response && (response.redirected || [403, 404].includes(response.status))) return reload();
  stale.hidden = Boolean(response?.ok);
  if (!response?.ok) return;
  const fresh = await parse(response);
  for (const region of all("[data-live]")) {
    const next = fresh.getElementById(region.id);
    if (!next) return reload();
    if (!next.isEqualNode(region)) redraw(region, next.cloneNode(true));
  }
  document.dispatchEvent(new Event("tt-redrawn"));
}

// The static site starts it with its own `fetch` and `reload`, and a `signal` of leaving.
export default async function stayLive({ fetch, reload, signal }) {
  const path = watch().watch;
  let socket, news, wake;
  const heard = () => ((news = true), wake?.());
  document.addEventListener("visibilitychange", heard, { signal });
  for (;;) {
    if (path && !(socket?.readyState <= WebSocket.OPEN)) {
      socket = new WebSocket(location.origin.replace("http", "ws") + path);
      socket.onmessage = socket.onopen = heard;
      socket.onclose = () => setTimeout(heard, UNWATCHED_MS);
    }
    if (!news) await new Promise((resolve) => setTimeout((wake = resolve), 1000 * watch().within));
    if (signal?.aborted) return;
    news = false;
    const began = Date.now();
    if (!document.hidden && !isCovered()) await refresh(fetch, reload).catch(() => {});
    // A busy server is asked less often.
    await new Promise((resolve) => setTimeout(resolve, Math.min(UNWATCHED_MS, REST_MS + 15 * (Date.now() - began))));
  }
}

if (document.querySelector("[data-live]") && !document.getElementById("tt-site")) stayLive({ fetch, reload: () => location.reload() });
