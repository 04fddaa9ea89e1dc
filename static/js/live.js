// The stream of a game's events: the other side's moves, offers and presence.

import { word } from "./dom.js";
import { requesting } from "./queue.js";
import { say, unsay } from "./status.js";

/** The server sends something at least every 20 s, so this much silence is a dead connection. */
const silence = 50_000;

/** @type {EventSource | undefined} */
let source;
let address = "";
let timer = 0;
let failures = 0;
/** An event that came while a form was waiting for its answer. */
let held = "";

const game = () => document.getElementById("game");

/** Opens or closes the stream to suit the game on the page. */
export function settleStream() {
  const { stream = "", sound } = game()?.dataset ?? {};
  // Over HTTP/1.1 a browser has six connections to a site: old games must not keep theirs.
  const wanted = document.hidden && sound === "result" ? "" : stream;
  if (wanted === address) return;
  address = wanted;
  failures = 0;
  connect();
}

function connect() {
  source?.close();
  clearTimeout(timer);
  if (!address) return;
  source = new EventSource(address);
  source.addEventListener("ping", alive);
  source.addEventListener("deleted", () => location.reload());
  source.addEventListener("message", (event) => {
    alive();
    show(event.data);
  });
  // A browser gives up for good on an error status, so the retrying is ours.
  source.addEventListener("error", () => {
    source?.close();
    clearTimeout(timer);
    timer = setTimeout(connect, Math.min(250 * 2 ** failures, 5000) * (1 + Math.random() / 2));
    if (++failures >= 3) explain();
  });
  timer = setTimeout(connect, silence);
}

/** Finds out why the stream fails, which an EventSource does not say. */
async function explain() {
  const status = await fetch(address, { method: "HEAD" }).then((response) => response.status, () => 0);
  if (status === 404) location.reload();
  else if (failures === 3) say(word(status === 429 ? "too-many-games" : "reconnecting"), true);
}

function alive() {
  if (failures >= 3) unsay();
  failures = 0;
  clearTimeout(timer);
  timer = setTimeout(connect, silence);
}

/**
 * Swaps in an event's state unless the page already shows it, or a later one.
 * @param {string} html
 */
function show(html) {
  held = requesting() ? html : "";
  const target = game();
  const next = new DOMParser().parseFromString(html, "text/html").getElementById("game")?.dataset;
  if (held || !target || !next || next.path !== target.dataset.path) return;
  const ahead = Number(next.revision) - Number(target.dataset.revision);
  if (ahead > 0 || (ahead === 0 && next.presence !== target.dataset.presence)) {
    htmx.swap({ text: html, target, swap: "outerMorph", sourceElement: document.body });
  }
}

document.addEventListener("htmx:finally:request", () => setTimeout(() => held && show(held)));

// A phone that slept may hold a connection that only looks open.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) address = "";
  settleStream();
});
addEventListener("online", connect);
