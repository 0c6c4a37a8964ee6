// Reloads the page when an exam closes it or lets it open again, even if it has no line to a kernel.

const EVERY_MS = 10000;
const closed = "closed" in document.getElementById("door").dataset;

async function look() {
  if (document.hidden) return;
  const asked = fetch(`${document.documentElement.dataset.root}door`, { headers: { "X-Truco-Part": "door" } });
  const door = await asked.then((response) => response.json()).catch(() => undefined);
  if (door && door.closed !== closed) location.reload();
}

setInterval(look, EVERY_MS);
document.addEventListener("visibilitychange", look);
