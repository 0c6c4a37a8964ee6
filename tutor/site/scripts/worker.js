// Runs the tutor's Python for one tab, a step at a time. No reply is sent before its step is stored.
//
// A step that cannot be stored, or that needs a file still to come, is taken back whole. What Python
// remembered of it goes too, since the notebook is then run again, as the server does in a new kernel.

import { ConflictError, DeviceStore, ErasedError } from "./device_store.js";
import { startPython } from "./python.js";

const STORE = "/tmp/truco.sqlite3";
const RETRY_MS = 4000;
const IDLE_MS = 1000;

class NotYetError extends Error {} // it needs the files that come later
class NewerError extends Error {} // a newer build has upgraded the store

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const tell = (news) => postMessage({ news });
let python, device, store;
let connected; // how Python has the store open: "writable", "read-only" or not at all
let notebook; // that of the page on show
let counting; // the home page on show, while it has hands to count
let inTrouble = false;

let last = Promise.resolve();
// Messages that arrived meanwhile get their turn first, so a tap never waits behind a whole notebook.
const pause = new MessageChannel();
const paused = [];
pause.port1.onmessage = () => paused.shift()();
const breathe = () => new Promise((resolve) => (paused.push(resolve), pause.port2.postMessage(0)));
function inTurn(job) {
  const done = last.then(job);
  last = done.catch(() => {});
  return done;
}

function stop(error) {
  const known = error instanceof NewerError ? "newer" : error instanceof ErasedError ? "erased" : undefined;
  if (!known) console.error(error);
  tell({ stopped: known ?? (error instanceof DOMException ? "storage" : "fault") });
}

function call(method, given = {}) {
  const reply = JSON.parse(device.call(method, JSON.stringify(given)));
  if (reply.cannot) throw reply.cannot === "later" ? new NotYetError() : new NewerError();
  return reply;
}

// If the device refuses to keep it, `work` is done again on a read-only store, and so says that it was not saved.
async function step(work) {
  for (let access = "writable"; ; ) {
    if (await store.catchUp()) connected = undefined;
    try {
      if (connected !== access) call("connect", { writable: access === "writable" });
      connected = access;
      const reply = work();
      const saved = await store.commit();
      if (saved) tell({ saved, full: (inTrouble = false) });
      return reply;
    } catch (error) {
      store.undo();
      connected = undefined;
      if (notebook) notebook.running = false;
      if (counting) counting.begun = false;
      if (error instanceof ConflictError) continue;
      if (!(error instanceof DOMException) || access !== "writable" || !store.head.id) throw error;
      access = "read-only";
      if (!inTrouble) tell({ full: (inTrouble = true) });
    }
  }
}

let fetching;
// Resolves once numpy, the coach and the rest are here, however long the network is away.
function laterFiles() {
  return (fetching ??= (async () => {
    for (;;) {
      try {
        await python.later();
        return tell({ complete: true, unreachable: false });
      } catch (error) {
        tell(error.status === 404 ? { stopped: "newer" } : { unreachable: true });
        await sleep(RETRY_MS);
      }
    }
  })());
}

let heardAt = 0;
async function idle() {
  for (let wait = IDLE_MS; wait > 0; wait = heardAt + IDLE_MS - performance.now()) await sleep(wait);
}

// In the learner's pauses, as each part holds up any tap.
async function readyTheCoach() {
  await Promise.race([idle(), sleep(3 * IDLE_MS)]); // someone who never pauses still gets the files
  await laterFiles();
  do await idle();
  while (!(await inTurn(() => call("warm_up"))).done);
}

async function awaitLaterFiles() {
  tell({ awaited: true });
  await laterFiles();
}

// For a page that someone is waiting for. Other steps go on meanwhile.
async function patiently(work) {
  try {
    return await inTurn(() => step(work));
  } catch (error) {
    if (!(error instanceof NotYetError)) throw error;
    await awaitLaterFiles();
    return inTurn(() => step(work));
  }
}

