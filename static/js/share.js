// Copying and sharing. On plain HTTP browsers offer neither, and a field is selected instead.

import { closest, word } from "./dom.js";
import { say } from "./status.js";

/**
 * Reports whether a field's text is on the clipboard. If not, it is selected.
 * @param {HTMLInputElement} field
 */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus({ preventScroll: true });
    field.select();
    return document.execCommand("copy");
  }
}

/** @param {string} url */
async function share(url) {
  if (navigator.share) return navigator.share({ title: document.title, url }).catch(() => {}); // the player cancelled
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = document.body.appendChild(Object.assign(document.createElement("input"), { value: url, readOnly: true, className: "spoken" }));
  say((await copy(field)) ? word("link-copied") : url);
  field.remove();
  focused?.focus();
}

document.addEventListener("click", async (event) => {
  /** @type {HTMLInputElement | null} */ (closest(event, "#link"))?.select();
  const { copy: id, share: url } = closest(event, "[data-copy], [data-share]")?.dataset ?? {};
  if (url) share(url);
  if (id) say(word((await copy(/** @type {HTMLInputElement} */ (document.getElementById(id)))) ? "copied" : "selected"));
});
