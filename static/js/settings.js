// The choices that this browser remembers. They stand as data attributes on the root
// element, where early.js puts them and the stylesheets read them.

import { all, closest } from "./dom.js";

const chosen = document.documentElement.dataset;

/** @type {Record<string, string>} */
const defaults = { theme: "system", shortcuts: "true" };

/** @param {string} name */
const setting = (name) => chosen[name] ?? defaults[name];

/** @param {string} name */
export const isOn = (name) => setting(name) === "true";

/**
 * @param {string} name
 * @param {string | boolean} value
 */
export function choose(name, value) {
  chosen[name] = String(value);
  try {
    localStorage.setItem(name, String(value));
  } catch {} // where storage is forbidden, the choice lasts for this page
  settleSettings();
}

/** Makes every control show its setting, and the browser's own bars follow the theme. */
export function settleSettings() {
  for (const input of /** @type {HTMLInputElement[]} */ (all("[data-setting]"))) {
    input.checked = setting(input.dataset.setting ?? "") === (input.type === "radio" ? input.value : "true");
  }
  document.getElementById("sound")?.setAttribute("aria-pressed", String(isOn("sound")));
  if (!chosen.theme) return;
  for (const meta of all("[name=theme-color]")) meta.setAttribute("content", getComputedStyle(document.body).backgroundColor);
}

document.addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement | null} */ (closest(event, "[data-setting]"));
  if (input) choose(input.dataset.setting ?? "", input.type === "radio" ? input.value : input.checked);
});
