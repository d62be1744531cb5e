
// Moves the scoreboard: rows that change places, and a wall that nobody can scroll.

const TOUR_MS = 10000;

// Runs `change`, and lets each row slide from its old place to its new one.
function slideRows(change) {
  const rows = all(".board tr[id]").map((row) => [row, row.offsetTop]);
  change();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [row, top] of rows.filter(([row, top]) => row.offsetTop !== top)) {
    const from = `translateY(${top - row.offsetTop}px)`;
    row.animate({ transform: [from, "none"] }, { duration: 900, easing: "ease-in-out" });
  }
}

// The reveal keeps the next cell in view, and ends with the winners. The style sheet pins the row
// that it has just shown.
let followed = null;

function followReveal(behavior = "auto") {
  if (!document.querySelector(".projection #board:not([data-tour])")) return (followed = null);
  const row = document.querySelector(".board tr:has(.next)");
  const place = row ? `${row.id} ${row.rowIndex} ${row.querySelector(".next").cellIndex}` : "top";
  if (place === followed) return;
  followed = place;
  // Not `scrollIntoView`, which would aim at where the row is in the middle of its slide.
  const table = row?.offsetParent.getBoundingClientRect().top + scrollY;
  const above = row?.previousElementSibling;
  const top = above ? above.offsetTop + above.offsetHeight : 0;
  scrollTo({ top: row ? table + top - innerHeight / 2 : 0, behavior });
}

// Enter reveals the next cell, wherever the last click left the focus.
addEventListener("keydown", (event) => {
  const button = document.querySelector("#next button");
  if (!button || event.key !== "Enter" || event.target.closest("a, button")) return;
  button.click();
});

// Shows one screen of whole rows after another, and after the last, the next page or the first.
async function tour() {
  const board = document.querySelector("[data-tour]");
  const head = board?.querySelector("thead");
  if (!head) return;
  const bottom = board.querySelector("footer").getBoundingClientRect().top;
  const cut = all("tbody tr", board).find((row) => row.getBoundingClientRect().bottom > bottom + 1);
  if (cut) {
    const below = parseFloat(getComputedStyle(head).top) + head.offsetHeight;
    return scrollBy(0, cut.getBoundingClientRect().top - below);
  }
  history.replaceState(null, "", location.pathname + board.dataset.tour);
  await refresh();
  scrollTo({ top: 0, behavior: "instant" });
}

addEventListener("DOMContentLoaded", () => {
  if (!document.querySelector(".projection")) return;
  history.scrollRestoration = "manual";
  setInterval(tour, TOUR_MS);
});
