// Turns buttons, keys, swipes and the chart's slider into actions. An action is an English word, a point or
// a number, and is announced as the event `action`. What it does is up to the script that listens.

/** The actions of the keys while a game can be stepped through. @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "next",
  ArrowUp: "previous",
  ArrowDown: "mistake",
  Home: "start",
  End: "last",
};
/** A finger must move this many pixels sideways to make a swipe. */
const SWIPE = 40;

/** @param {string} word */
function announce(word) {
  document.dispatchEvent(new CustomEvent("action", { detail: word }));
}

/** @param {Event} event @param {string} selector */
function within(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

function canStep() {
  return document.querySelector(".steps") !== null;
}

document.addEventListener("click", (event) => {
  const button = within(event, "[data-action]");
  if (button && button.getAttribute("aria-disabled") !== "true") {
    announce(button.getAttribute("data-action") ?? "");
    if (button.classList.contains("jump")) {
      document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
    }
  }
});

document.addEventListener("input", (event) => {
  if (event.target instanceof HTMLInputElement && event.target.matches(".slider")) {
    announce(event.target.value);
  }
});

document.addEventListener("keydown", (event) => {
  const word = KEYS[event.key];
  const isTaken = event.defaultPrevented || within(event, "[role=grid], input, select, textarea");
  if (word && !isTaken && canStep() && !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    announce(word);
  }
});

/** Where the only finger on the board came down. @type {Touch | undefined} */
let touched;

document.addEventListener("touchstart", (event) => {
  touched = event.touches.length === 1 && within(event, ".stage") ? event.touches[0] : undefined;
});

document.addEventListener("touchend", (event) => {
  const lifted = event.changedTouches[0];
  // On a page that is zoomed in, a finger that moves sideways is panning.
  if (touched && lifted && canStep() && (visualViewport?.scale ?? 1) <= 1) {
    const [right, down] = [lifted.clientX - touched.clientX, lifted.clientY - touched.clientY];
    if (Math.abs(right) > Math.max(SWIPE, 2 * Math.abs(down))) {
      announce(right < 0 ? "next" : "back");
    }
  }
});
