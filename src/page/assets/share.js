// Steps through a review that has been written as one file. The page holds every piece of every frame, and
// `data-in` lists the frames that a piece belongs to, such as "3 7-12". This script only shows and hides them.

const viewer = /** @type {HTMLElement} */ (document.querySelector("[data-overlays]"));
const slider = /** @type {HTMLInputElement} */ (viewer.querySelector(".slider"));
const last = Number(slider.max);
/** The word of each overlay, in the order of their frames. The first stands for none. */
const overlays = (viewer.dataset.overlays ?? "").split(" ");
const mistakes = (viewer.dataset.mistakes ?? "").split(" ").filter(Boolean).map(Number);
const pieces = Array.from(viewer.querySelectorAll("[data-in]"), (element) => ({
  element,
  runs: (element.getAttribute("data-in") ?? "").split(" ").map((run) => run.split("-").map(Number)),
}));

let at = slider.valueAsNumber;
let overlay = 0;

function show() {
  const frame = overlay * (last + 1) + at;
  for (const { element, runs } of pieces) {
    element.toggleAttribute("hidden", !runs.some(([from = 0, to = from]) => from <= frame && frame <= to));
  }
  for (const button of viewer.querySelectorAll("[aria-pressed]")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-action") === overlays[overlay]));
  }
  slider.valueAsNumber = at;
}

/** The move that a word leads to, if it leads to one. @param {string} word */
function destination(word) {
  /** @type {Record<string, number | undefined>} */
  const places = {
    start: 0,
    back: at - 1,
    next: at + 1,
    last,
    previous: mistakes.findLast((place) => place < at) ?? mistakes.at(-1),
    mistake: mistakes.find((place) => place > at) ?? mistakes.at(0),
  };
  return /^\d+$/.test(word) ? Number(word) : places[word];
}

document.addEventListener("action", (event) => {
  const word = /** @type {CustomEvent<string>} */ (event).detail;
  const place = destination(word);
  if (place === undefined) {
    // A button with several overlays goes through them, and then switches off.
    overlay = Math.max(0, overlays.indexOf(word, overlays[overlay] === word ? overlay + 1 : 0));
  } else {
    at = Math.min(last, Math.max(0, place));
    // The better line would hide the game's own moves.
    overlay = overlays[overlay] === "better" ? 0 : overlay;
  }
  show();
});

show();
