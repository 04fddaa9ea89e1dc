// Brings a live page up to date: it is fetched again, and morphed to match.

import { show } from "./patch.js";
import { ring } from "./waiting.js";

/** Set when the page may be behind. */
let stale = false;
let fetching = false;
/** Counts the visitor's own requests, whose answers may be newer than ours. */
let requests = 0;
let requesting = false;

export async function refresh() {
  const { address, present } = document.getElementById("main")?.dataset ?? {};
  stale = true;
  if (!address || fetching || requesting || (document.hidden && !present)) return;
  stale = false;
  fetching = true;
  try {
    await load(address);
  } catch {
    stale = true;
    await new Promise((resolve) => setTimeout(resolve, 3000));
  }
  fetching = false;
  if (stale) refresh();
}

/** @param {string} address */
async function load(address) {
  const before = requests;
  const answer = await fetch(address, { headers: { "HX-Request": "true" } });
  const html = await answer.text();
  if (!answer.headers.has("Uttt-Page") || answer.status >= 429) throw new Error(answer.statusText);
  if (requests !== before) stale = true;
  else if (answer.redirected && new URL(answer.url).pathname !== location.pathname) return leaveFor(answer.url);
  else await show("main", withNotice(html));
}

/**
 * Keeps the answer to the visitor's last post, such as a refusal, which a fresh page lacks.
 * @param {string} html
 */
function withNotice(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const place of fresh.content.querySelectorAll("#refusal, [data-keep]")) place.replaceWith(document.getElementById(place.id)?.cloneNode(true) ?? place);
  return fresh.innerHTML;
}

/**
 * Never returns, so that no later look interrupts it. Back skips a page that would only send the visitor on again.
 * @param {string} url
 */
async function leaveFor(url) {
  if (document.getElementById("main")?.dataset.present) await ring();
  location.replace(url);
  return new Promise(() => {});
}

document.addEventListener("htmx:before:request", () => {
  requests++;
  requesting = true;
});
document.addEventListener("htmx:finally:request", () => {
  requesting = false;
  if (stale) refresh();
});
