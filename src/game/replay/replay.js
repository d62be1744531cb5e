// Steps through each `.replay`. It listens on the document, so a replay may be added later.
/* global document */
"use strict";

(() => {
  function step(replay, by) {
    const slider = replay.querySelector("input");
    slider.valueAsNumber += by;
    [...replay.querySelector(".replay-steps").children].forEach((shown, at) => {
      shown.hidden = at !== slider.valueAsNumber;
    });
  }

  document.addEventListener("input", ({ target }) => {
    const replay = target.closest(".replay");
    if (replay) step(replay, 0);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".replay [data-by]");
    if (button) step(button.closest(".replay"), Number(button.dataset.by));
  });

  // The slider has arrow keys of its own.
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const replay = target.closest(".replay") ?? target.closest("details[open]")?.querySelector(".replay");
    if (by && replay && !event.altKey && !target.matches("input")) {
      event.preventDefault();
      step(replay, by);
    }
  });
})();
