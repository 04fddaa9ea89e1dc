// Single-key shortcuts, and the dialog that lists them and switches them off.

import { jumpToPlay } from "./board.js";
import { all, closest, setting } from "./dom.js";

const shortcuts = setting("shortcuts", true);
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("keys"));
const checkbox = /** @type {HTMLInputElement} */ (document.getElementById("shortcuts"));

function showSetting() {
  checkbox.checked = shortcuts.on;
  document.body.classList.toggle("no-shortcuts", !shortcuts.on);
}

showSetting();
checkbox.addEventListener("change", () => {
  shortcuts.on = checkbox.checked;
  showSetting();
});
document.getElementById("show-keys")?.addEventListener("click", () => dialog.showModal());

/**
 * What a key does on this page, if anything.
 * @param {string} key in upper case
 * @returns {(() => void) | undefined}
 */
function shortcut(key) {
  const typed = document.getElementById("typed");
  const button = all("[aria-keyshortcuts]").find((b) => b.getAttribute("aria-keyshortcuts")?.toUpperCase().split(" ").includes(key));
  if (button) return () => button.click();
  if (key === "?") return () => dialog.showModal();
  if (key === "B" && document.getElementById("board")) return jumpToPlay;
  if (key === "M" && typed) return () => typed.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && closest(event, "#typed")) jumpToPlay();
  const modified = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key !== "?");
  const typing = closest(event, "input, textarea, select");
  if (!shortcuts.on || modified || typing || dialog.open || event.defaultPrevented) return;
  const run = shortcut(event.key.toUpperCase());
  if (!run) return;
  event.preventDefault();
  if (!event.repeat) run();
});
