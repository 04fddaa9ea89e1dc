// The pages of accounts: showing a password, copying recovery codes, and passkeys.

import { all } from "./dom.js";
import "./passkeys.js";

for (const button of all(".reveal")) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(button.getAttribute("aria-controls") ?? ""));
  /** @param {boolean} shown */
  const show = (shown) => {
    field.type = shown ? "text" : "password";
    button.setAttribute("aria-pressed", String(shown));
  };
  button.addEventListener("click", () => show(field.type === "password"));
  // A password manager offers to save only what is sent from a password field.
  field.form?.addEventListener("submit", () => show(false));
}

const copy = document.getElementById("copy-codes");
copy?.addEventListener("click", () => {
  getSelection()?.selectAllChildren(all("#codes")[0]);
  // Unlike the clipboard's API, this works on plain HTTP.
  if (document.execCommand("copy")) copy.textContent = copy.dataset.done ?? "";
});
