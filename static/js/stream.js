// The way to follow a game where a proxy lets no socket through: whole states as
// server-sent events. Only a tab in view keeps one, since a browser has six connections.

import { word } from "./dom.js";
import { show } from "./patch.js";
import { backoff, doubt, trouble } from "./trouble.js";

/** The server sends something at least every 20 s. */
const silence = 25_000;

/** @type {EventSource | undefined} */
let source;
let path = "";
let timer = 0;
let failures = 0;

/** @param {string} game its address, or "" for none */
export function follow(game) {
  path = game;
  source?.close();
  clearTimeout(timer);
  if (!path || document.hidden) return;
  doubt("live", word("reconnecting"));
  timer = setTimeout(follow, silence, path);
  source = new EventSource(`${path}/events`);
  source.addEventListener("ping", alive);
  source.addEventListener("deleted", () => location.reload());
  source.addEventListener("message", ({ data, lastEventId }) => {
    alive();
    const shown = document.getElementById("game")?.dataset;
    if (shown?.path === path && lastEventId !== `${shown.revision} ${shown.presence}` && parseInt(lastEventId) >= Number(shown.revision)) show("game", data);
  });
  // A browser gives up for good on an error status, so the retrying is ours.
  source.addEventListener("error", () => {
    source?.close();
    clearTimeout(timer);
    doubt("live", word("reconnecting"));
    timer = setTimeout(follow, backoff(failures++), path);
  });
}

function alive() {
  failures = 0;
  trouble("live", "");
  clearTimeout(timer);
  timer = setTimeout(follow, silence, path);
}

document.addEventListener("visibilitychange", () => follow(path));
