// The lists of games: their dates in the reader's time zone, and filters that apply at once.

const language = document.documentElement.lang;
const locales = [...navigator.languages.filter((locale) => locale.startsWith(language)), language];

function showLocalDates() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString(locales, { day: "numeric", month: "short", year: "numeric" });
  }
}

showLocalDates();
document.addEventListener("htmx:after:swap", showLocalDates);
document.addEventListener("change", (event) => {
  if (event.target instanceof HTMLSelectElement && event.target.form?.id === "filters") document.getElementById("filter")?.click();
});
