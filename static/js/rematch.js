// Takes an onlooker to the rematch as it begins, unless they are looking back.

const game = () => ({ ...document.getElementById("game")?.dataset });

let before = game();

document.addEventListener("htmx:after:swap", () => {
  const now = game();
  if (now.rematch && !before.rematch && now.path === before.path && !now.view?.includes("ply=")) location.assign(now.rematch);
  before = now;
});
