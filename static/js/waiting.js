// What waits for the visitor: the bar in the header, the tab's title, and the call when it is news.

const bar = () => document.getElementById("waiting");
const errands = () => /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll("#waiting [data-news]")]);

const title = /** @type {HTMLTitleElement} */ (document.querySelector("title"));
/** The page's own title, and what we last made of it. */
let plain = title.dataset.plain ?? document.title;
let marked = document.title;

function markTitle() {
  if (document.title !== marked) plain = document.title;
  const wanted = bar()?.dataset.title?.replace("{}", () => plain) ?? plain;
  if (document.title !== wanted) document.title = wanted;
  marked = document.title;
}

new MutationObserver(markTitle).observe(title, { childList: true });

/** @type {Promise<void> | undefined} */
let ringing;

/** Sounds the call, if sound is on, and resolves when it is over. */
export async function ring() {
  if (document.documentElement.dataset.sound !== "true") return;
  if (!ringing) document.dispatchEvent(new Event("uttt:call"));
  await (ringing ??= new Promise((resolve) => setTimeout(resolve, 600)));
  ringing = undefined;
}

/** @param {HTMLAnchorElement} errand */
function announce(errand) {
  const sentence = Object.assign(document.createElement("span"), { textContent: [...errand.querySelectorAll("b, span")].map((part) => part.textContent).join("\n") });
  document.getElementById(errand.matches(".urgent") ? "urgent-news" : "news")?.replaceChildren(sentence);
  setTimeout(() => sentence.remove(), 10_000);
  if ("ring" in errand.dataset) ring();
}

/** @param {string} html the bar as the server has drawn it */
export function showWaiting(html) {
  const old = bar();
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  if (!old || !fresh || old.isEqualNode(fresh)) return;
  const known = errands().map(({ dataset }) => dataset.news);
  const hadFocus = old.contains(document.activeElement);
  old.replaceWith(fresh);
  if (hadFocus) (fresh.querySelector("a") ?? /** @type {HTMLElement} */ (document.querySelector(".brand"))).focus();
  fresh.parentElement?.classList.toggle("has-errands", fresh.querySelector("a") !== null);
  markTitle();

  const news = errands().find(({ dataset }) => !known.includes(dataset.news));
  if (!news) return;
  announce(news);
  // A room's host may play while another tab is on the wall.
  if ("go" in news.dataset && !document.hidden && !document.querySelector("#main.projector")) ring().then(() => location.assign(news.href));
}

// The game may have begun between two pages.
for (const errand of errands().filter((errand) => errand.matches(".urgent"))) setTimeout(announce, 500, errand);
