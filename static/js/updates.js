// The feed of a live page, which says when to look again. docs/live.md describes it.
// This is a bundle of its own: it reaches main.js by events, and not by imports.

import { refresh } from "./refresh.js";

/** The server says something every 8 s. */
const silence = 20_000;

/** @type {WebSocket | undefined} */
let socket;
let address = "";
let timer = 0;
let failures = 0;

function wanted() {
  const { topics = "", present = "" } = document.getElementById("main")?.dataset ?? {};
  return `/live?${new URLSearchParams({ topics, present })}`;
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
  const answer = await fetch(address).catch(() => undefined);
  if (socket?.readyState === WebSocket.OPEN) return;
  report(answer?.ok ?? false);
  if (answer?.ok) refresh();
}

/** @param {string} message */
function hear(message) {
  failures = 0;
  report(true);
  clearTimeout(timer);
  timer = setTimeout(fail, silence);
  if (message === "changed") refresh();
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
