// On the glossary, a search box. Elsewhere, a tapped term opens its entry over the page.

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
const EXPLAINED = ".tt-feedback p, .tt-coach, .tt-news li"; // never a question, which it could answer
const BUTTONS = "button, a, summary";

function search(field) {
  field.addEventListener("input", () => {
    const wanted = plain(field.value);
    const entries = [...document.querySelectorAll(".tt-entry")];
    const named = entries.filter((entry) => plain(`${entry.firstChild.textContent} ${entry.dataset.forms}`).includes(wanted));
    const found = named.length ? named : entries.filter((entry) => plain(entry.textContent).includes(wanted));
    for (const entry of entries) entry.hidden = !found.includes(entry);
    document.getElementById("none").hidden = found.length > 0;
  });
}

let sheet, ask, loading;
let loaded; // the language of the entries, once they have come
function glossary() {
  loading ??= ask(`${document.documentElement.dataset.root}glossary`, { headers: { "X-Truco-Part": "1" } })
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .then((html) => [...new DOMParser().parseFromString(html, "text/html").querySelectorAll(".tt-entry")])
    .then((entries) => ((loaded = document.documentElement.lang), entries))
    .catch(() => (loading = undefined) ?? []);
  return loading;
}

async function open(id) {
  const entry = (await glossary()).find((each) => each.id === id)?.cloneNode(true);
  if (!entry) return false;
  entry.removeAttribute("id");
  if (entry.querySelector("a").getAttribute("href") === location.pathname.replace(/\/$/, "")) entry.querySelector("a").remove();
  sheet.firstChild.replaceChildren(entry);
  if (!sheet.open) sheet.showModal();
  return true;
}

// A widget's text is patched in place, so its terms are underlined without being wrapped in links.
let marks = [];
async function markWidgets() {
  const places = document.querySelectorAll(EXPLAINED);
  if (!places.length) return;
  const ids = new Map((await glossary()).flatMap((e) => e.dataset.forms.split(", ").filter(Boolean).map((f) => [f, e.id])));
  if (!ids.size) return;
  const longestFirst = [...ids.keys()].sort((a, b) => b.length - a.length).join("|");
  const pattern = new RegExp(`(?:^|[^\\p{L}-])(${longestFirst})(?![\\p{L}-])`, "giud");
  marks = [];
  for (const place of places) {
    const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    const seen = new Set();
    for (let text; (text = walker.nextNode()); ) {
      for (const found of text.parentElement.closest(BUTTONS) ? [] : text.data.matchAll(pattern)) {
        const id = ids.get(found[1].toLowerCase());
        if (seen.has(id)) continue;
        seen.add(id);
        const range = new Range();
        range.setStart(text, found.indices[1][0]);
        range.setEnd(text, found.indices[1][1]);
        marks.push({ id, range });
      }
    }
  }
  CSS.highlights.set("tt-term", new Highlight(...marks.map((mark) => mark.range)));
}

function markedAt({ clientX: x, clientY: y, target }) {
  const under = (box) => x >= box.left && x <= box.right && y >= box.top - 4 && y <= box.bottom + 4;
  return target.closest(EXPLAINED) && !target.closest(BUTTONS) && marks.find(({ range }) => [...range.getClientRects()].some(under));
}

function openInPlace(signal) {
  document.addEventListener("click", async (event) => {
    const link = event.target.closest(".tt-term");
    if (event.target === sheet || event.target.closest("#glossary .tt-close")) sheet.close();
    else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      if (!(await open(link.hash.slice(1)))) location.href = link.href;
    } else if (markedAt(event)) open(markedAt(event).id);
  }, { signal });
  if (!CSS.highlights) return;
  let timer;
  const soon = () => (clearTimeout(timer), (timer = setTimeout(markWidgets, 80)));
  new MutationObserver(soon).observe(document.querySelector("main"), { subtree: true, childList: true, characterData: true });
  soon();
}

// The static site starts it for each page, with its own `fetch`, and a `signal` of leaving.
export default function start({ fetch, signal }) {
  // What the last page was still loading will never come.
  if (loaded !== document.documentElement.lang) loading = loaded = undefined;
  [sheet, ask] = [document.getElementById("glossary"), fetch];
  if (sheet) openInPlace(signal);
  else search(document.getElementById("find"));
}

if (!document.getElementById("tt-site")) start({ fetch });
