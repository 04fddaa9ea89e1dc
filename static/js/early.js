// Runs before the page is drawn, so that nothing flashes, and in browsers too old
// for the modules, which keep their plain forms. Hence the old syntax.

(function () {
  var root = document.documentElement;
  // Browsers gained this with the syntax that htmx needs: Safari in 15.
  if (window.CSS && CSS.supports("aspect-ratio", "1")) root.classList.add("scripted");
  if ("share" in navigator) root.classList.add("sharing");

  try {
    ["theme", "coordinates", "sound", "shortcuts"].forEach(function (name) {
      var value = localStorage.getItem(name);
      if (value) root.setAttribute("data-" + name, value);
    });
  } catch (forbidden) {}

  // Safari has requestSubmit from 16, and names a submit event's button from 15.4.
  var form = HTMLFormElement.prototype;
  if (form.requestSubmit) return;
  form.requestSubmit = function () {
    var button = this.appendChild(document.createElement("button"));
    button.hidden = true;
    button.click();
    button.remove();
  };
  /** @type {HTMLButtonElement | null} */
  var pressed = null;
  addEventListener("click", function (event) {
    pressed = /** @type {Element} */ (event.target).closest("button");
  }, true);
  addEventListener("submit", function (event) {
    if (!event.submitter && pressed && pressed.form === event.target) Object.defineProperty(event, "submitter", { value: pressed });
  }, true);
})();
