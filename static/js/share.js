// Copying and sharing. On plain HTTP browsers offer neither, and the field is selected instead.

import { closest } from "./dom.js";
import { say } from "./status.js";

export function settleShare() {
  document.getElementById("share")?.toggleAttribute("hidden", !navigator.share);
}

/**
 * @param {string | undefined} id
 * @returns {HTMLInputElement}
 */
const field = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id ?? ""));

document.addEventListener("click", async (event) => {
  if (closest(event, "#link")) field("link").select();
  if (closest(event, "#share")) navigator.share({ url: field("link").value }).catch(() => {}); // the player cancelled

  const button = closest(event, "[data-copy]");
  if (!button) return;
  const source = field(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.value);
    say("Copied.");
  } catch {
    source.focus();
    source.select();
    say(document.execCommand("copy") ? "Copied." : "It is selected, ready for you to copy.");
  }
});
