// The socket that keeps a game's page in step, and carries its moves. docs/live.md
// describes the messages.

import { all, word } from "./dom.js";
import { patched, show } from "./patch.js";
import "./rematch.js";
import { follow } from "./stream.js";
import { backoff, doubt, sleep, trouble } from "./trouble.js";

/** After this long without a message we ask for one, and after as long again we give up. */
const quiet = 6000;
/** How long a player sees their own move before the computer's. */
const pause = 500;

/** @type {WebSocket | undefined} */
let socket;
let path = "";
/** The address of the game's events, which also changes when the visitor takes a seat. */
let stream = "";
let timer = 0;
let failures = 0;
/** Counts the times that the site answered but no socket could be opened. It is -1 once one has. */
let refusals = 0;
/** Counts our accounts of the page. A patch fits it only once the server has had the latest. */
let account = 0;
let inStep = false;
/** Set while an ordinary request is about to replace the page. */
let held = false;
/** @type {{resolve: (answer: Response) => void, reject: () => void, shown: Promise<unknown>} | undefined} */
let moving;
/** @type {Promise<unknown>} */
let inbox = Promise.resolve();

/** What the page shows, for the server to draw the same and send only what differs. */
function describe() {
  const { view, revision = "", presence = "" } = document.getElementById("game")?.dataset ?? {};
  const fields = new URLSearchParams(view);
  for (const { name, value } of /** @type {HTMLInputElement[]} */ (all("#setup select, #setup .custom-clock input, #play [name=key]"))) fields.set(name, value);
  inStep = false;
  return `${fields}&${new URLSearchParams({ revision, presence, sync: String(++account) })}`;
}

/** Leaves the page alone until {@link settleLive}. */
export function holdLive() {
  held = true;
  inStep = false;
  account++;
}

/** Follows the game that the page shows now, as it shows it. */
export function settleLive() {
  held = false;
  const wanted = document.getElementById("game")?.dataset ?? {};
  if (wanted.stream === stream && socket) return ask(describe());
  if (wanted.path !== path) refusals = Math.min(refusals, 0);
  ({ path = "", stream = "" } = wanted);
  connect();
}

function hangUp() {
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
  inStep = false;
  moving?.reject();
  clearTimeout(timer);
}

function connect() {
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
  socket.onopen = () => held || ask(describe());
  socket.onclose = fail;
  socket.onmessage = ({ data }) => hear(data);
}

async function fail() {
  hangUp();
  doubt("live", word("reconnecting"));
  timer = setTimeout(connect, backoff(failures++));
  // A socket does not say why it was refused. To a plain request, 400 says that one would have been welcome.
  const status = await fetch(`${path}/socket`, { method: "HEAD" }).then((response) => response.status, () => 0);
  if (status === 404) location.reload();
  if (status === 429 && !socket) trouble("live", word("too-many-games"));
  if (refusals >= 0) refusals = status === 400 ? refusals + 1 : 0;
}

/** @param {string} message that the server must answer */
function ask(message) {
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

  const [kind, body, reply] = message.split("\f");
  if (kind === "gone") location.reload();
  else if (kind === "synced") inStep = !held && body === String(account);
  else if (kind !== "pong" && inStep) {
    const fits = account;
    inbox = inbox.then(async () => {
      if (account === fits) await take(kind, patched(body));
      if (reply) await sleep(pause);
      if (reply && account === fits) await show("main", patched(reply));
    }).catch(connect);
  }
}

/**
 * @param {string} kind
 * @param {string} html
 */
function take(kind, html) {
  if (!moving || (kind !== "played" && kind !== "refused")) return show("main", html);
  moving.resolve(new Response(html, { status: kind === "played" ? 200 : 422, headers: { "Uttt-Page": "1" } }));
  return moving.shown;
}

/**
 * Sends a move's form, if the socket is ready. The answer is like that to a post.
 * @param {string} form
 * @returns {Promise<Response> | undefined}
 */
export function sendMove(form) {
  if (!inStep) return;
  ask(form);
  const shown = new Promise((resolve) => document.addEventListener("htmx:finally:request", resolve, { once: true }));
  shown.then(() => (moving = undefined));
  return new Promise((resolve, reject) => (moving = { resolve, reject, shown }));
}

// A phone that slept may hold a connection that only looks open.
document.addEventListener("visibilitychange", () => document.hidden || ask("ping"));
addEventListener("online", () => socket?.readyState === WebSocket.OPEN ? ask("ping") : connect());
