// A patch is the elements that have changed, the inner ones first. Within one, a
// comment holds the ID of an element that belongs there.

import { all } from "./dom.js";

/**
 * The page's main element as a patch leaves it, with any new title. The page is not touched.
 * @param {string} patch
 */
export function patched(patch) {
  const template = document.createElement("template");
  template.innerHTML = patch;
  const page = document.createElement("div");
  page.innerHTML = document.getElementById("main")?.outerHTML ?? "";
  /** @type {Map<string, Element>} */
  const byID = new Map(all("[id]", page).map((element) => [element.id, element]));
  for (const part of [...template.content.children]) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_COMMENT);
    const places = [];
    while (walker.nextNode()) places.push(/** @type {Comment} */ (walker.currentNode));
    for (const place of places) place.replaceWith(byID.get(place.data) ?? "");
    if (part.id) byID.get(part.id)?.replaceWith(part);
    else page.prepend(part);
    byID.set(part.id, part);
  }
  return page.innerHTML;
}

/**
 * Makes an element of the page look like some markup, keeping its focus and whatever is typed.
 * @param {string} id
 * @param {string} text
 */
export function show(id, text) {
  const target = document.getElementById(id);
  return target && htmx.swap({ text, target, swap: "outerMorph", sourceElement: document.body });
}
