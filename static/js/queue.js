// One request runs at a time, because each is made from the page that the last one
// left. A control that is pressed meanwhile waits its turn instead of being lost.

import { closest } from "./dom.js";
import { meaning } from "./fresh.js";

const longest = 8;

/** @type {{id: string, meant: string}[]} the controls to press */
let waiting = [];
/** @type {Element | undefined} the control whose request is in flight */
let running;

/** Whether a request is waiting for its answer. */
export const requesting = () => running !== undefined;

/** @param {Element} control */
export function started(control) {
  running = control;
}

/** @param {boolean} succeeded if not, what waited on the request is dropped too */
export function finished(succeeded) {
  running = undefined;
  if (!succeeded) waiting = [];
  setTimeout(() => {
    for (let next; !running && (next = waiting.shift()); ) {
      const control = document.getElementById(next.id);
      if (control && meaning(control) === next.meant) control.click();
    }
  });
}

/**
 * @param {HTMLElement} control
 * @param {MouseEvent} click
 */
function worthKeeping(control, click) {
  if (control.matches(".square")) {
    // It was chosen on the board as it looked, which a button may be about to turn into another.
    const replacing = !running?.matches(".square, #hint, #setup") || waiting.some(({ id }) => !document.getElementById(id)?.matches(".square"));
    return !replacing && !(control === running && control.matches(".pending")) && !control.closest("[data-aim]");
  }
  const doubleClick = control === running && click.detail > 1 && control.closest("form")?.method === "post";
  return !doubleClick;
}

document.addEventListener(
  "click",
  (event) => {
    const control = closest(event, "#main button:not([type=button]), #main a[data-htmx-powered]");
    if (!running || !control) return;
    event.preventDefault();
    event.stopPropagation();
    if (control.id && waiting.length < longest && worthKeeping(control, event)) waiting.push({ id: control.id, meant: meaning(control) });
  },
  { capture: true },
);
