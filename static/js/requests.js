// What surrounds a form's request: the mark shown at once, the way that it travels,
// failures, and the menus.

import { all, closest, word } from "./dom.js";
import { holdLive, sendMove, settleLive } from "./live.js";
import { finished, requesting, started } from "./queue.js";
import { announceAgain, say, showNoticeOnScreen, statusText } from "./status.js";
import { backoff, doubt, sleep, trouble } from "./trouble.js";

/**
 * @typedef {object} Exchange the parts of htmx's request context that we use
 * @property {HTMLElement} sourceElement
 * @property {RequestInit & {action: string, submitter?: HTMLElement}} request
 * @property {() => Promise<Response>} fetch
 * @property {{status: number, headers: Headers}} [response]
 */

let menusChanged = false;
/** Whether the request went by the socket alone, which then knows what the page shows. */
let bySocket = false;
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

/** A menu that has been touched keeps its choice through a swap, whatever the server drew. */
export function showChosenOptions() {
  if (menusChanged) return;
  for (const option of /** @type {HTMLOptionElement[]} */ (all("#setup [selected]"))) option.selected = true;
}

/**
 * Tries until the request is answered or htmx times it out. Every post is safe to repeat.
 * @param {Exchange["request"]} request
 */
async function persist(request) {
  bySocket = false;
  holdLive();
  for (let failures = 0; ; failures++) {
    try {
      return await fetch(request.action, request);
    } catch (error) {
      if (request.signal?.aborted) throw error;
      trouble("request", word("reconnecting"));
      await sleep(backoff(failures));
    }
  }
}

on("before:request", (exchange) => {
  const { request, sourceElement } = exchange;
  started(request.submitter ?? sourceElement);
  statusBefore = statusText();
  doubt("request", word("waiting"));
  if (request.submitter?.querySelector(".ghost")) request.submitter.classList.add("pending");
  const sent = request.submitter?.matches("#game .square[name=move]") ? sendMove(String(request.body)) : undefined;
  bySocket = sent !== undefined;
  exchange.fetch = () => sent?.catch(() => persist(request)) ?? persist(request);
});

// An answer without a board, such as a proxy's error page, must not replace the board.
on("after:request", ({ response, sourceElement }, event) => {
  if (!response) return;
  const problem = response.headers.get("Uttt-Problem");
  if (response.status < 400) {
    if (sourceElement.id === "type") /** @type {HTMLInputElement} */ (document.getElementById("typed")).value = "";
  } else if (!response.headers.has("Uttt-Page") || (problem && response.status !== 404)) {
    event.preventDefault();
    say(problem ? decodeURIComponent(problem) : word("not-answering"), true);
  }
});

on("error", () => say(word("no-connection")));

on("finally:request", ({ response }) => {
  trouble("request", "");
  finished(response !== undefined && response.status < 400);
  for (const square of all(".pending")) square.classList.remove("pending");
  if (response) announceAgain(statusBefore);
  showNoticeOnScreen();
  showChosenOptions();
  if (!bySocket) settleLive();
  if (menusChanged) setTimeout(sendMenus);
});
