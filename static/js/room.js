// The pages of rooms: times in the reader's zone, countdowns, and boards that fill a wall.

import "./dates.js";
import { announce } from "./status.js";

/** When the page was last drawn, by the server whose countdowns it shows. */
let drawn = performance.now();

/** @type {EventTarget[]} the form last sent and all that lay around it, from the inside out */
let around = [];

/** @param {number} n */
const twoDigits = (n) => String(n).padStart(2, "0");

function tick() {
  const counter = /** @type {HTMLElement | null} */ (document.querySelector("#countdown [data-left]"));
  const left = Number(counter?.dataset.left);
  if (!counter || left <= 0) return;
  const seconds = Math.max(0, Math.ceil((left - (performance.now() - drawn)) / 1000));
  const minutes = Math.floor(seconds / 60);
  const larger = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  counter.textContent = `${larger}:${twoDigits(seconds % 60)}`;
}

/** A board's card is so much taller than wide, with its names. */
const cardShape = 1.37;

/** Chooses the columns with which the boards are largest, and all on the screen. */
function fitWall() {
  const wall = document.getElementById("wall");
  const boards = wall?.querySelectorAll(".gallery li").length;
  if (!wall || !boards) return;
  let best = { columns: 1, width: 0 };
  for (let columns = 1; columns <= boards; columns++) {
    const width = Math.min(wall.clientWidth / columns, wall.clientHeight / Math.ceil(boards / columns) / cardShape);
    if (width > best.width) best = { columns, width };
  }
  document.documentElement.style.setProperty("--wall-columns", String(best.columns));
  document.documentElement.style.setProperty("--wall-card", `${Math.floor(best.width)}px`);
}

/**
 * Says which zone a form's time is in, as it will be on that day.
 * @param {HTMLFormElement} form
 */
function stateZone(form) {
  const starts = /** @type {HTMLInputElement | null} */ (form.querySelector("[name=starts]"));
  const zone = /** @type {HTMLInputElement | null} */ (form.querySelector("[name=zone]"));
  if (!starts?.value || !zone) return;
  const behind = new Date(starts.value).getTimezoneOffset();
  zone.value = `${behind > 0 ? "-" : "+"}${twoDigits(Math.floor(Math.abs(behind) / 60))}:${twoDigits(Math.abs(behind) % 60)}`;
}

/** The next update would take a refusal off a live page, and it may be out of sight. */
function floatRefusal() {
  const refusal = document.querySelector("main[data-address] #refusal");
  if (refusal?.textContent) announce(refusal.textContent.trim());
  refusal?.remove();
}

/** Once a button has done away with itself, moves the focus, and so the screen, to the start of what is left around it. */
function keepPlace() {
  const [form, ...outer] = around.filter((part) => part instanceof Element);
  if (form?.isConnected) return; // someone else's change may come before the answer
  around = [];
  for (const part of outer.filter(({ id }) => id)) {
    if (document.activeElement !== document.body) return;
    /** @type {HTMLElement | null} */ (part.querySelector("[tabindex], summary, a"))?.focus();
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

/** @param {HTMLInputElement[]} boxes */
function toggleBoxes(boxes) {
  const all = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !all;
}

function settle() {
  floatRefusal();
  drawn = performance.now();
  fitWall();
  keepPlace();
}

/** @param {SubmitEvent} event */
function prepare(event) {
  around = event.composedPath();
  stateZone(/** @type {HTMLFormElement} */ (event.target));
}

document.addEventListener("submit", prepare, { capture: true });
for (const movingOn of ["pointerdown", "wheel"]) document.addEventListener(movingOn, () => (around = []), { passive: true });
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.id === "full-screen") toggleFullScreen();
  if (event.target.matches(".tick-all")) toggleBoxes([...(event.target.closest("fieldset")?.querySelectorAll("input") ?? [])]);
});
document.addEventListener("htmx:after:swap", settle);
addEventListener("resize", fitWall);
setInterval(tick, 250);
settle();
