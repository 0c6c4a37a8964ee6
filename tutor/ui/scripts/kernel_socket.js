// The connection to this page's kernel: Jupyter's comm messages over a websocket that mends itself.

const ROOT = document.documentElement.dataset.root;
const ASLEEP = 4000; // the server took the kernel back: wait for the learner
const RELOAD = 4002; // signed out, or an exam has begun: the page itself must go
// A socket can look open long after a phone has lost it. This outlasts the store's own patience.
const REPLY_MS = 6500;
const SLOW_REPLY_MS = 35000; // a notebook's own code may keep its kernel busy
const MOST_SILENCES = 1;
const PULSE = "{}";
const PULSE_MS = 4000;
const FETCH_MS = 90000;
const PAUSES_MS = [0, 500, 1000, 2000, 3000];

const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("");
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function visible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

export class KernelSocket {
  // `page` has onFrame(index, frame), onKernel(state), onTrouble(text), onMended() and onAsleep(),
  // and may have `outputs`, which hears of every other message.
  constructor(page) {
    this.page = page;
    this.kernel = "none";
    this.comms = [];
    this.unheard = []; // presses with no reply yet, which are sent again after any break
    this.failures = this.silences = 0;
    addEventListener("offline", () => this.socket && this.mend());
    addEventListener("pagehide", () => this.leave());
  }

  start(state) {
    if (!state.kernel) return this.mend();
    this.adopt(state);
    this.connect();
  }

  adopt(state) {
    this.kernel = state.kernel;
    this.live = state.live;
    this.silences = 0;
    this.comms = state.panels.map((panel) => panel.comm);
    this.page.onKernel(state);
  }

  // `index` is a widget's place among the page's panels, or the comm of one inside another widget.
  send(index, content) {
    const press = { index, content: { ...content, id: randomId() } };
    this.unheard.push(press);
    if (this.socket) this.transmit(press);
    else this.mend();
  }

  commOf(index) {
    return this.comms[index] ?? index;
  }

  transmit({ index, content }) {
    if (this.post(this.commOf(index), content)) this.awaitReply();
  }

  post(comm_id, content) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    const header = { msg_id: randomId(), msg_type: "comm_msg", session: this.session, username: "", version: "5.3" };
    const comm = { comm_id, data: { method: "custom", content } };
    this.socket.send(JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: { quiet: true }, content: comm }));
    return true;
  }

  connect() {
    this.session = randomId();
    const url = `${location.origin.replace("http", "ws")}${ROOT}api/kernels/${this.kernel}/channels`;
    const socket = (this.socket = new WebSocket(`${url}?session_id=${this.session}`));
    this.watchdog = setTimeout(() => this.mend(), 3 * REPLY_MS);
    socket.onopen = () => {
      this.rest();
      this.unheard.forEach((press) => this.transmit(press));
      if (!this.unheard.length) this.mended(); // otherwise, only a reply proves it
      if (this.live || this.page.outputs) this.feelPulse();
      this.page.outputs?.connected();
    };
    socket.onmessage = ({ data }) => {
      this.missedPulses = 0;
      if (data !== PULSE) this.receive(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      if (code === RELOAD) location.reload();
      else if (code === ASLEEP && !this.unheard.length) this.sleep();
      else this.mend();
    };
  }

  // A page that only waits for its turn presses nothing, and so would never notice a dead socket.
  feelPulse() {
    this.missedPulses = 0;
    this.pulse = setInterval(() => {
      if (this.missedPulses++ > 1) this.mend();
      else if (this.socket.readyState === WebSocket.OPEN) this.socket.send(PULSE);
    }, PULSE_MS);
  }

  sleep() {
    this.hangUp();
    if (this.live) this.page.onAsleep();
  }

  receive({ header, content }) {
    const frame = content.data?.state?.frame;
    const closed = header.msg_type === "comm_close"; // it will answer no press
    const isIts = (press) => this.commOf(press.index) === content.comm_id;
    if (closed ? !this.unheard.some(isIts) : !frame) return this.page.outputs?.receive(content);
    const heard = this.unheard.findIndex((press) => press.content.id === frame?.heard);
    this.unheard = this.unheard.filter((press, at) => !isIts(press) || (at > heard && !closed));
    this.rest();
    this.mended();
    if (this.unheard.length) this.awaitReply();
    this.comms.forEach((comm, index) => frame && comm === content.comm_id && this.page.onFrame(index, frame));
  }

  awaitReply() {
    this.watchdog ??= setTimeout(() => {
      if (++this.silences > MOST_SILENCES) this.leave(); // it has hung: get another
      this.mend();
    }, this.page.outputs ? SLOW_REPLY_MS : REPLY_MS);
  }

  mended() {
    this.failures = this.silences = 0;
    this.page.onMended();
  }

  rest() {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  hangUp() {
    this.rest();
    clearInterval(this.pulse);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
    this.page.outputs?.disconnected();
  }

  leave() {
    this.hangUp();
    const body = new FormData();
    body.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    navigator.sendBeacon(`${ROOT}voila/api/shutdown/${this.kernel}`, body);
    this.kernel = "none";
  }

  // Gets the same kernel back if it still lives, and otherwise a new one, rebuilt from the store.
  async mend() {
    this.hangUp();
    if (this.mending) return;
    this.mending = true;
    this.page.onTrouble();
    let state;
    while (!state?.kernel) {
      // The random part keeps a whole class from knocking at the same instant.
      await sleep(PAUSES_MS[Math.min(this.failures++, PAUSES_MS.length - 1)] * (0.75 + Math.random() / 2));
      await visible(); // a forgotten tab must not take a slot
      state = await this.ask();
      if (state?.reload) return location.reload();
      this.page.onTrouble(state?.wait);
    }
    this.mending = false;
    if (state.version) this.adopt(state);
    this.connect();
  }

  async ask() {
    try {
      const url = `${location.pathname}?lang=${document.documentElement.lang}`;
      const options = { headers: { "X-Truco-Kernel": this.kernel }, signal: AbortSignal.timeout?.(FETCH_MS) };
      return await (await fetch(url, options)).json();
    } catch {
      return undefined;
    }
  }
}
