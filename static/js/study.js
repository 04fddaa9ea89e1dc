// Keeps what matters in view on the study pages.

import { closest } from "./dom.js";

/** Whether a control far below the board is changing the position. */
let reveal = false;

/** Scrolls the list of lessons, and not the page, to the one that is open. */
function showLesson() {
  const list = document.getElementById("lessons");
  const current = list?.querySelector("[aria-current]");
  if (list && current) list.scrollTop += current.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
}

document.addEventListener("click", (event) => {
  reveal = closest(event, '#side [form="play"], #return, #next-variation, #to-turning') !== null;
});

document.addEventListener("htmx:after:swap", () => {
  if (reveal) document.getElementById("play")?.scrollIntoView({ block: "nearest" });
  reveal = false;
  showLesson();
});

showLesson();
