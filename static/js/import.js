// The import form: selects the place of a refusal, and spares the upload of a file that is too large.

const text = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const file = /** @type {HTMLInputElement} */ (document.getElementById("file"));
const { start, length: size } = document.getElementById("place")?.dataset ?? {};

if (start && text.hasAttribute("aria-invalid")) {
  // A box scrolls to its selection only as it takes the focus.
  text.blur();
  text.setSelectionRange(Number(start), Number(start) + Number(size));
  text.focus();
}

file.addEventListener("change", () => {
  const most = Number(file.dataset.most);
  const tooLarge = most > 0 && (file.files?.[0]?.size ?? 0) > most;
  file.setCustomValidity(tooLarge ? (file.dataset.tooLarge ?? "") : "");
  if (!file.reportValidity()) file.value = "";
});

// With the file gone, the pasted text can be sent.
file.form?.querySelector("button")?.addEventListener("click", () => file.setCustomValidity(""));
