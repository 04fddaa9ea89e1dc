// Keeps a game's page in step with what its socket says. docs/live.md describes the messages.

import { all } from "./dom.js";
import { awaitAnswer, giveUpAnswer, takeAnswer } from "./move.js";
import { patched, show } from "./patch.js";
import "./rematch.js";
import { ask, connected, connectTo, reconnect } from "./socket.js";
import { sleep } from "./trouble.js";

/** How long a player sees their own move before the computer's. */
const pause = 500;

/** The address of the game's events, which also changes when the visitor takes a seat. */
let stream = "";
/** Counts our accounts of the page. A patch fits it only once the server has had the latest. */
let account = 0;
let inStep = false;
/** Set while an ordinary request is about to replace the page. */
let held = false;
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
  if (wanted.stream === stream && connected()) return ask(describe());
  stream = wanted.stream ?? "";
  connectTo(wanted.path ?? "", { opened: () => held || ask(describe()), heard, closed });
}

function closed() {
  inStep = false;
  giveUpAnswer();
}

/** @param {string} message */
function heard(message) {
  const [kind, body, reply] = message.split("\f");
  if (kind === "gone") location.reload();
  else if (kind === "synced") inStep = !held && body === String(account);
  else if (kind !== "pong" && inStep) {
    const fits = account;
    inbox = inbox.then(async () => {
      if (account !== fits) return;
      const html = patched(body);
      await (takeAnswer(kind, html) ?? show("main", html));
      if (reply) await sleep(pause);
      if (reply && account === fits) await show("main", patched(reply));
    }).catch(reconnect);
  }
}

/**
 * Sends a move's form, if the socket is ready.
 * @param {string} form
 * @returns {Promise<Response> | undefined}
 */
export function sendMove(form) {
  if (!inStep) return;
  ask(form);
  return awaitAnswer();
}
