// The lists of games: their dates in the reader's time zone, and filters that apply at once.

import "./dates.js";

document.addEventListener("change", (event) => {
  if (event.target instanceof HTMLSelectElement && event.target.form?.id === "filters") document.getElementById("filter")?.click();
});
