// Comforts for the classroom's plain pages. Every form also works without them.

const LIVE_MS = 3000;
const REST_MS = 400;
const PART = { "X-Truco-Part": "main" };
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const limits = document.querySelector("[data-most-bytes]").dataset;
let unsaved = false; // a draft that only this page holds

// Finds the control that had the focus again, among others that have replaced it.
function refocus(root, old) {
  const detail = (node) => (node.matches("summary") ? node.textContent : node.type === "submit" && node.value);
  const name = (node) => node.dataset.key ?? `${node.name}/${node.getAttribute("href")}/${detail(node)}`;
  const controls = all("a, button:enabled, select, summary, input:not([type=hidden])", root);
  const same = controls.find((node) => old && name(node) === name(old));
  (same ?? controls.find((node) => node.dataset.key))?.focus({ preventScroll: true });
}

// What the reader has unfolded stays so when it is drawn again.
function keepUnfolded(old, next) {
  const unfolded = all("details[open] > summary", old).map((summary) => summary.textContent);
  for (const summary of all("summary", next)) summary.parentNode.open ||= unfolded.includes(summary.textContent);
}

async function refresh() {
  const stale = document.getElementById("stale") ?? {};
  const response = await fetch(location.pathname, { headers: PART }).catch(() => undefined);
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
    if (!document.hidden && !document.documentElement.dataset.covered) await refresh().catch(() => {});
    // A busy server is asked less often.
    await new Promise((resolve) => setTimeout(resolve, Math.min(LIVE_MS, REST_MS + 15 * (Date.now() - began))));
  }
}

// A draft redraws in place, so that picking a card keeps the scroll and adds no history.
async function swap(event) {
  const form = event.target;
  if (!form.hasAttribute("data-swap")) return;
  event.preventDefault();
  if (form.hasAttribute("data-busy")) return;
  form.setAttribute("data-busy", "");
  const body = new FormData(form);
  body.append("do", event.submitter.value);
  const focused = document.activeElement;
  const response = await fetch(location.pathname, { method: "POST", body, headers: PART }).catch(() => undefined);
  unsaved = !response?.redirected && !form.hasAttribute("data-nothing-to-lose");
  if (response?.redirected) return location.assign(response.url);
  const main = response && (await parse(response)).querySelector("main");
  form.removeAttribute("data-busy");
  if (!main?.querySelector("[data-swap]") && (!response || response.status >= 500)) {
    return alert(document.querySelector("[data-offline]").dataset.offline); // the draft stays
  }
  keepUnfolded(document, main);
  if (response.status === 413) return alert(limits.tooLong);
  document.querySelector("main").replaceWith(main);
  const arrival = main.querySelector("[role=alert], [data-arrive]");
  if (arrival) arrival.scrollIntoView({ block: "start" });
  else if (main.querySelector("[data-swap]")?.dataset.swap !== form.dataset.swap) scrollTo(0, 0);
  if (arrival?.hasAttribute("tabindex")) arrival.focus({ preventScroll: true });
  else refocus(main, focused);
}

// Refused here, a form keeps what was typed. One that takes a file has a limit of its own.
function weigh(event) {
  if (event.target.enctype === "multipart/form-data") return;
  const body = new FormData(event.target);
  if (String(new URLSearchParams(body)).length <= limits.mostBytes) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  alert(limits.tooLong);
}

function changed({ target }) {
  if (target.type === "file") {
    target.setCustomValidity(target.files[0]?.size > target.dataset.most ? target.dataset.tooBig : "");
    target.reportValidity();
  }
  target.form?.querySelector("[data-on-change]")?.click();
}

// A slip's QR carries its code after the #. It must not stay in a shared computer's address bar.
function takeCode() {
  const field = document.querySelector("[data-from-link]");
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1).replace(/(\w{4})(?=\w)/g, "$1-");
  field.blur();
  history.replaceState(null, "", location.pathname + location.search);
}

for (const select of all("[data-own-zone]")) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const city = `/${own.split("/").at(-1)}`; // browsers still use some old names
  const zones = [...select.options].map((option) => option.value);
  select.value = zones.find((zone) => zone === own) ?? zones.find((zone) => zone.endsWith(city)) ?? select.value;
}
takeCode();
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("hashchange", takeCode);
document.addEventListener("submit", weigh);
document.addEventListener("submit", swap);
document.addEventListener("change", changed);
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
if (document.querySelector("[data-live]")) stayLive();
