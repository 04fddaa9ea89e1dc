// What the board shows of the pointer, the finger and the focus. The classes are
// painted afresh from this module's state, so an update of the page cannot lose them.

import { all, closest, word } from "./dom.js";
import { say } from "./status.js";

/** A touch that lasts longer than this, in milliseconds, is no click to most browsers. */
const longPress = 300;

/** The IDs of the squares under the mouse, under a finger, and chosen by a first touch. */
let hovered = "", held = "", aimed = "";
/** The written move that is pointed at. */
let pointed = "";
/** The square that a touch began on, and when. */
let touch = { id: "", at: 0 };
/** Whether the focus was last moved by a pointer, and so says nothing. */
let byPointer = false;
/** Whether the focus has stood still since the last move, and so must not uncover a board that it won. */
let resting = false;

/** @param {string} id */
const byID = (id) => document.getElementById(id);

/**
 * The number, from 1 to 9, of the small board that a square or cell of Ultimate is in.
 * @param {Element} element
 */
export function boardOf(element) {
  const place = Number(element.id.slice(1));
  return Math.floor(place / 27) * 3 + Math.floor((place % 9) / 3) + 1;
}

/**
 * The cell that a written move ends on. On a 3×3 board its last digit says which.
 * @param {string} move
 */
function cellOf(move) {
  if (all("#board.size-3").length > 0) return byID(`c${Number(move.replace(/\D/g, "").slice(-1)) - 1}`);
  return all("#board .square").find((square) => square.getAttribute("value") === move)?.parentElement;
}

/**
 * @param {string} name of a class
 * @param {(Element | null | undefined)[]} elements the only ones to have it
 */
function only(name, elements) {
  for (const element of all(`#board .${name}`)) element.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}

function paint() {
  const focused = byPointer ? null : document.activeElement?.closest("#board .square");
  const square = /** @type {HTMLElement | null | undefined} */ (byID(held) ?? byID(hovered) ?? focused);
  const cell = pointed ? cellOf(pointed) : null;
  only("held", [byID(held)]);
  only("aimed", [byID(aimed)]);
  only("pointed", [cell]);
  const sent = square?.dataset.sends?.split(" ").map((board) => byID(`b${board}`)) ?? [];
  const byX = square?.querySelector(".x");
  only("sends-o", byX ? sent : []);
  only("sends-x", byX ? [] : sent);
  const covered = (cell ?? byID(held) ?? byID(hovered) ?? (resting ? null : focused))?.closest(".covered");
  const board = covered && boardOf(covered);
  only("peek", board ? [byID(`b${board}`), ...all("#board .cell").filter((other) => boardOf(other) === board)] : []);
}

const lastMove = () => all("#board .last")[0];
let lastSeen = lastMove()?.id;

/** Draws the outline from the last move out to the board that it sends to. */
function travel() {
  const from = lastMove()?.getBoundingClientRect();
  if (!from || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const board of all("#board .required")) {
    const to = board.getBoundingClientRect();
    const x = from.x + from.width / 2 - to.x - to.width / 2;
    const y = from.y + from.height / 2 - to.y - to.height / 2;
    board.animate(
      { transform: [`translate(${x}px, ${y}px) scale(${from.width / to.width})`, "none"] },
      { duration: 380, easing: "cubic-bezier(.5, 0, .2, 1)", pseudoElement: "::before" },
    );
  }
}

/** To be called when the board may have changed. */
export function settleCues() {
  if (!byID(aimed)?.matches(".playable")) aimed = "";
  if (lastMove()?.id !== lastSeen) {
    lastSeen = lastMove()?.id;
    hovered = pointed = aimed = ""; // until the pointer moves, the new move is what matters
    resting = true;
    travel();
  }
  paint();
}

document.addEventListener("pointerover", (event) => {
  hovered = event.pointerType === "touch" ? "" : (closest(event, "#board .square")?.id ?? "");
  pointed = closest(event, "[data-move]")?.dataset.move ?? "";
  paint();
});

document.addEventListener("pointerdown", () => (byPointer = true));
document.addEventListener("keydown", () => (byPointer = resting = false), { capture: true });

document.addEventListener("focusin", (event) => {
  if (byPointer) return;
  hovered = "";
  pointed = closest(event, "[data-move]")?.dataset.move ?? "";
  paint();
});

/** @param {string} id */
function hold(id) {
  held = id;
  paint();
}

document.addEventListener("touchstart", (event) => {
  const forSomethingElse = event.touches.length > 1 || all(".popup[open]").length > 0;
  touch = { id: forSomethingElse ? "" : (closest(event, "#board .square")?.id ?? ""), at: event.timeStamp };
  hold(touch.id);
});

document.addEventListener("touchmove", (event) => {
  const { clientX, clientY } = event.touches[0];
  if (held && document.elementFromPoint(clientX, clientY)?.closest(".square")?.id !== held) hold("");
});

// Lifting the finger plays the square however long it was held, unless it slid off.
document.addEventListener("touchend", (event) => {
  const square = byID(held);
  if (touch.id && event.cancelable && (!square || event.timeStamp - touch.at > longPress)) {
    event.preventDefault();
    if (square?.matches(".playable") && !aimAt(square)) square.click();
  }
  hold("");
});

for (const ended of ["touchcancel", "scroll"]) document.addEventListener(ended, () => held && hold(""));

document.addEventListener("contextmenu", (event) => {
  if (held) event.preventDefault();
});

/**
 * Where squares are tiny, a first touch only chooses one. Reports whether this one did.
 * @param {HTMLElement} square
 */
function aimAt(square) {
  if (!square.closest("[data-aim]") || square.id === aimed) return false;
  aimed = square.id;
  paint();
  say(word("aim", { move: square.getAttribute("value") ?? "" }), true);
  return true;
}

document.addEventListener("click", (event) => {
  const square = closest(event, "#board .playable");
  if (square && event.detail > 0 && square.id === touch.id && aimAt(square)) event.preventDefault();
  touch.id = "";
});
