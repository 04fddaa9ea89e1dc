// Brings the board back into view when a control far below it has changed the position.

import { closest } from "./dom.js";

let reveal = false;

document.addEventListener("click", (event) => {
  reveal = closest(event, '#side [form="play"], #return, #to-turning') !== null;
});

document.addEventListener("htmx:after:swap", () => {
  if (reveal) document.getElementById("play")?.scrollIntoView({ block: "nearest" });
  reveal = false;
});
