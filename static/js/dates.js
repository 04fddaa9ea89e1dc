// Dates in the reader's time zone, written as the server writes them.

// The site's English is British.
const locale = document.documentElement.lang.replace(/^en$/, "en-GB");

/** @type {Intl.DateTimeFormatOptions} */
const day = { day: "numeric", month: "short", year: "numeric" };

function showLocalDates() {
  for (const time of document.querySelectorAll("time")) {
    const exact = time.hasAttribute("data-exact");
    time.textContent = new Date(time.dateTime).toLocaleString(locale, exact ? { ...day, hour: "2-digit", minute: "2-digit" } : day);
  }
}

showLocalDates();
document.addEventListener("htmx:after:swap", showLocalDates);

export {};
