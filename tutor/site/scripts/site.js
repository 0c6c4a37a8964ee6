// The static site in a tab. It follows links and forms without leaving the document, so that Python starts once.

import { Device } from "./device.js";
import { Status } from "./device_status.js";
import { takeNewBuild } from "./offline.js";

const html = document.documentElement;
const siteOf = (page) => JSON.parse(page.getElementById("tt-site").textContent);
const site = siteOf(document);
const root = new URL(html.dataset.root, location.href);
const prefix = root.pathname.slice(0, -1);
html.dataset.root = root.pathname;
for (const link of document.head.querySelectorAll("link")) link.setAttribute("href", link.href); // the address will change

// A browser may refuse any storage, and the lessons can still be read.
const unstored = {};
function remembered(name, value) {
  try {
    if (value) localStorage.setItem(`truco-tutor:${root.pathname}:${name}`, value);
    return unstored[name] ?? localStorage.getItem(`truco-tutor:${root.pathname}:${name}`);
  } catch {
    return (unstored[name] = value ?? unstored[name]);
  }
}

const isLanguage = (code) => Object.hasOwn(site.words, code);
const askedLanguage = (url) => url.searchParams.get("lang")?.toLowerCase();
const spoken = navigator.languages.map((name) => name.split("-")[0]);
const languageOf = (url) => [askedLanguage(url), remembered("lang"), ...spoken, "en"].find(isLanguage);
const pathOf = (url) => url.pathname.slice(prefix.length).replace(/\/(index\.html)?$/, "") || "/";
const isOurs = (url) => url.origin === root.origin && `${url.pathname}/`.startsWith(root.pathname) && site.paths.includes(pathOf(url));
const nameOf = (url) => `${languageOf(url)} ${pathOf(url)}`;

// The pages that came with the site are a new learner's, so they serve only until there is any progress.
let isNew = !remembered("used");
let shown; // the page on show: its name, whether it came with the site, and how to leave it
let turn = 0;
let hasProgress = false;
let isOutdated = false;
const scrolls = new Map();
const status = new Status(root, () => site.words[html.lang]);
const device = new Device((news) => {
  status.hear(news);
  if (!news.started) return;
  remembered("used", "yes");
  isNew = false;
  hasProgress = news.used;
  if (hasProgress && shown?.drawnEarly) redraw();
});

// Never in place of a page that has been asked for.
function redraw() {
  if (!status.now.moving) visit(new URL(location.href), { history: "replace", top: scrollY });
}

function drawnIn(page, lang) {
  const template = page.querySelector(`template[lang=${lang}]`);
  return { status: 200, title: template.title, html: template.innerHTML.replaceAll(siteOf(page).mark, () => prefix), drawnEarly: true };
}

