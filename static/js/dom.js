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

/**
 * A switch that this browser remembers, unless it forbids storage.
 * @param {string} name
 * @param {boolean} initial
 */
export function setting(name, initial) {
  let on = initial;
  try {
    on = (localStorage.getItem(name) ?? String(initial)) === "true";
  } catch {}
  return {
    get on() {
      return on;
    },
    set on(value) {
      on = value;
      try {
        localStorage.setItem(name, String(value));
      } catch {}
    },
  };
}
