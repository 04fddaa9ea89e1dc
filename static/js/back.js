// Takes a player back to their room once they have seen their game end, unless they ask to stay.

const lookAtResult = 6000;

const isOver = () => document.getElementById("room-back")?.hasAttribute("data-over") ?? false;

let wasOver = isOver();
let leaving = 0;

function stay() {
  clearTimeout(leaving);
  leaving = 0;
  settle();
}

function settle() {
  if (isOver() && !wasOver) leaving = window.setTimeout(() => isOver() && document.getElementById("back-to-room")?.click(), lookAtResult);
  wasOver = isOver();
  document.getElementById("stay")?.toggleAttribute("hidden", !leaving || !wasOver);
}

document.addEventListener("htmx:after:swap", settle);
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || !event.target.closest("#stay")) return;
  document.getElementById("back-to-room")?.focus();
  stay();
});

export {};
