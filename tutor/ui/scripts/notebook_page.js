// Puts a notebook's widgets in their places, and shows a banner while the connection is down.

import { KernelSocket } from "./kernel_socket.js";
import widget from "./panel.js";
import { Trail } from "./trail.js";

const BANNER_AFTER_MS = 1000; // waking up is quicker than this, and needs no comment
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const cell = (index) => document.getElementById(`cell-${index}`);

// The static site starts it for each notebook, with its own `Socket`, and a `signal` of leaving.
export default async function start({ Socket, signal }) {
  const first = JSON.parse(document.getElementById("tt-state").textContent);
  // Unlike decodeURIComponent, this does not throw on a link that was cut short.
  const wanted = new URLSearchParams(`place=${location.hash.slice(1)}`).get("place");

  const banner = make("p", { className: "tt-banner", role: "alert", hidden: true });
  document.body.append(banner);

  // The little of anywidget's model that panel.js uses.
  function mount(socket, index, { cell: place, frame }) {
    const model = {
      mends: true,
      frame,
      get: () => model.frame,
      on: (_event, draw) => (model.draw = draw),
      off: () => (model.draw = undefined),
      send: (content) => socket.send(index, { ...content, trail: model.trail.wanted }),
      trail: new Trail(index, () => model.send({ return: true }), signal),
    };
    const el = (model.el = cell(place).appendChild(make("div")));
    describe(model);
    follow(model);
    if (frame.activity === wanted) {
      const reveal = () => requestAnimationFrame(() => scrollY || el.scrollIntoView()); // unless a reload kept the place
      reveal();
      addEventListener("load", reveal, { signal }); // until then, the browser may put back the waiting page's scroll
    }
    return model;
  }

  // For steps.js, which must know of the widgets that are not drawn.
  function describe({ el, frame }) {
    if (frame.activity) el.dataset.activity = frame.activity;
    el.toggleAttribute("data-open", /<[^<>]* data-task[ >]/.test(frame.html));
  }

  // A widget lives only while its step is shown, so that nothing moves, sounds or scrolls unseen.
  function follow(model, printing = false) {
    const shown = printing || !model.el.closest(".tt-step[hidden]");
    if (shown && !model.stop) {
      model.stop = widget.render({ model, el: model.el });
      if (model.behind && model.frame.activity) model.send({ sync: true });
      model.behind = false;
    } else if (!shown && model.stop) {
      model.stop();
      model.stop = undefined;
      model.el.replaceChildren();
    }
  }
  const followAll = ({ type }) => models.forEach((model) => follow(model, type === "beforeprint"));
  document.addEventListener("tt-step", followAll, { signal });
  for (const name of ["beforeprint", "afterprint"]) addEventListener(name, followAll, { signal });
  for (const name of ["visibilitychange", "tt-changed"]) {
    document.addEventListener(name, () => models.forEach((model) => (model.behind = !model.stop)), { signal });
  }
  signal?.addEventListener("abort", () => models.forEach((model) => model.stop?.()));
  const announce = () => document.dispatchEvent(new Event("tt-frames"));

  const models = [];
  const unheard = (index) => socket.unheard.filter((press) => press.index === index);
  let timer;
  const socket = new Socket({
    onKernel(state) {
      // After an upgrade, an edit to the notebook or a change of person, these places no longer fit.
      const places = [...state.panels.map((panel) => panel.cell), ...Object.keys(state.failed)];
      const changed = !state.outputs !== !first.outputs || !places.every(cell);
      const moved = changed || (models.length && models.length !== state.panels.length);
      if (state.version !== first.version || state.whose !== first.whose || moved) return location.reload();
      state.panels.forEach((panel, index) => this.onPanel(index, panel));
      this.outputs?.restart(state, models);
      this.onCellsRun();
    },
    onPanel(index, panel) {
      const model = (models[index] ??= mount(socket, index, panel));
      if (model.trail.isAt(panel.frame.trail)) return model.frame === panel.frame || this.onFrame(index, panel.frame);
      // A review was open. A press that is still unheard takes the new kernel there by itself.
      model.el.hidden = model.frame === panel.frame;
      if (!unheard(index).length) queueMicrotask(model.trail.ask);
    },
    onCellsRun() {
      // A teacher's cell may have shown something when it was saved, and no longer does.
      for (const idle of document.querySelectorAll(".tt-cell:empty")) idle.removeAttribute("data-loading");
      announce();
    },
    onFrame(index, frame) {
      if (unheard(index).some((press) => press.content.return)) return;
      const model = models[index];
      model.frame = frame;
      model.el.hidden = false;
      describe(model);
      if (model.draw) {
        model.trail.follow(frame.trail); // first, so that the browser notes the scroll of what is left
        model.draw();
      }
      announce();
    },
    onTrouble(text = first.words.lost) {
      if (banner.textContent !== text) banner.textContent = text;
      timer ??= setTimeout(() => (banner.hidden = false), BANNER_AFTER_MS);
      document.documentElement.dataset.line = "down";
    },
    onAsleep() {
      const link = make("a", { href: location.pathname, textContent: first.words.away });
      banner.replaceChildren(link);
      banner.hidden = false;
    },
    onMended() {
      clearTimeout(timer);
      timer = undefined;
      banner.hidden = true;
      document.documentElement.dataset.line = "up";
    },
  });
  if (first.outputs) socket.page.outputs = new (await import("./outputs.js")).Outputs(socket, first);
  socket.start(first);
}

if (!document.getElementById("tt-site")) start({ Socket: KernelSocket });
