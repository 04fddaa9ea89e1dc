// Keeps a socket open to a game, through failures, or else falls back on its events.
// docs/live.md describes the messages.

import { word } from "./dom.js";
import { follow } from "./stream.js";
import { backoff, doubt, trouble } from "./trouble.js";

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: string) => void} heard
 * @property {() => void} closed
 */

/** After this long without a message we ask for one, and after as long again we give up. */
const quiet = 6000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {Listener | undefined} */
let listener;
let path = "";
let timer = 0;
let failures = 0;
/** Counts the times that the site answered but no socket could be opened. It is -1 once one has. */
let refusals = 0;

/** Whether a socket is open, or opening. */
export const connected = () => socket !== undefined;

/**
 * @param {string} game its address, or "" for none
 * @param {Listener} newListener
 */
export function connectTo(game, newListener) {
  if (game !== path) refusals = Math.min(refusals, 0);
  path = game;
  listener = newListener;
  reconnect();
}

function hangUp() {
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
  listener?.closed();
  clearTimeout(timer);
}

export function reconnect() {
  hangUp();
  follow(refusals >= 2 ? path : "");
  if (refusals >= 2) return;
  if (!path) return trouble("live", "");
  doubt("live", word("reconnecting"));
  timer = setTimeout(fail, 2 * quiet);
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}/socket`);
  } catch {
    return void fail(); // Safari before 15.4 does not count a socket as 'self'
  }
  socket.onopen = () => listener?.opened();
  socket.onclose = fail;
  socket.onmessage = ({ data }) => hear(data);
}

async function fail() {
  hangUp();
  doubt("live", word("reconnecting"));
  timer = setTimeout(reconnect, backoff(failures++));
  // A socket does not say why it was refused. To a plain request, 400 says that one would have been welcome.
  const status = await fetch(`${path}/socket`, { method: "HEAD" }).then((response) => response.status, () => 0);
  if (status === 404) location.reload();
  if (status === 429 && !socket) trouble("live", word("too-many-games"));
  if (refusals >= 0) refusals = status === 400 ? refusals + 1 : 0;
}

/** @param {string} message that the server must answer */
export function ask(message) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(message);
  doubt("live", word("reconnecting"));
  clearTimeout(timer);
  timer = setTimeout(fail, quiet);
}

/** @param {string} message */
function hear(message) {
  failures = 0;
  refusals = -1;
  trouble("live", "");
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || ask("ping"), quiet);
  listener?.heard(message);
}

// A phone that slept may hold a connection that only looks open.
document.addEventListener("visibilitychange", () => document.hidden || ask("ping"));
addEventListener("online", () => socket?.readyState === WebSocket.OPEN ? ask("ping") : reconnect());
