// The pages of accounts: their forms, recovery codes and passkeys.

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

// A second press would cancel the first one's answer, with the cookie in it, and find its code spent.
const secondPress = 3000;
for (const form of all("main form.card[method=post]")) {
  let sent = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sent < secondPress) event.preventDefault();
    else sent = event.timeStamp;
  });
}

// A name that will be refused says so before the form is sent, which would clear the password.
const newName = document.querySelector("[action='/signup'] #username");
if (newName instanceof HTMLInputElement) {
  const [hint] = all("#username-hint");
  const usualHint = hint.textContent;
  /** @param {string} problem */
  const tell = (problem) => {
    newName.setCustomValidity(problem);
    hint.textContent = problem || usualHint;
    hint.classList.toggle("refused", problem !== "");
  };
  newName.addEventListener("input", () => newName.validity.customError && tell(""));
  newName.addEventListener("change", async () => {
    const username = newName.value;
    const answer = await fetch(`/signup/name?${new URLSearchParams({ username })}`, { method: "HEAD" }).catch(() => null);
    if (answer?.status === 422 && newName.value === username) tell(decodeURIComponent(answer.headers.get("Uttt-Problem") ?? ""));
  });
}

const copy = document.getElementById("copy-codes");
copy?.addEventListener("click", () => {
  getSelection()?.selectAllChildren(all("#codes")[0]);
  // Unlike the clipboard's API, this works on plain HTTP.
  if (document.execCommand("copy")) copy.textContent = copy.dataset.done ?? "";
});
