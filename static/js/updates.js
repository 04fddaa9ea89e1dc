// The feed, which says what waits for the visitor, and when a live page should look again.
// docs/live.md describes it.
// This is a bundle of its own: it reaches main.js by events, and not by imports.

import { refresh } from "./refresh.js";
import { showWaiting } from "./waiting.js";

/** The server says something every 8 s. */
const silence = 20_000;

/** @type {WebSocket | undefined} */
let socket;
let address = "";
let timer = 0;
let failures = 0;

function wanted() {
  const { topics = "", present = "" } = document.getElementById("main")?.dataset ?? {};
  const here = document.getElementById("game")?.dataset.path ?? location.pathname;
  return `/live?${new URLSearchParams({ topics, present, here })}`;
}

function hangUp() {
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
  clearTimeout(timer);
}

function connect() {
  hangUp();
  address = wanted();
  timer = setTimeout(fail, silence);
  try {
    socket = new WebSocket(location.origin.replace("http", "ws") + address);
  } catch {
    return void fail(); // Safari before 15.4 does not count a socket as 'self'
  }
  socket.onclose = fail;
  socket.onmessage = ({ data }) => hear(data);
}

/** Until there is a socket, each try also polls. */
async function fail() {
  hangUp();
  timer = setTimeout(connect, Math.min(250 * 2 ** failures++, 3000) * (1 + Math.random() / 2));
  const bar = await fetch(address).then((answer) => (answer.ok ? answer.text() : "")).catch(() => "");
  if (socket?.readyState === WebSocket.OPEN) return;
  report(bar !== "");
  if (!bar) return;
  showWaiting(bar);
  refresh();
}

/** @param {string} message */
function hear(message) {
  failures = 0;
  report(true);
  clearTimeout(timer);
  timer = setTimeout(fail, silence);
  if (message === "changed") refresh();
  else if (message !== "beat") showWaiting(message);
}

/** @param {boolean} inTouch */
function report(inTouch) {
  document.dispatchEvent(new CustomEvent("uttt:feed", { detail: inTouch }));
}

document.addEventListener("htmx:after:swap", () => wanted() === address || connect());
// A phone that slept may hold a connection that only looks open.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("pagehide", hangUp);
addEventListener("pageshow", (event) => event.persisted && connect());

connect();
