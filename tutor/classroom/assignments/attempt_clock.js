// Counts an attempt's time down. The server keeps the real one, and redraws the heading as it changes.

const HOUR_S = 3600;
const heading = document.querySelector(".tt-sitting");
const two = (number) => String(number).padStart(2, "0");
let clock, ends, terms;

function tick() {
  if (!clock) return;
  const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
  const [hours, minutes] = [Math.floor(left / HOUR_S), Math.floor(left / 60) % 60];
  clock.hidden = hours > 0 && !("always" in clock.dataset); // a due time that is days away needs no clock
  clock.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)}`;
  clock.classList.toggle("tt-low", left <= 60);
}

function read() {
  clock = heading.querySelector("[data-left]");
  ends = Date.now() + 1000 * clock?.dataset.left;
  tick();
  const before = terms;
  terms = heading.querySelector("[data-terms]").dataset.terms;
  if (before && before !== terms) document.dispatchEvent(new Event("tt-changed"));
}

read();
document.addEventListener("tt-redrawn", read);
setInterval(tick, 250);
