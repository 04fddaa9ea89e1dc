// Counts a rush down. The server is the judge, and says how much is left with every move.

const low = 20_000;
let end = 0;
let warned = false;

function readClock() {
  end = performance.now() + Number(document.getElementById("rush-clock")?.dataset.left);
  tick();
}

function tick() {
  const clock = document.getElementById("rush-clock");
  if (!clock) return;
  const left = end - performance.now();
  const seconds = Math.max(0, Math.ceil(left / 1000));
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("low", left < low);
  if (left < low && !warned) {
    warned = true;
    document.getElementById("announcer")?.replaceChildren(Object.assign(document.createElement("span"), { className: "spoken", textContent: clock.dataset.low }));
  }
  if (left <= 0) {
    clearInterval(ticking);
    location.replace("/puzzles/rush");
  }
}

const ticking = setInterval(tick, 200);
document.addEventListener("htmx:after:swap", readClock);
readClock();
