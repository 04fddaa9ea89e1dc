// The board as one tab stop with arrow keys, and the board in words.

import { boardOf, settleCues } from "./cues.js";
import { all, closest, word } from "./dom.js";
import { announce, say } from "./status.js";

/** The ID of the square that Tab reaches. */
let stop = "";

/** With a piece in hand, that is where it can be put. */
const playable = () => all("#board.holding .playable[name=move], #board:not(.holding) .playable");

/** The middle one of the playable squares, or the hinted one. */
function likeliest() {
  const squares = playable();
  return squares.find((s) => s.querySelector(".hint")) ?? squares[squares.length >> 1];
}

/** Leaves one square in the tab order: the focused one, else where the player must play. */
export function settleBoard() {
  const squares = all("#board .square");
  const focused = squares.find((s) => s === document.activeElement);
  const last = squares.find((s) => s.id === stop);
  const hinted = playable().some((s) => s.querySelector(".hint"));
  const stays = !hinted && last?.matches(".playable");
  const next = focused ?? (stays ? last : likeliest()) ?? last ?? squares[0];
  for (const square of squares) square.tabIndex = square === next ? 0 : -1;
  stop = next?.id ?? "";
  settleCues();
}

/** Moves the focus to where the player must play. */
export function jumpToPlay() {
  (likeliest() ?? document.getElementById(stop))?.focus();
}

/**
 * Moves the focus to a small board, or to a square of a 3×3 one.
 * @param {number} number from 1 to 9
 */
export function jumpTo(number) {
  const within = all("#board.ultimate .square").filter((square) => boardOf(square) === number);
  (within[4] ?? all(`#board.size-3 #s${number - 1}`)[0])?.focus();
  if (within.length > 0) announce(about(number));
}

/** @param {string | number} subject */
const about = (subject) => document.getElementById(`about-${subject}`)?.textContent ?? "";

/**
 * The sentence that answers a question about the board. "This" square is the one
 * that has the focus or, since a touch screen reader moves none, that Tab would reach.
 * @param {string} question
 */
function answer(question) {
  const square = document.getElementById(stop);
  if (!square || (question !== "small" && question !== "destination")) return about(question);
  if (question === "small") return about(boardOf(square));
  const sends = square.dataset.sends;
  if (!sends) return word("no-destination");
  return sends.includes(" ") ? word("free-destination") : about(sends);
}

/**
 * Gives the focus back after a swap has removed the element that had it.
 * @param {string} id that element's
 */
export function recoverFocus(id) {
  const cell = id.replace(/^(s\d+)b$/, "$1");
  (document.getElementById(cell) ?? document.getElementById(stop))?.focus({ preventScroll: true });
}

/**
 * The square that a key leads to, without wrapping.
 * @param {HTMLElement} square
 * @param {string} key
 * @returns {HTMLElement | undefined}
 */
function neighbour(square, key) {
  const cell = /** @type {HTMLElement} */ (square.parentElement);
  const row = /** @type {HTMLElement} */ (cell.parentElement);
  const inRow = all(".square", row);
  /** @param {Element | null} other */
  const sameColumn = (other) => {
    const halves = other?.matches(".row") ? all(".square", other.children[[...row.children].indexOf(cell)]) : [];
    return halves[all(".square", cell).indexOf(square)] ?? halves[0];
  };
  switch (key) {
    case "ArrowLeft": return inRow[inRow.indexOf(square) - 1] ?? square;
    case "ArrowRight": return inRow[inRow.indexOf(square) + 1] ?? square;
    case "ArrowUp": return sameColumn(row.previousElementSibling) ?? square;
    case "ArrowDown": return sameColumn(row.nextElementSibling) ?? square;
    case "Home": return inRow[0];
    case "End": return inRow.pop();
  }
}

document.addEventListener("keydown", (event) => {
  const square = closest(event, "#board .square");
  if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
  const next = neighbour(square, event.key);
  if (next) {
    event.preventDefault();
    next.focus();
  } else if (/^[xo]$/i.test(event.key)) {
    // Where there is a choice of marks, a square without one says why.
    const half = square.closest(".split")?.querySelector(`.${event.key.toLowerCase()}`)?.parentElement;
    if (all("#board .split").length > 0) (half ?? square).click();
  }
});

document.addEventListener("focusin", (event) => {
  if (closest(event, "#board")) settleBoard();
});

document.addEventListener("click", (event) => {
  const question = closest(event, "[data-say]")?.dataset.say;
  if (question) announce(answer(question));

  // Reasons that many squares share are written once, on the board.
  const refused = closest(event, '[aria-disabled="true"]');
  if (!refused) return;
  event.preventDefault();
  const shared = closest(event, "#board")?.dataset;
  say(shared?.locked ?? refused.dataset.why ?? shared?.whyNot ?? "");
});
