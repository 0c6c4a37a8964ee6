// Scales what is projected to fill the screen, whatever its size.

const wall = document.querySelector(".tt-wall");
const stage = wall.firstElementChild;
const button = document.querySelector("[data-full-screen]");

function fit() {
  stage.style.scale = Math.min(wall.clientWidth / stage.offsetWidth, wall.clientHeight / stage.offsetHeight);
}

const sizes = new ResizeObserver(fit);
sizes.observe(wall);
sizes.observe(stage);
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());
