// Has Voilà's front end draw ipywidgets, and brings them back after any break in the connection.
// Each break gets a new widget manager, which reads the kernel afresh; the reader's settings are then put back.

const ROOT = document.documentElement.dataset.root;
const BOOT_MS = 45000; // after a break, for a front end that had not finished loading
const RESTORING_MS = 15000;
const RETRY_MS = 2000;
const MOST_DEATHS = 2;
const MOST_RESTORED = 30000; // characters of a value; a longer message would close the socket
const NOT_RESTORED = /^(_|playing$)/;
// The kernel draws formulas, and finds the pictures and notebooks that an HTML widget names.
const FORMULA = /[$\\]/;
const NEEDS_KERNEL = { HTMLModel: /\s(src|href)=(?!.?data:)/, HTMLMathModel: /[$\\]|\s(src|href)=/ };
const SIGNATURE = ["_model_name", "description", "_options_labels", "min", "max"];

const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// A widget's id dies with its kernel. Its place on the page and its look do not.
const nameOf = (model, path) => JSON.stringify([path, ...SIGNATURE.map((key) => model.get(key))]);
const isOurs = (model) => model.get("_anywidget_id")?.startsWith("tutor.");

// Voilà has Font Awesome only in one script with all of JupyterLab's styles, which would undo the page's.
function loadIcons() {
  const isIcons = (style) => style.textContent.includes("Font Awesome Free");
  const watcher = new MutationObserver((changes) => {
    const styles = changes.flatMap((change) => [...change.addedNodes]).filter((node) => node.nodeName === "STYLE");
    if (!styles.some(isIcons)) return;
    watcher.disconnect();
    for (const style of styles) if (!isIcons(style)) style.remove();
  });
  watcher.observe(document.head, { childList: true });
  add("script", { src: `${ROOT}voila/static/voila-style.js` });
}

async function bootVoila(config) {
  add("link", { rel: "stylesheet", href: new URL("stock_widgets.css", import.meta.url) });
  add("script", { id: "jupyter-config-data", type: "application/json", textContent: JSON.stringify(config) });
  // It starts when the page has loaded, which may be long past. And it would stop the kernel before
  // any unloading, though a download is announced as one too.
  const listen = window.addEventListener;
  window.addEventListener = (name, ...rest) => (name === "load" ? setTimeout(rest[0]) : name === "beforeunload" || listen(name, ...rest));
  add("script", { src: `${ROOT}voila/static/voila.js` });
  while (!window.jupyterapp?.widgetManager) await sleep(50);
  window.addEventListener = listen;
  loadIcons();
  return window.jupyterapp.widgetManager;
}

export class StockWidgets {
  constructor(outputs) {
    Object.assign(this, { outputs, socket: outputs.socket, deaths: 0 });
    this.hosts = new Map(); // by element: the id and path of its widget, and its view
    this.touched = new Map(); // by model: its path, and which of its keys the reader has set
    this.saved = new Map(); // by name: what to put back
    this.orphans = []; // presses on our widgets that a lost kernel never answered
    this.asked = new Map(); // by text: who waits for the kernel to draw it
    // As much of MathJax as Voilà sets up, and ipywidgets hands its labels to.
    const Queue = (job) => job[0] === "Typeset" && this.typeset(job[2]);
    window.MathJax = { Hub: { Queue, Config() {}, Configured() {}, Register: { StartupHook() {} } } };
    bootVoila({ ...outputs.voila, kernelId: this.socket.kernel }).then((manager) => {
      this.first = manager;
      if (!this.broken) return this.adopt(manager);
      manager.kernel.dispose();
      if (this.socket.socket?.readyState === WebSocket.OPEN) this.connect();
    });
  }

  disconnect() {
    this.broken = true;
    this.manager?.kernel.dispose();
    this.manager = this.ready = undefined;
    document.documentElement.removeAttribute("data-working");
  }

  connect() {
    if (!this.broken || this.manager) return;
    if (!this.first) return void setTimeout(() => this.first || this.socket.unheard.length || location.reload(), BOOT_MS);
    const { constructor: Manager, kernel: old, rendermime, _registry } = this.first;
    const kernel = new old.constructor({ model: { id: this.socket.kernel, name: old.name }, serverSettings: old.serverSettings });
    this.adopt(Object.assign(new Manager(kernel, rendermime), { _registry }));
  }

  forgetKernel() {
    const { unheard } = this.socket;
    this.orphans.push(...unheard.filter(({ content }) => content.activity));
    this.socket.unheard = unheard.filter(({ index }) => typeof index === "number");
    // If kernels keep dying just as the settings are put back, those may be what kills them.
    this.deaths = this.restoring ? this.deaths + 1 : 0;
    if (this.deaths > MOST_DEATHS) (this.saved.clear(), this.touched.clear());
  }

  async adopt(manager) {
    this.manager = manager;
    const create = manager.create_view.bind(manager);
    manager.create_view = (model, options) => this.createView(create, model, options);
    manager.kernel.statusChanged.connect((_, status) => document.documentElement.toggleAttribute("data-working", status === "busy"));
    manager.kernel.connectionStatusChanged.connect(async (_, status) => {
      if (status === "connected") return;
      await sleep(RETRY_MS); // the page's own socket has usually noticed by then
      if (this.manager === manager) this.socket.mend();
    });
    if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
    if (this.manager !== manager) return;
    this.save();
    this.ready = manager;
    for (const [el, host] of [...this.hosts]) if (!el.parentNode?.closest(".tt-widget")) this.mount(el, host);
  }

