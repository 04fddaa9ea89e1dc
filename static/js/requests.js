// What surrounds a form's request: the mark shown at once, failures, and the menus.

import { all, closest, word } from "./dom.js";
import { finished, requesting, started } from "./queue.js";
import { announceAgain, say, showNoticeOnScreen, statusText } from "./status.js";

/**
 * @typedef {object} Exchange the parts of htmx's request context that we use
 * @property {HTMLElement} sourceElement
 * @property {{submitter?: HTMLElement}} request
 * @property {{status: number}} [response]
 * @property {string} [text]
 */

let menusChanged = false;
/** @type {string | undefined} */
let statusBefore;

/**
 * @param {string} name
 * @param {(exchange: Exchange, event: Event) => void} listener
 */
function on(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail.ctx, event));
}

function sendMenus() {
  menusChanged = requesting();
  if (!menusChanged) /** @type {HTMLFormElement | null} */ (document.getElementById("setup"))?.requestSubmit();
}

document.addEventListener("change", (event) => {
  if (closest(event, "#setup")) sendMenus();
});

on("before:request", ({ request, sourceElement }) => {
  started(request.submitter ?? sourceElement);
  statusBefore = statusText();
  if (request.submitter?.querySelector(".ghost")) request.submitter.classList.add("pending");
});

// An answer without a board, such as a proxy's error page, must not replace the board.
on("after:request", ({ response, text = "", sourceElement }, event) => {
  const status = response?.status ?? 0;
  if (status < 400) {
    if (sourceElement.id === "type") /** @type {HTMLInputElement} */ (document.getElementById("typed")).value = "";
    return;
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  const problem = page.getElementById("problem");
  if (page.getElementById("main") && (!problem || status === 404)) return;
  event.preventDefault();
  say(problem?.textContent ?? word("not-answering"), true);
});

on("error", () => say(word("no-connection"), true));

on("finally:request", ({ response }) => {
  finished(response !== undefined && response.status < 400);
  for (const square of all(".pending")) square.classList.remove("pending");
  if (response) announceAgain(statusBefore);
  showNoticeOnScreen();
  if (menusChanged) setTimeout(sendMenus);
});
