// Shows a lesson one step at a time, and keeps the place in the address and on the server.
// notebook_page.js draws a step's widgets on "tt-step", and sends "tt-frames" when any has changed.

const RETRY_MS = 3000;
const PART = { "X-Truco-Part": "main" };
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const named = (url) => new URL(url).searchParams.get("step");

// The static site starts it for each lesson, with its own `fetch`, and a `signal` of leaving.
export default function start({ fetch, signal }) {
  const lesson = document.querySelector(".tt-stepped");
  const steps = all(".tt-step", lesson);
  const bar = lesson.querySelector(".tt-step-bar");
  const contents = bar.querySelector("details");
  const entries = all("ol a", contents);
  const results = lesson.querySelector(".tt-results");
  const isWhole = () => "whole" in lesson.dataset;
  let at = steps.findIndex((step) => step.dataset.step === named(lesson.querySelector(".tt-by-steps").href));
  const listen = (target, name, hear) => target.addEventListener(name, hear, { signal });
  let sought; // an anchor that may name a widget which is yet to come

  function address(step, hash = "") {
    const query = new URLSearchParams(location.search);
    query.set("step", step);
    return `?${query}${hash}`;
  }
  const here = () => (isWhole() ? "all" : steps[at].dataset.step);

  function show(name) {
    const index = steps.findIndex((step) => step.dataset.step === name);
    if (index >= 0) at = index;
    lesson.toggleAttribute("data-whole", name === "all");
    steps.forEach((step, n) => (step.hidden = n !== at && !isWhole()));
    entries.forEach((link, n) => (n === at ? link.setAttribute("aria-current", "step") : link.removeAttribute("aria-current")));
    for (const [rel, to] of [["prev", at - 1], ["next", at + 1]]) {
      Object.assign(bar.querySelector(`[rel=${rel}]`), { hidden: !steps[to], href: entries[to]?.href ?? "" });
    }
    for (const link of all("[data-last]", bar)) link.hidden = at < steps.length - 1;
    lesson.querySelector(".tt-by-steps").href = entries[at].href;
    for (const link of all("a[hreflang]")) link.search = `lang=${link.hreflang}&step=${here()}`;
    bar.querySelector("progress").value = at + 1;
    const where = bar.querySelector("[role=status]");
    if (where.textContent !== steps[at].dataset.where) where.textContent = steps[at].dataset.where;
    contents.open = false;
    document.dispatchEvent(new Event("tt-step"));
    refreshResults();
  }

  function focusOn(node = steps[at].querySelector("h1, h2") ?? steps[at]) {
    if (node.tabIndex < 0) node.tabIndex = -1;
    node.focus({ preventScroll: true });
  }

  // The site's header gives way to a step that needs the room.
  function scrollToStep() {
    scrollTo(0, 0);
    const { top, bottom } = steps[at].getBoundingClientRect();
    const pinned = document.querySelector(".tt-sitting, .tt-stopped")?.offsetHeight ?? 0;
    if (bottom > innerHeight - bar.offsetHeight) scrollTo(0, top - pinned - 8);
  }

  // One request at a time, so that the last step is the last to be stored.
  const path = location.pathname; // on the static site, the address is soon another page's
  let stored;
  let storing = false;
  async function store(leaving = false) {
    if (isWhole() || stored === here() || (storing && !leaving)) return;
    const step = here();
    const body = new URLSearchParams({ step, _xsrf: document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" });
    storing = true;
    const response = await fetch(path, { method: "POST", body, headers: PART, keepalive: true }).catch(() => {});
    storing = false;
    if (!response || response.status >= 500) return setTimeout(store, RETRY_MS);
    stored = step;
    store();
  }

  function go(name) {
    sought = undefined;
    if (name !== here()) {
      history.replaceState(history.state, "", address(here()));
      history.pushState(null, "", address(name));
    }
    show(name);
    if (isWhole() && at) steps[at].scrollIntoView();
    else scrollToStep();
    focusOn();
    store();
  }

  // An anchor names a heading, or the activity of a widget. Returns whether it was found.
  function seek() {
    const target = document.getElementById(sought) ?? all("[data-activity]", lesson).find((el) => el.dataset.activity === sought);
    const step = target?.closest(".tt-step");
    if (!step) return false;
    sought = undefined;
    if (!step.hidden) return true;
    history.replaceState(history.state, "", address(step.dataset.step, location.hash));
    show(step.dataset.step);
    scrollToStep();
    if (target.getBoundingClientRect().top > innerHeight / 2) target.scrollIntoView({ block: "nearest" });
    focusOn();
    return true;
  }

  function followAnchor() {
    sought = new URLSearchParams(`place=${location.hash.slice(1)}`).get("place");
    return Boolean(sought) && seek();
  }

  // The server lists what is stored. Only the page knows which steps hold work that is unfinished:
  // that is a `data-task` with no value, since one with a value only invites a further press.
  let asked = 0;
  let retry, inView;
  async function refreshResults() {
    clearTimeout(retry);
    const turn = ++asked;
    if (steps.at(-1).hidden) return results.replaceChildren();
    if (isWhole() && !inView) return;
    const widgets = all("[data-activity]", lesson);
    const query = new URLSearchParams({ lang: document.documentElement.lang, of: widgets.map((el) => el.dataset.activity).join("\n") });
    const html = await fetch(`${results.dataset.source}?${query}`, { headers: PART })
      .then((response) => (response.ok && !response.redirected ? response.text() : undefined))
      .catch(() => {});
    if (turn !== asked) return;
    if (html === undefined) {
      retry = setTimeout(refreshResults, RETRY_MS);
      return results.replaceChildren(Object.assign(document.createElement("p"), { className: "tt-notice", textContent: results.dataset.failed }));
    }
    const fresh = document.createRange().createContextualFragment(html);
    for (const list of all("[data-undone]", fresh)) {
      const isOpen = (el) => el.closest("[data-activity]")?.dataset.activity.startsWith(list.dataset.undone) ?? true;
      const open = entries.filter((_, n) => n < steps.length - 1 && all("[data-open], .tt-output [data-task='']", steps[n]).some(isOpen));
      list.append(...open.map((link) => link.parentNode.cloneNode(true)));
      for (const link of all("a", list)) link.removeAttribute("aria-current");
      list.parentNode.hidden = !open.length;
    }
    for (const name of all("[data-step-of]", fresh)) {
      const step = widgets.find((el) => el.dataset.activity === name.dataset.stepOf)?.closest(".tt-step");
      if (step && step !== steps[0]) name.textContent = entries[steps.indexOf(step)].textContent;
    }
    if (!fresh.firstChild.isEqualNode(results.firstChild)) results.replaceChildren(fresh);
  }

  lesson.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || link.pathname !== location.pathname || link.hash || !named(link.href)) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(named(link.href));
  });
  // Whoever came to a step by a link has made it their place once they do something in it.
  lesson.addEventListener("click", ({ target }) => target.closest("[data-act]") && store());
  const opened = here();
  listen(window, "popstate", () => {
    const [before, name] = [here(), named(location.href) ?? opened];
    if (name !== before) (show(name), focusOn());
    followAnchor();
    if (here() !== before) store();
  });
  contents.addEventListener("toggle", () => contents.open && entries[at].scrollIntoView({ block: "nearest" }));
  listen(document, "click", ({ target }) => contents.contains(target) || (contents.open = false));
  contents.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    contents.open = false;
    contents.firstChild.focus();
  });
  listen(document, "tt-frames", () => (sought && seek(), refreshResults()));
  listen(document, "visibilitychange", () => (document.hidden ? storing && store(true) : refreshResults()));
  signal?.addEventListener("abort", () => (clearTimeout(retry), storing && store(true)));
  new IntersectionObserver((seen) => (inView = seen.at(-1).isIntersecting) && isWhole() && refreshResults()).observe(results);
  show(named(location.href) ?? opened); // the static site draws its pages before any address is known
  followAnchor();
}

if (!document.getElementById("tt-site")) start({ fetch });
