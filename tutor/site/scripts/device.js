// The page's end of worker.js: asking for pages, and the socket of a notebook's widgets.

const RETRY_MS = 4000;

export class Device {
  // `onNews(news)` hears how the worker is getting on.
  constructor(onNews) {
    Object.assign(this, { onNews, asked: new Map(), count: 0, early: [] });
  }

  start(manifest, root) {
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onerror = (event) => {
      if (event instanceof ErrorEvent) return this.onNews({ stopped: "fault" });
      this.onNews({ unreachable: true }); // its scripts did not come
      setTimeout(() => this.start(manifest, root), RETRY_MS);
    };
    this.worker.onmessage = ({ data }) => {
      this.early = undefined;
      if (data.news) this.onNews(data.news);
      else if (data.notebook) this.socket?.hear(data);
      else this.asked.get(data.id)(data.reply), this.asked.delete(data.id);
    };
    for (const message of [{ type: "start", manifest, root }, ...this.early]) this.worker.postMessage(message);
  }

  // A step under way is stored whole or not at all, as when the tab is killed.
  stop() {
    this.worker?.terminate();
  }

  post(message) {
    this.worker?.postMessage(message);
    this.early?.push(message); // kept until a worker has been heard from
  }

  ask(request) {
    const id = ++this.count;
    this.post({ type: "page", id, request });
    return new Promise((resolve) => this.asked.set(id, resolve));
  }

  // Another page is on show.
  turnTo({ counting }) {
    this.socket = undefined;
    this.post({ type: "turn", toCount: counting });
  }

  // A class that notebook_page.js uses as it would a KernelSocket. `onFailed(cell)` hears of a cell's error.
  socketFor(path, lang, onFailed) {
    const [device, id] = [this, ++this.count];
    return class {
      unheard = []; // the worker drops nothing, so nothing is sent twice

      constructor(page) {
        this.page = page;
      }

      start() {
        device.socket = this;
        device.post({ type: "open", id, path, lang });
      }

      send(index, content) {
        device.post({ type: "press", id, index, content });
      }

      hear({ notebook, panels, failed, done, held }) {
        if (notebook !== id) return;
        for (const panel of panels) {
          if (panel.fresh) this.page.onPanel(panel.index, panel);
          else this.page.onFrame(panel.index, panel.frame);
        }
        failed.forEach(onFailed);
        if (done && !this.done) this.page.onCellsRun();
        else if (panels.some((panel) => panel.fresh)) document.dispatchEvent(new Event("tt-frames"));
        if (done || held) this.page.onMended();
        this.done ||= done;
      }
    };
  }
}
