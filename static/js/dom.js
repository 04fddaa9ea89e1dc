// Small helpers for the other modules.

/**
 * The nearest element around an event's target that matches a selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Every element that matches a selector.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @type {Record<string, string>} */
const catalogue = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

/**
 * A sentence of the catalogue's section for the script, in the page's language.
 * @param {string} key
 * @param {Record<string, string>} [values] for its placeholders
 */
export function word(key, values = {}) {
  return catalogue[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