  save() {
    for (const [model, { path, keys, clicked }] of this.touched) {
      const state = model.serialize(Object.fromEntries([...keys].map((key) => [key, model.get(key)])));
      if (JSON.stringify(state).length < MOST_RESTORED) this.saved.set(nameOf(model, path), { state, clicked });
    }
    this.touched.clear();
    clearTimeout(this.restoring);
    if (this.saved.size) this.restoring = setTimeout(() => ((this.restoring = undefined), this.saved.clear()), RESTORING_MS);
  }

  async restore(model, path) {
    const saved = this.saved.size && this.saved.get(nameOf(model, path));
    if (!saved) return;
    this.saved.delete(nameOf(model, path));
    this.touched.set(model, { path, keys: new Set(Object.keys(saved.state)) });
    model.set(await model.constructor._deserialize_state(saved.state, model.widget_manager));
    model.save_changes();
    if (saved.clicked) model.send({ event: "click" });
  }

  // Our widgets' presses go by the page's own socket, which repeats them until they are answered.
  intercept(model, path) {
    if (model.intercepted || !model.comm) return;
    model.intercepted = true;
    const post = model.comm.send.bind(model.comm);
    model.comm.send = (data, ...rest) => {
      if (isOurs(model) && data.content) {
        return this.socket.send(model.model_id, { ...data.content, activity: model.get("frame").activity });
      }
      const touched = this.touched.get(model) ?? { path, keys: new Set() };
      this.touched.set(model, touched);
      const keys = data.buffer_paths?.length ? [] : Object.keys(data.state ?? {});
      for (const key of keys) if (!NOT_RESTORED.test(key)) touched.keys.add(key);
      if (model.widget_manager === this.manager) return post(data, ...rest);
      touched.clicked ||= data.content?.event === "click";
      if (!this.socket.socket) this.socket.mend(); // its kernel was taken back, and its reader has returned
    };
    if (isOurs(model)) {
      const own = this.orphans.filter(({ content }) => content.activity === model.get("frame").activity);
      this.orphans = this.orphans.filter((press) => !own.includes(press));
      for (const { content } of own) this.socket.send(model.model_id, content);
    }
    this.restore(model, path);
    model.on("change", () => this.restore(model, path)); // its options may follow from another's value
  }

  async createView(create, model, { parent, path, ...options } = {}) {
    path ??= `${parent?.options.path}.${parent?.model.get("children")?.indexOf(model)}`;
    const view = await create(model, { ...options, parent, path });
    if (model.get("_view_name") && view.luminoWidget) this.intercept(model, path);
    if (model.name === "OutputModel") {
      view.displayed.then(() => {
        const el = view.el.appendChild(Object.assign(document.createElement("div"), { className: "tt-area" }));
        el.setAttribute("aria-live", "polite");
        view.once("remove", this.outputs.show(model.model_id, el, path));
      });
    } else if (model.name.endsWith("SliderModel")) {
      const name = () => view.el.querySelectorAll("[role=slider]").forEach((handle) => handle.setAttribute("aria-label", model.get("description")));
      name();
      view.listenTo(model, "change", name);
    } else if (model.name in NEEDS_KERNEL) {
      const ask = () => {
        const value = model.get("value");
        const apply = (drawn) => model.get("value") === value && (view.content.innerHTML = drawn);
        if (NEEDS_KERNEL[model.name].test(value)) this.ask(`widget ${value}`, { widget: model.model_id }, apply);
      };
      ask();
      view.listenTo(model, "change", ask);
    }
    return view;
  }

  // What the element shows stays until the new view is ready, so that the page does not jump.
  draw(el, id, path) {
    el.classList.add("tt-widget");
    const host = { view: this.hosts.get(el)?.view, id, path };
    this.hosts.set(el, host);
    if (this.ready) this.mount(el, host);
  }

  async mount(el, host) {
    const manager = this.ready;
    const model = await manager.get_model(host.id).catch(() => undefined); // it may have been closed
    const view = model && (await manager.create_view(model, { path: host.path }));
    if (this.hosts.get(el) !== host || this.ready !== manager || !el.isConnected) return view?.remove();
    el.style.minHeight = `${host.view ? el.offsetHeight : 0}px`;
    setTimeout(() => (el.style.minHeight = ""), el.parentNode.closest(".tt-widget") ? 100 : RETRY_MS);
    host.view?.remove();
    host.view = view;
    el.removeAttribute("data-loading");
    view?.luminoWidget.constructor.attach(view.luminoWidget, el);
  }

  erase(el) {
    const view = this.hosts.get(el)?.view;
    this.hosts.delete(el);
    if (!view) return;
    if (!el.isConnected) document.body.append(el); // Lumino detaches only what is on the page
    view.remove();
    el.remove();
  }

  typeset(el) {
    const label = el.textContent;
    if (!FORMULA.test(label) || label.length > MOST_RESTORED || el.matches(".widget-htmlmath-content")) return;
    this.ask(`label ${label}`, { label }, (drawn) => el.textContent === label && (el.innerHTML = drawn));
  }

  ask(key, question, apply) {
    this.asked.set(key, [...(this.asked.get(key) ?? []), apply]);
    this.socket.post("outputs", question);
  }

  hear({ asked, drawn }) {
    this.asked.get(asked)?.forEach((apply) => apply(drawn));
    this.asked.delete(asked);
  }
}