async function drawnEarly(url) {
  const response = await fetch(`${prefix}${pathOf(url).replace(/\/?$/, "/")}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // Another build's page would name scripts that this one does not run.
  if (siteOf(page).build !== site.build) throw new Error();
  return drawnIn(page, languageOf(url));
}

async function ask(url, lang, { body, part = false } = {}) {
  const request = { path: pathOf(url), lang, query: Object.fromEntries(url.searchParams), part, posted: Boolean(body), form: {} };
  for (const [name, value] of body ?? []) {
    if (typeof value === "string") (request.form[name] ??= []).push(value);
    else if (value.name) (request.files ??= {})[name] = value;
  }
  const early = isNew && !body && isOurs(url) && (await drawnEarly(url).catch(() => {}));
  return early || device.ask(request);
}

function hostOf(url, lang, signal) {
  return {
    signal,
    Socket: device.socketFor(pathOf(url), lang, (cell) => status.showFailed(document.getElementById(`cell-${cell}`))),
    reload: () => signal.aborted || redraw(),
    async fetch(address, { body } = {}) {
      const reply = await ask(new URL(address, location.href), lang, { body, part: true });
      // Whatever would follow belongs to a page that has gone.
      return signal.aborted ? new Promise(() => {}) : new Response(reply.html, { status: reply.status });
    },
  };
}

const styles = new Map();
function loadStyle(href) {
  if (!styles.has(href)) {
    const link = document.head.appendChild(Object.assign(document.createElement("link"), { rel: "stylesheet", href, media: "not all" }));
    const loaded = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    loaded.catch(() => (styles.delete(href), link.remove())); // the next page that needs it tries again
    styles.set(href, { link, loaded });
  }
  return styles.get(href).loaded;
}

// Fetches a page's styles and scripts. The function that it resolves to then shows it at once.
async function prepare(page) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: page.html });
  const take = (selector, name) => [...content.querySelectorAll(selector)].map((node) => (node.remove(), node.getAttribute(name)));
  const [sheets, sources] = [take("link[rel=stylesheet]", "href"), take("script[src]", "src")];
  const [scripts] = await Promise.all([Promise.all(sources.map((source) => import(source))), ...sheets.map(loadStyle)]);
  return (url) => {
    shown?.leaving.abort();
    device.turnTo(page);
    shown = { name: page.waiting ? undefined : nameOf(url), drawnEarly: page.drawnEarly, leaving: new AbortController() };
    for (const [href, { link }] of styles) link.media = sheets.includes(href) ? "all" : "not all";
    for (const old of document.querySelectorAll("body > :not([data-stays], #tt-deck, #tt-site)")) old.remove();
    document.body.append(content);
    [html.lang, document.title] = [languageOf(url), page.title];
    delete html.dataset.line;
    const host = hostOf(url, html.lang, shown.leaving.signal);
    for (const script of scripts) script.default?.(host);
    status.draw();
  };
}

function save({ name, type, content }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// As a browser does on a new page: to the anchor, or the top, with a screen reader at the heading or a form's outcome.
function arrive(url, top, posted) {
  const anchor = url.hash && document.getElementById(new URLSearchParams(`place=${url.hash.slice(1)}`).get("place"));
  if (top === undefined && anchor) anchor.scrollIntoView();
  else scrollTo(0, top ?? 0);
  scrolls.set(url.href, scrollY); // in place of an earlier visit's
  const firstOf = (selector) => [...document.querySelectorAll(selector)].find((node) => node.offsetParent);
  const heading = anchor || (posted && firstOf("main :is([role=alert], [role=status])")) || firstOf("main :is(h1, h2)");
  if (heading && turn > 1) Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
}

async function visit(url, { history: entry = "push", body, top, page } = {}) {
  const own = ++turn;
  url.pathname = `${prefix}${pathOf(url)}`.replace(/\/?$/, "/");
  status.hear({ moving: true, posting: Boolean(body) });
  try {
    // Only here, where no hand is on show.
    if (pathOf(url) === "/" && !body && !page && (await takeNewBuild())) isOutdated = true;
    if (own !== turn) return;
    if (isOutdated && pathOf(url) === "/") return entry === "push" ? location.assign(url) : location.reload();
    page ??= await ask(url, languageOf(url), { body });
    if (page.download) return save(page.download);
    if (own !== turn) return;
    if (page.redirect) return await visit(new URL(page.redirect, url), { history: nameOf(new URL(page.redirect, url)) === shown.name ? "replace" : "push" });
    const show = await prepare(page);
    if (own !== turn) return;
    if (isLanguage(askedLanguage(url))) remembered("lang", askedLanguage(url));
    if (entry === "push" && url.href !== location.href) history.pushState(null, "", url);
    else history.replaceState(entry === "push" ? null : history.state, "", url);
    show(url);
    arrive(url, top, Boolean(body));
  } catch (error) {
    console.warn(error);
    if (own === turn) status.hear({ missed: url.href });
  } finally {
    if (own === turn) status.hear({ moving: false });
  }
  if (own === turn && hasProgress && page?.drawnEarly && !status.now.missed) redraw(); // Python came meanwhile
}

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || link.target) return;
  const url = new URL(link.href);
  if (!isOurs(url) || link.hasAttribute("data-reloads")) return;
  event.preventDefault();
  if (url.hash && nameOf(url) === shown.name) location.hash = url.hash;
  else visit(url);
});

addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  event.preventDefault();
  if (status.now.moving && status.now.posting) return; // a second tap
  const body = new FormData(event.target);
  if (event.submitter?.name) body.append(event.submitter.name, event.submitter.value);
  visit(new URL(event.target.getAttribute("action") ?? location.pathname, location.href), { body });
});

// An entry of the same page is its own scripts' to follow, as a step or a review is.
addEventListener("popstate", () => {
  const url = new URL(location.href);
  if (nameOf(url) === shown.name) return turn++, status.hear({ moving: false });
  shown.leaving.abort();
  shown.name = undefined;
  visit(url, { history: "replace", top: scrolls.get(url.href) });
});

// Safari keeps a page for Back, and freezes its worker even in a transaction, which then holds up every commit.
addEventListener("pagehide", () => device.stop());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// The browser would put the scroll back before Python had drawn the page.
addEventListener("scroll", () => shown?.name && scrolls.set(location.href, scrollY));
document.addEventListener("visibilitychange", () => shown?.name && remembered("scroll", JSON.stringify({ [location.href]: scrollY })));
const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";

const here = new URL(location.href);
const arrival = { history: "replace", top: isReturn ? JSON.parse(remembered("scroll") ?? "{}")[here.href] : undefined };
const first = drawnIn(document, languageOf(here));
const startPython = () => device.start(site.python, root.href);
if (isNew && !site.bare) {
  await visit(here, { ...arrival, page: first });
  startPython(); // only now, so that it does not hold up what there is to read
} else {
  startPython();
  const frame = first.html.slice(0, first.html.indexOf("</header>"));
  const waiting = { waiting: true, title: first.title, html: `${frame}</header><main><div class="tt-cell" data-loading></div></main>` };
  (await prepare(waiting))(here);
  visit(here, arrival);
}
