// Counts down the clocks that the server drew, and warns of low time. The server alone
// judges time. Only a game with a clock loads this.

import { all, closest, word } from "./dom.js";
import { announce } from "./status.js";

/** The reading of the running clock, and when the page got it. */
let reading = { key: "", at: 0 };
/** @type {Set<string>} the clocks whose low time has been told */
const warned = new Set();
let timer = 0;

/**
 * Writes a time as the server does.
 * @param {number} left in milliseconds
 */
function face(left) {
  const [hours, minutes, seconds] = [left / 3600_000, (left / 60_000) % 60, (left / 1000) % 60].map(Math.floor);
  const padded = (/** @type {number} */ n) => String(n).padStart(2, "0");
  if (hours >= 24) return word("days-hours", { days: String(Math.floor(hours / 24)), hours: String(hours % 24) });
  if (hours > 0) return `${hours}:${padded(minutes)}:${padded(seconds)}`;
  return `${minutes}:${padded(seconds)}${left < 10_000 ? `.${Math.floor((left % 1000) / 100)}` : ""}`;
}

/**
 * Speaks and sounds once, and again only after the clock has well recovered.
 * @param {HTMLElement} clock
 * @param {number} left
 */
function warn(clock, left) {
  const low = Number(clock.dataset.low);
  if (left > 1.5 * low) warned.delete(clock.id);
  if (left > low || left === 0 || warned.has(clock.id) || !clock.hasAttribute("data-own")) return;
  warned.add(clock.id);
  announce(word(left > 60_000 ? "low-minutes" : "low-seconds", { left: String(Math.ceil(left / (left > 60_000 ? 60_000 : 1000))) }));
  document.dispatchEvent(new CustomEvent("uttt:sound", { detail: "low" }));
}

/** @param {number} now by the time of day, which goes on while a device sleeps */
function tick(now = Date.now()) {
  clearTimeout(timer);
  const running = all(".clock[data-as-of]");
  if (running.length === 0) return;
  const { asOf, left: drawn, low } = running[0].dataset;
  const key = `${running[0].id} ${asOf} ${drawn}`;
  if (key !== reading.key) reading = { key, at: now };
  const left = Math.max(Number(drawn) - Math.max(Date.now() - reading.at, 0), 0);
  for (const clock of running) {
    if (clock.textContent !== face(left)) clock.textContent = face(left);
    clock.classList.toggle("low", left <= Number(low));
  }
  warn(running[0], left);
  if (left > 0) timer = setTimeout(() => tick(), (left % (left <= 10_000 ? 100 : 1000)) + 1);
}

document.addEventListener("htmx:after:swap", () => tick());
document.addEventListener("visibilitychange", () => tick());

document.addEventListener("click", (event) => {
  if (!closest(event, "#say-clocks")) return;
  announce(all("#clocks .clock").map((clock) => word("clock-reading", { clock: clock.getAttribute("aria-label") ?? "", time: clock.textContent ?? "" })).join(" "));
});

// The clocks of a page that has only just loaded were read as it began to arrive.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
tick(Date.now() - (navigation && !navigation.loadEventEnd ? performance.now() - navigation.responseStart : 0));
