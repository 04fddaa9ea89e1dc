// The analysis page's comment field and Share button.

import { closest } from "./dom.js";

const commentField = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("comment"));

/** Whether the next swap brings the short link that was asked for. */
let sharing = false;

document.addEventListener("click", (event) => {
  sharing = closest(event, "#share-study") !== null;
  if (closest(event, "#annotate:not([open]) summary")) setTimeout(() => commentField()?.focus());
});

// A comment is saved when its field is left, so that going on to another move cannot lose it.
document.addEventListener("change", (event) => {
  if (closest(event, "#comment")) commentField()?.form?.requestSubmit();
});

document.addEventListener("keydown", (event) => {
  const done = event.key === "Escape" || (event.key === "Enter" && !event.isComposing);
  if (!done || !closest(event, "#comment")) return;
  event.preventDefault();
  document.getElementById("comment-on")?.focus();
  document.getElementById("annotate")?.removeAttribute("open");
});

document.addEventListener("htmx:after:swap", () => {
  const field = commentField();
  // A field that has been typed in keeps its text through a swap, whichever move it is now for.
  if (field && field !== document.activeElement) field.value = field.defaultValue;
  if (sharing) {
    document.getElementById("copy-link")?.focus();
    document.getElementById("copy-link")?.click();
  }
  sharing = false;
});
