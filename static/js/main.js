// Every page works without this script. It adds speed, keys and live updates,
// and knows no rules: all that it shows comes from the server.

import { settleMenus } from "./menus.js"; // first, since it may swallow a click
import { recoverFocus, settleBoard } from "./board.js";
import { all, closest, word } from "./dom.js";
import { holdBoard, settleFresh } from "./fresh.js";
import "./keys.js";
import { settleLive } from "./live.js";
import { showChosenOptions } from "./requests.js";
import { settleSettings } from "./settings.js";
import "./share.js";
import { playSound } from "./sound.js";
import { keepNotice, statusText, unannounce } from "./status.js";
import { doubt, trouble } from "./trouble.js";

/** @returns {DOMStringMap} */
const gameState = () => ({ ...document.getElementById("game")?.dataset });

let before = gameState();
/** @type {Element | null} */
let focused = null;
/** @type {string | undefined} */
let said;
/** @type {string | undefined} the game whose invitation is on the page */
let invitingTo;

/** Scrolls the list of moves, and not the page, to the one on the board. */
function settleMoves() {
  const list = document.getElementById("moves");
  const move = all("#moves [aria-current]")[0]?.getBoundingClientRect();
  if (!list || !move) return;
  const { left, right, top, bottom } = list.getBoundingClientRect();
  list.scrollBy(Math.min(move.left - left, Math.max(0, move.right - right)), Math.min(move.top - top, Math.max(0, move.bottom - bottom)));
}

/** On a small screen the link to send is under the board. It is shown until the friend comes. */
function settleInvitation() {
  const { path } = gameState();
  const copy = document.getElementById("copy");
  if (copy && invitingTo !== path) copy.scrollIntoView({ block: "nearest" });
  if (!copy && invitingTo && scrollY > 0 && !document.activeElement?.matches("input")) {
    scrollTo(0, 0);
    holdBoard();
  }
  invitingTo = copy ? path : undefined;
}

function settle() {
  settleBoard();
  settleMenus();
  settleSettings();
  settleMoves();
}

document.addEventListener("htmx:before:swap", () => {
  focused = document.activeElement;
  said = statusText();
});

document.addEventListener("htmx:after:swap", () => {
  if (statusText() !== said) keepNotice();
  showChosenOptions();
  settle();
  if (focused && focused !== document.body && document.activeElement === document.body) recoverFocus(focused.id);

  const now = gameState();
  const sameGame = !before.path || now.path === before.path;
  const justEnded = now.sound === "result" && before.sound !== "result";
  if (sameGame && (Number(now.ply) > Number(before.ply) || justEnded)) playSound(now.sound ?? "");
  if (sameGame && justEnded) document.getElementById("result")?.scrollIntoView({ block: "nearest" });
  if (!sameGame) scrollTo(0, 0);
  settleInvitation();
  if (now.path !== before.path || now.view !== before.view) unannounce();
  before = now;
  settleFresh();
});

// From updates.js. A game's page has its own socket to judge by.
document.addEventListener("uttt:feed", (event) => {
  if (before.path) return;
  if (/** @type {CustomEvent} */ (event).detail) trouble("live", "");
  else doubt("live", word("reconnecting"));
});

document.addEventListener("uttt:call", () => playSound("call"));

// A confirmation may open below the edge of the screen.
document.addEventListener("toggle", (event) => closest(event, "details[open]")?.lastElementChild?.scrollIntoView({ block: "nearest" }), { capture: true });

// Some browsers keep a page for Back although it says no-store.
addEventListener("pageshow", (event) => {
  if (event.persisted && before.revision) location.reload();
});

// It shows a page of ours when the server cannot be reached. Plain HTTP has no workers.
addEventListener("load", () => navigator.serviceWorker?.register("/sw.js").catch(() => {}));

settle();
settleInvitation();
settleLive();
