// A control that has only just appeared takes no taps for a moment: a finger that lands
// on it then was meant for what was there before. Keys are not held up.

import { all } from "./dom.js";

const moment = 450;

/** @type {Map<string, DOMRect>} where each control was before a swap, by its meaning */
let places = new Map();
/** @type {Map<string, number>} when each control appeared, by its meaning */
const arrivals = new Map();
let timer = 0;

const controls = () => all("#main .button, #board");

/**
 * What pressing a control would do. A board is another one once it is another stored game's, or the next of a rush.
 * @param {HTMLElement} control
 */
export function meaning(control) {
  if (control.id === "board") return `board ${document.getElementById("game")?.dataset.path ?? document.getElementById("tally")?.dataset.board ?? ""}`;
  return `${control.id} ${control.matches(".square") ? control.getAttribute("value") : control.textContent}`;
}

function mark() {
  for (const [meant, time] of arrivals) {
    if (performance.now() - time >= moment) arrivals.delete(meant);
  }
  for (const control of controls()) control.classList.toggle("fresh", arrivals.has(meaning(control)));
  clearTimeout(timer);
  if (arrivals.size > 0) timer = setTimeout(mark, moment / 5);
}

/** @param {HTMLElement} control */
function hasArrived(control) {
  const was = places.get(meaning(control));
  if (control.id === "board") return !was && !places.has("board ") && places.size > 0;
  const now = control.getBoundingClientRect();
  return !was || Math.abs(now.x - was.x) > now.width / 2 || Math.abs(now.y - was.y) > now.height / 2;
}

/** To be called after a swap. */
export function settleFresh() {
  for (const control of controls().filter(hasArrived)) arrivals.set(meaning(control), performance.now());
  mark();
}

/** To be called when the board has come under a finger, by a scroll or by a menu closing. */
export function holdBoard() {
  for (const board of all("#board")) arrivals.set(meaning(board), performance.now());
  mark();
}

document.addEventListener("htmx:before:swap", () => {
  places = new Map(controls().map((control) => [meaning(control), control.getBoundingClientRect()]));
});

if (document.referrer.startsWith(location.origin)) settleFresh();