class Notebook {
  constructor({ id, path, lang }) {
    Object.assign(this, { id, page: { path, lang }, running: false, parked: new Map() });
  }

  // Resolves to whether any cell is left to run.
  advance(method, given) {
    return inTurn(async () => {
      if (notebook !== this) return false;
      const news = await step(() => {
        if (!this.running) call("open", this.page);
        this.running = true;
        return call(method, given);
      });
      // A panel that waits for the coach stays as it is, or its timer would ask again and again.
      postMessage({ notebook: this.id, ...news, panels: news.panels.filter(({ index }) => !this.parked.has(index)) });
      return !news.done;
    });
  }

  async fill() {
    if (this.filling) return;
    this.filling = true;
    for (let left = true; left; await breathe()) {
      left = await this.advance("run_cell").catch(async (error) => {
        if (!(error instanceof NotYetError)) throw error;
        postMessage({ notebook: this.id, panels: [], failed: [], held: true });
        await laterFiles();
        return true;
      });
    }
    this.filling = false;
  }

  async press(press) {
    const { index, content } = press;
    if (content.sync && this.parked.has(index)) return;
    this.parked.delete(index); // they have thought better of it
    try {
      if (await this.advance("press", { index, content })) await this.fill();
    } catch (error) {
      if (!(error instanceof NotYetError)) throw error;
      this.parked.set(index, press);
      await awaitLaterFiles();
      if (this.parked.get(index) === press) await this.press({ index, content: { ...content, sync: false } });
    }
  }
}

async function count() {
  const own = (counting = {});
  await laterFiles();
  const judge = () => {
    const afresh = !own.begun;
    own.begun = true;
    return call("count", { afresh });
  };
  // On a full device, the same hand would be judged and taken back for ever.
  while (counting === own && !inTrouble && !(await inTurn(() => step(judge))).done) await breathe();
}

async function inBase64(files, path) {
  const { most } = await inTurn(() => call("most_bytes", { path }));
  if (Object.values(files).reduce((sum, file) => sum + file.size, 0) > most) return { too_large: true };
  // One that has gone since it was chosen is sent as empty, for the page to refuse.
  const read = (file) => {
    try {
      return new FileReaderSync().readAsDataURL(new Blob([file])).split(",")[1] ?? "";
    } catch {
      return "";
    }
  };
  return { files: Object.fromEntries(Object.entries(files).map(([name, file]) => [name, read(file)])) };
}

let onStarted;
const started = new Promise((resolve) => (onStarted = resolve));

const handlers = {
  async start({ manifest, root }) {
    for (;;) {
      try {
        python = await startPython(manifest, root, (progress) => tell({ progress, unreachable: false }));
        break;
      } catch (error) {
        if (!("status" in error)) throw error;
        tell(error.status === 404 ? { stopped: "newer" } : { unreachable: true });
        await sleep(RETRY_MS);
      }
    }
    store = new DeviceStore(`truco-tutor:${new URL(root).pathname}`, python.pyodide.FS, STORE);
    device = python.pyodide.pyimport("tutor.site.device.app").Device(STORE, root.slice(0, -1));
    const used = await store.catchUp();
    await patiently(() => {});
    tell({ started: true, used });
    onStarted();
    await readyTheCoach();
  },
  async page({ id, request: { files, ...request } }) {
    const uploaded = files && (await inBase64(files, request.path));
    const reply = await patiently(() => call("page", { ...request, ...uploaded }));
    postMessage({ id, reply });
  },
  async turn({ toCount }) {
    counting = undefined;
    inTurn(() => (notebook = undefined)); // after the presses that are on their way
    if (toCount) await count();
  },
  async open(message) {
    const opened = new Notebook(message);
    await inTurn(() => (notebook = opened));
    await opened.fill();
  },
  async press({ id, ...press }) {
    if (notebook?.id === id) await notebook.press(press);
  },
};

onmessage = async ({ data: { type, ...message } }) => {
  heardAt = performance.now();
  try {
    if (type !== "start") await started;
    await handlers[type](message);
  } catch (error) {
    stop(error);
  }
};
