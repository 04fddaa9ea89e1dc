// The notice that the page may be out of step. It has a place of its own, so nothing
// but the end of the trouble takes it away.

/** @typedef {"live" | "request"} Source */

/** @type {Record<Source, {sentence: string, timer: number}>} */
const sources = { live: { sentence: "", timer: 0 }, request: { sentence: "", timer: 0 } };

/**
 * @param {Source} source
 * @param {string} sentence to show, or "" once all is well
 */
export function trouble(source, sentence) {
  clearTimeout(sources[source].timer);
  sources[source] = { sentence, timer: 0 };
  const text = sources.live.sentence || sources.request.sentence;
  const notice = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  if (notice.textContent !== text) notice.textContent = text;
  document.body.classList.toggle("out-of-step", text !== "");
}

/**
 * Reports trouble unless it is over within a moment.
 * @param {Source} source
 * @param {string} sentence
 */
export function doubt(source, sentence) {
  if (!sources[source].sentence) sources[source].timer ||= setTimeout(() => trouble(source, sentence), 2000);
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * How long to wait before another try, spread so that a crowd does not return at once.
 * @param {number} failures
 */
export const backoff = (failures) => Math.min(250 * 2 ** failures, 3000) * (1 + Math.random() / 2);
