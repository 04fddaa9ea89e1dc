// The button that prints a sheet.

document.getElementById("print")?.addEventListener("click", () => print());

export {};
