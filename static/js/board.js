// The board as one tab stop with arrow keys, and aiming by touch on small squares.

import { all, closest } from "./dom.js";
import { say } from "./status.js";

/** The ID of the square that Tab reaches. */
let stop = "";
let touched = false;

const playable = () => all("#board .playable");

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
}

/** Moves the focus to where the player must play. */
export function jumpToPlay() {
  (likeliest() ?? document.getElementById(stop))?.focus();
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
    return halves[[...cell.children].indexOf(square)] ?? halves[0];
  };
  switch (key) {
    case "ArrowLeft": return inRow[inRow.indexOf(square) - 1] ?? square;
    case "ArrowRight": return inRow[inRow.indexOf(square) + 1] ?? square;
    case "ArrowUp": return sameColumn(row.previousElementSibling) ?? square;
    case "ArrowDown": return sameColumn(row.nextElementSibling) ?? square;
    case "Home": return inRow[0];
    case "End": return inRow.at(-1);
  }
}

document.addEventListener("keydown", (event) => {
  touched = false;
  const square = closest(event, "#board .square");
  if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
  const next = neighbour(square, event.key);
  if (next) {
    event.preventDefault();
    next.focus();
  } else if (/^[xo]$/i.test(event.key)) {
    const half = square.closest(".split")?.querySelector(`.${event.key.toLowerCase()}`);
    half?.parentElement?.click();
  }
});

document.addEventListener("focusin", (event) => {
  if (closest(event, "#board")) settleBoard();
});

document.addEventListener("pointerdown", (event) => {
  touched = event.pointerType !== "mouse";
});

document.addEventListener("click", (event) => {
  const refused = closest(event, "[data-why]");
  if (refused) {
    event.preventDefault();
    say(closest(event, "#board")?.dataset.locked || (refused.dataset.why ?? ""));
    return;
  }
  const square = closest(event, "#board[data-aim] .playable:not(.aimed)");
  if (square && touched && event.detail > 0) {
    event.preventDefault();
    for (const other of all(".aimed")) other.classList.remove("aimed");
    square.classList.add("aimed");
    say(`Tap ${square.getAttribute("value")} again to play there.`, true);
  }
});
