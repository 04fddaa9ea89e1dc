// Single-key shortcuts, and the dialog that lists them and switches them off.

import { jumpTo, jumpToPlay } from "./board.js";
import { all, closest } from "./dom.js";
import { isOn } from "./settings.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("keys"));

/**
 * Safari has showModal and close from 15.4.
 * @param {boolean} open
 */
function showKeys(open) {
  if (!dialog.showModal) dialog.toggleAttribute("open", open);
  else if (open) dialog.showModal();
  else dialog.close();
  if (open) document.getElementById("close-keys")?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const button = closest(event, "#show-keys, #close-keys");
  if (button) showKeys(button.id === "show-keys");
});

/**
 * What a key does on this page, if anything.
 * @param {string} key in upper case
 * @returns {(() => void) | undefined}
 */
function shortcut(key) {
  const typed = document.getElementById("typed");
  const button = all("[aria-keyshortcuts]").find((b) => b.getAttribute("aria-keyshortcuts")?.toUpperCase().split(" ").includes(key));
  if (button) return () => button.click();
  if (key === "?") return () => showKeys(true);
  if (key === "M" && typed) return () => typed.focus();
  if (!document.getElementById("board")) return;
  if (key === "B") return jumpToPlay;
  if (/^[1-9]$/.test(key)) return () => jumpTo(Number(key));
}

document.addEventListener("keydown", (event) => {
  const { key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (dialog.hasAttribute("open")) {
    if (key === "Escape") showKeys(false);
    return;
  }
  if (key === "Escape") {
    if (closest(event, "#typed")) return jumpToPlay();
    all("#board .picked .square")[0]?.click(); // puts the piece down
  }
  // A menu keeps its arrows, but H on Level asks for a hint and does not choose Hard.
  const typing = closest(event, "input:not([type=checkbox]), textarea") || (closest(event, "select") && key.length > 1);
  // Some keyboards need Shift for a digit.
  if (!isOn("shortcuts") || typing || (event.shiftKey && !/^[?\d]$/.test(key))) return;
  const run = shortcut(key.toUpperCase());
  if (!run) return;
  event.preventDefault();
  if (!event.repeat) run();
});
