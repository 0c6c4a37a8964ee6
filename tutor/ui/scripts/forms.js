// Comforts for the classroom's plain pages. Every form also works without them.

import { PART, all, isCovered, parse, redraw } from "./live.js";

export const DRAFT_KEY = "draft:"; // begins the name under which a page keeps its draft for the tab
const limits = () => document.querySelector("[data-most-bytes]").dataset;
const typedIn = new WeakSet();
let unsaved = false; // a draft that only this page holds

// A draft redraws in place, so that picking a card keeps the scroll and adds no history.
function swap(event) {
  const form = event.target;
  if (!form.hasAttribute("data-swap")) return;
  event.preventDefault();
  if (form.hasAttribute("data-busy")) return;
  const body = new FormData(form);
  body.append("do", event.submitter.value);
  send(form, form.enctype === "multipart/form-data" ? body : new URLSearchParams(body)); // Tornado takes 100 parts
}

export async function send(form, body) {
  form.setAttribute("data-busy", "");
  const focused = document.activeElement;
  const response = await fetch(location.pathname, { method: "POST", body, headers: PART }).catch(() => undefined);
  unsaved = !response?.redirected && !form.hasAttribute("data-nothing-to-lose");
  if (response?.redirected) {
    document.dispatchEvent(new Event("tt-accepted"));
    return location.assign(response.url);
  }
  const main = response && (await parse(response)).querySelector("main");
  form.removeAttribute("data-busy");
  if (isCovered()) return;
  if (!main?.querySelector("[data-swap]") && (!response || response.status >= 500)) {
    return alert(limits().offline); // the draft stays
  }
  if (response.status === 413) return alert(limits().tooLong);
  const [page, stage] = [document.querySelector("main"), form.dataset.swap];
  for (const old of all("[role=alert]", page)) old.remove(); // so that the same one is read out again
  redraw(page, main, focused);
  for (const each of all("form", page)) each.reset(); // to the values that the server drew
  const arrival = page.querySelector("[role=alert], [data-arrive]");
  if (arrival) arrival.scrollIntoView({ block: "start" });
  else if (page.querySelector("[data-swap]")?.dataset.swap !== stage) scrollTo(0, 0);
  if (arrival?.hasAttribute("tabindex")) arrival.focus({ preventScroll: true });
  if (page.querySelector("[data-swap]")) document.dispatchEvent(new Event("tt-swapped"));
}

// Refused here, a form keeps what was typed. One that takes a file has a limit of its own.
function weigh(event) {
  if (event.target.enctype === "multipart/form-data" || !document.querySelector("[data-most-bytes]")) return;
  const body = new FormData(event.target);
  const { mostBytes, tooLong } = event.target.closest("[data-most-bytes]")?.dataset ?? limits();
  if (String(new URLSearchParams(body)).length <= mostBytes) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  alert(tooLong);
}

// A form that has been typed in leaves the page only once the server is known to be there to take it.
async function sendSafely(event) {
  const { target: form, submitter } = event;
  // Signing in again, in another tab, may have brought a new token.
  const token = document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
  if (token && form.elements._xsrf) form.elements._xsrf.value = token;
  if (!typedIn.has(form) || form.matches("[data-swap]") || !document.querySelector("[data-who]")) return;
  event.preventDefault();
  if (form.hasAttribute("data-busy")) return;
  form.setAttribute("data-busy", "");
  const answer = await fetch(`${document.documentElement.dataset.root}signed-in`).catch(() => undefined);
  const rest = () => form.removeAttribute("data-busy");
  if (!answer?.ok) return rest(), alert(limits().offline);
  if (isCovered()) return rest();
  form.addEventListener("input", rest, { once: true }); // until then, it is on its way
  typedIn.delete(form);
  if (submitter) submitter.click(); // Safari 15 has no requestSubmit
  else form.submit();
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
if (location.search === "?done=out") {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(DRAFT_KEY)) sessionStorage.removeItem(key);
}
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("hashchange", takeCode);
document.addEventListener("submit", weigh);
document.addEventListener("submit", sendSafely);
document.addEventListener("submit", swap);
document.addEventListener("input", ({ target }) => target.form?.method === "post" && typedIn.add(target.form));
document.addEventListener("change", changed);
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
