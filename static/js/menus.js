// The chip and "More", which are <details>, close as a menu should.

import { all, closest } from "./dom.js";
import { holdBoard } from "./fresh.js";

/**
 * Closes them, taking the focus back to the button if it was within.
 * @param {HTMLElement | null} [except]
 */
function close(except) {
  for (const popup of all(".popup[open]")) {
    const whole = popup.closest("#menus") ?? popup;
    if (whole.contains(except ?? null)) continue;
    if (whole.contains(document.activeElement)) popup.querySelector("summary")?.focus();
    for (const details of [popup, ...all("details", popup)]) details.removeAttribute("open");
  }
}

/** Folds the menus as the game says, since an update of the game leaves them alone. */
export function settleMenus() {
  const menus = document.getElementById("menus");
  const state = document.getElementById("game")?.dataset.menus;
  if (menus && state) menus.className = `menus ${state}`;
  if (state === "unfolded") document.getElementById("chip")?.removeAttribute("open");
}

// A tap that only dismisses a menu must not play the square under it, nor must the
// second of two on a button in the menu.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 0 && closest(event, "#board") && all(".popup[open]").length > 0) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (event.detail > 0 && closest(event, ".popup :is(button, a)")) holdBoard();
    close(closest(event, "button, a") ? null : closest(event, "*"));
  },
  { capture: true },
);

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || all(".popup[open]").length === 0) return;
  event.preventDefault();
  close();
}, { capture: true });

document.addEventListener("keyup", (event) => {
  if (event.key === "Tab") close(closest(event, "*"));
});
