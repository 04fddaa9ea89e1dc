// Messages in the status line that need no round trip.

let fading = 0;

/**
 * Shows and announces a message in place of whose turn it is.
 * @param {string} text
 * @param {boolean} [lasting] keep it until the page next changes
 */
export function say(text, lasting = false) {
  const notice = document.getElementById("said");
  const status = notice?.parentElement;
  if (!notice || !status) return;
  notice.innerHTML = '<svg class="icon notice" aria-hidden="true"><use href="#i-notice"></use></svg><span></span>';
  notice.lastElementChild?.append(text + " ");
  notice.classList.remove("long");
  status.classList.add("noticed");
  showNoticeOnScreen();
  clearTimeout(fading);
  if (!lasting) fading = setTimeout(unsay, 4000);
}

/** Floats the notice over the page for a while if the status line is scrolled out of sight. */
export function showNoticeOnScreen() {
  const notice = document.querySelector(".noticed #said");
  if (!notice?.parentElement || notice.parentElement.getBoundingClientRect().top > -10) return;
  notice.classList.add("floating");
  setTimeout(() => notice.classList.remove("floating"), 4000);
}

/** Shows whose turn it is again. */
export function unsay() {
  document.getElementById("status")?.classList.remove("noticed");
}

/**
 * To be called after the server has answered a request. Screen readers speak only
 * changes, so a repeated notice, such as a second hint, is put in afresh.
 * @param {string | undefined} before the status line's text before the request
 */
export function announceAgain(before) {
  const notice = document.getElementById("said");
  if (notice?.textContent && statusText() === before) {
    notice.replaceChildren(...notice.cloneNode(true).childNodes);
  }
}

/** Keeps a timer from hiding a notice that the server has since sent. */
export function keepNotice() {
  clearTimeout(fading);
}

export function statusText() {
  return document.getElementById("status")?.textContent ?? undefined;
}

let quieting = 0;

/** Takes away a sentence about a board that has since changed. */
export function unannounce() {
  document.getElementById("announcer")?.replaceChildren();
}

/**
 * Speaks and briefly shows a sentence by itself, where the status line would be
 * read out whole. A new element makes a repeated one news.
 * @param {string} text
 */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  const sentence = document.createElement("p");
  sentence.textContent = text;
  announcer?.replaceChildren(sentence);
  clearTimeout(quieting);
  quieting = setTimeout(() => sentence.remove(), 3000 + 50 * text.length);
}
