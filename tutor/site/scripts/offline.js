// The page's side of service_worker.js: saving the site on the device, and changing builds.

const PATIENCE_MS = 3000;
const workers = navigator.serviceWorker; // there is none over plain HTTP
const openedBy = workers?.controller;
let isReplaced = false; // a newer build has been put in use since the tab opened

function ask(worker, request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

function activates(worker) {
  return new Promise((resolve) => {
    const look = () => {
      if (["activated", "redundant"].includes(worker.state)) resolve(worker.state === "activated");
    };
    worker.addEventListener("statechange", look);
    look();
  });
}

// The nearest registration may be that of another site, in a folder above ours.
async function registered(rootUrl) {
  const registration = await workers.getRegistration(rootUrl);
  return registration?.scope === rootUrl ? registration : undefined;
}

async function save(rootUrl, onSaving) {
  let registration = await registered(rootUrl);
  if (!registration?.active) {
    onSaving();
    registration = await workers.register(`${rootUrl}service_worker.js`);
    return activates(registration.installing ?? registration.waiting ?? registration.active);
  }
  const { active } = registration;
  // Otherwise this tab may be of another build, whose files it still needs.
  if (active === openedBy && !isReplaced) ask(active, "tidy");
  registration.update().catch(() => {}); // with no network, the build that is here will do
  if (await ask(active, "isWhole")) return true;
  onSaving(); // any site on the same host can empty our cache
  return ask(active, "fill");
}

// Saves the site, and looks for a new build now and whenever the tab or the network comes back.
// `onState` hears each change: "saving", "ready", "failed" or "unavailable".
export function goOffline(rootUrl, onState) {
  if (!workers) return onState("unavailable");
  let state;
  const tell = (now) => now !== state && onState((state = now));
  const look = () =>
    save(String(rootUrl), () => tell("saving")).then(
      (saved) => tell(saved ? "ready" : "failed"),
      ({ name }) => tell(/^(Security|NotSupported)Error$/.test(name) ? "unavailable" : "failed"),
    );
  addEventListener("online", look);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  look();
}

async function startNewBuild(rootUrl) {
  const active = (await registered(rootUrl))?.active;
  if (active && (await ask(active, "takeOver"))) isReplaced = true;
  return isReplaced;
}

// True if a reload would now start a newer build. One that waits is let in only by the last tab.
export async function takeNewBuild() {
  if (!workers || isReplaced) return isReplaced;
  const rootUrl = new URL("../../", import.meta.url).href;
  // A busy worker must not hold up the page. If it gives way later, the next call finds that out.
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  return Promise.race([startNewBuild(rootUrl).catch(() => false), patience]);
}
