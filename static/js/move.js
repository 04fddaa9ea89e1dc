// A move on the socket, whose answer is made to look like that to a post.

/** @type {{resolve: (answer: Response) => void, reject: () => void, shown: Promise<unknown>} | undefined} */
let moving;

/** @returns {Promise<Response>} the answer to the move that has just been sent */
export function awaitAnswer() {
  const shown = new Promise((resolve) => document.addEventListener("htmx:finally:request", resolve, { once: true }));
  shown.then(() => (moving = undefined));
  return new Promise((resolve, reject) => (moving = { resolve, reject, shown }));
}

/**
 * Hands a message to the move that waits for it.
 * @param {string} kind
 * @param {string} html
 * @returns {Promise<unknown> | undefined} its being shown, unless it answers no move
 */
export function takeAnswer(kind, html) {
  if (!moving || (kind !== "played" && kind !== "refused")) return;
  moving.resolve(new Response(html, { status: kind === "played" ? 200 : 422, headers: { "Uttt-Page": "1" } }));
  return moving.shown;
}

/** Tells the move that waits, if one does, that no answer will come. */
export const giveUpAnswer = () => moving?.reject();
