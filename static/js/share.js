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

/**
 * @param {string} url
 * @param {string} [text] to go before it
 */
async function share(url, text) {
  if (navigator.share) return navigator.share({ title: document.title, text, url }).catch(() => {}); // the player cancelled
  const value = text ? `${text} ${url}` : url;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = document.body.appendChild(Object.assign(document.createElement("input"), { value, readOnly: true, className: "spoken" }));
  say((await copy(field)) ? word("link-copied") : value);
  field.remove();
  focused?.focus();
}

document.addEventListener("click", async (event) => {
  /** @type {HTMLInputElement | null} */ (closest(event, "#link"))?.select();
  const { copy: id, share: url, shareText } = closest(event, "[data-copy], [data-share]")?.dataset ?? {};
  if (url) share(url, shareText);
  if (id) say(word((await copy(/** @type {HTMLInputElement} */ (document.getElementById(id)))) ? "copied" : "selected"));
});
