// The composer's draft outlasts a reload, Back and a change of language, for as long as its tab is open.
// A question's preview follows what is typed.

import { DRAFT_KEY, send } from "./forms.js";
import { PART, parse } from "./live.js";
import { patch } from "./patch.js";

const PAUSE_MS = 300;
const key = DRAFT_KEY + location.pathname;
const form = () => document.querySelector("[data-swap]");
const fields = () => new URLSearchParams(new FormData(form()));
let pause, leaving;
let turn = 0; // a preview is shown only if nothing has happened since it was asked for

function keep() {
  const draft = fields();
  draft.delete("_xsrf");
  sessionStorage.setItem(key, JSON.stringify([...draft]));
}

async function preview() {
  const [body, mine] = [fields(), ++turn];
  body.set("do", "show");
  const response = await fetch(location.pathname, { method: "POST", body, headers: PART }).catch(() => undefined);
  const next = response?.ok && (await parse(response)).getElementById("preview");
  const old = document.getElementById("preview");
  if (next && old && mine === turn) patch(old, next);
}

// A question has its own place in the history, so that Back leads to the quiz.
function followStage() {
  const inside = Boolean(document.querySelector("[data-back]"));
  if (inside && !history.state?.inside) history.pushState({ inside }, "");
  if (!inside && history.state?.inside) history.back();
}

function drawn() {
  turn++;
  keep();
  followStage();
  if (!document.querySelector("[role=alert]")) document.querySelector("[data-focus]:is(input, textarea)")?.focus();
}

function typed() {
  if (!form()) return; // a sign-in has taken its place
  keep();
  clearTimeout(pause);
  if (document.getElementById("preview")) pause = setTimeout(preview, PAUSE_MS);
}

async function restore() {
  const saved = sessionStorage.getItem(key);
  if (!saved) return;
  const body = new URLSearchParams(JSON.parse(saved));
  body.set("_xsrf", fields().get("_xsrf"));
  body.set("do", "restore");
  form().inert = true;
  await send(form(), body);
  if (form()) form().inert = false;
  else sessionStorage.removeItem(key); // the server cannot read it
}

history.scrollRestoration = "manual"; // or coming out of a question would jump to where it was begun
document.addEventListener("tt-swapped", drawn);
document.addEventListener("tt-accepted", () => sessionStorage.removeItem(key));
addEventListener("popstate", () => (history.state?.inside ? followStage() : document.querySelector("[data-back]")?.click()));
// A link loses nothing, so only closing the tab or reloading it asks first.
document.addEventListener("click", ({ target }) => (leaving = target.closest("a")));
addEventListener("beforeunload", (event) => leaving && event.stopImmediatePropagation(), { capture: true });
restore().then(() => document.addEventListener("input", typed));
