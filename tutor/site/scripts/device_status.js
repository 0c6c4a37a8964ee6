// Says how the site is getting on: what it is downloading, whether it works offline, and whether progress is kept.

import { goOffline, takeNewBuild } from "./offline.js";

const PATIENCE_MS = 600; // a shorter wait needs no comment
const make = (tag, properties, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};

export class Status {
  // `words()` gives those of the page's language: see site/build/words.py.
  constructor(root, words) {
    Object.assign(this, { root, words, now: {} });
    this.bar = make("progress", { className: "tt-loading", hidden: true });
    this.banner = make("p", { className: "tt-banner", role: "alert", hidden: true });
    const both = make("aside", {}, this.bar, this.banner);
    both.dataset.stays = "";
    document.body.append(both);
    addEventListener("appinstalled", () => this.keep(true));
  }

  hear(news) {
    Object.assign(this.now, news);
    if (news.started) this.keep(false);
    // Firefox asks its user, so not before there is something to keep.
    if (news.saved && this.now.started && !this.asked) this.asked = this.keep(true);
    if (news.complete) goOffline(this.root.href, (offline) => this.hear({ offline }));
    if ("moving" in news) {
      clearTimeout(this.slow);
      Object.assign(this.now, { slow: false }, news.moving && { missed: undefined, awaited: false });
      if (news.moving) this.slow = setTimeout(() => this.hear({ slow: true }), PATIENCE_MS);
    }
    this.draw();
  }

  async keep(asking) {
    const kept = await navigator.storage?.[asking ? "persist" : "persisted"]?.().catch(() => false);
    if (asking || kept || this.now.used) this.hear({ kept: Boolean(kept) });
  }

  get onProgressPage() {
    return location.pathname === `${this.root.pathname}progress/`;
  }

  // What is being waited for, with the bytes that have really come.
  waiting() {
    const [words, { progress, started, unreachable }] = [this.words(), this.now];
    if (unreachable) return words.unreachable;
    if (!progress || progress.stage === "starting" || (started && progress.stage !== "later")) return words.starting;
    const megabytes = (bytes) => (bytes / 1e6).toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
    return words[progress.stage].replace("{done}", megabytes(progress.loaded)).replace("{total}", megabytes(progress.total));
  }

  // The banner's text, and the label and address of its link.
  alarm() {
    const [words, { stopped, missed, full, slow, posting, started, awaited, complete }] = [this.words(), this.now];
    if (stopped) return [words[stopped], words.reload, location.href];
    if (missed) return [words.missed, words.reload, missed];
    if (full) return [words.full, words.save, `${this.root.pathname}progress/`];
    if (slow && posting && started && !awaited && this.onProgressPage) return [words.working];
    const shownInPlace = document.querySelector("main > .tt-cell:only-child[data-loading]:empty");
    return !shownInPlace && ((slow && !started) || (awaited && !complete)) ? [this.waiting()] : [];
  }

  draw() {
    const [words, { progress, started, complete, stopped, slow }] = [this.words(), this.now];
    if (!words) return;
    const measured = !complete && progress && progress.stage !== "starting";
    Object.assign(this.bar, { hidden: Boolean(stopped || (complete && !slow) || (started && !measured && !slow)), ariaLabel: words.starting });
    if (measured) this.bar.value = progress.loaded / progress.total;
    else this.bar.removeAttribute("value");
    for (const cell of document.querySelectorAll(".tt-cell[data-loading]")) {
      cell.dataset.loading = stopped ? "" : complete ? words.starting : this.waiting();
    }
    this.drawBanner(...this.alarm());
    for (const place of document.querySelectorAll("[data-device]")) this.drawNotes(place);
  }

  drawBanner(text, label, href) {
    const { banner, now } = this;
    banner.hidden = !text;
    banner.parentNode.className = now.stopped ? "tt-stopped" : "";
    banner.role = label ? "alert" : "progressbar"; // a count of bytes is not read out at every change
    banner.ariaLabel = label ? null : text;
    if (!text || banner.firstChild?.data === `${text} `) return;
    const link = label && make("a", { href, textContent: label, onclick: now.stopped && (() => (takeNewBuild().finally(() => location.reload()), false)) });
    if (now.stopped || now.missed) link.dataset.reloads = "";
    banner.replaceChildren(`${text} `, link ?? "");
  }

  drawNotes(place) {
    const [words, { offline, kept }] = [this.words(), this.now];
    const { onProgressPage } = this;
    const save = onProgressPage ? "" : make("a", { href: `${this.root.pathname}progress/`, textContent: words.save });
    const notes = make("div", { className: "tt-device-notes" });
    if (words[`offline_${offline}`]) notes.append(make("p", {}, words[`offline_${offline}`]));
    if (kept === false) notes.append(make("p", { className: "tt-not-kept" }, `${words.not_kept} `, save));
    if (kept && onProgressPage) notes.append(make("p", {}, words.kept));
    if (!notes.isEqualNode(place.firstChild)) place.replaceChildren(notes);
  }

  showFailed(cell) {
    cell.removeAttribute("data-loading");
    cell.replaceChildren(make("p", { className: "tt-notice", textContent: this.words().cell_failed }));
  }
}
