// Runs before the page is drawn, so that nothing flashes, and decides whether the other
// scripts run. A browser too old for any of them runs none, and keeps its plain forms.

const root = document.documentElement;
// Browsers gained this with the syntax that htmx needs: Safari in 15.
if (CSS.supports("aspect-ratio", "1")) root.classList.add("scripted");
else document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: "script-src 'none'" }));
root.classList.toggle("sharing", "share" in navigator);

try {
  for (const name of ["theme", "coordinates", "sound", "shortcuts"]) {
    const value = localStorage.getItem(name);
    if (value) root.dataset[name] = value;
  }
} catch {} // storage is forbidden

// Safari has requestSubmit from 16, and names a submit event's button from 15.4.
if (!HTMLFormElement.prototype.requestSubmit) {
  HTMLFormElement.prototype.requestSubmit = function () {
    const button = this.appendChild(document.createElement("button"));
    button.hidden = true;
    button.click();
    button.remove();
  };
  /** @type {HTMLButtonElement | null} */
  let pressed = null;
  addEventListener("click", (event) => (pressed = /** @type {Element} */ (event.target).closest("button")), { capture: true });
  addEventListener("submit", (event) => {
    if (!event.submitter && pressed?.form === event.target) Object.defineProperty(event, "submitter", { value: pressed });
  }, { capture: true });
}
