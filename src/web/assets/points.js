// Chooses points of the board by mouse, finger and keyboard. A chosen point is announced as an `action`.

/** A finger cannot be trusted to hit a point that is narrower than this many pixels. */
const SMALL = 32;
/** The rows and columns that each key moves the focus by. @type {Record<string, [number, number]>} */
const MOVES = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

/** The name of the point that the keyboard was on last. @type {string | undefined} */
let cursor;
/** The point that waits for a second tap, and the board that it was tapped on. */
let armed = { point: "", stamp: "" };
let isFinger = false;

/** @param {Event} event */
function cellOf(event) {
  return event.target instanceof SVGElement && event.target.dataset.point ? event.target : undefined;
}

/** @param {string | undefined} point */
function cellNamed(point) {
  return document.querySelector(`[data-point="${point}"]`);
}

/** Names the position on show, so that the server can tell a tap that was meant for an earlier one. */
export function stamp() {
  return document.querySelector("[data-stamp]")?.getAttribute("data-stamp") ?? "";
}

/** Puts back what only the page knows of the board. Call it after the server has redrawn that. */
export function restore() {
  const remembered = cellNamed(cursor);
  if (remembered) {
    document.querySelector("[data-point][tabindex='0']")?.setAttribute("tabindex", "-1");
    remembered.setAttribute("tabindex", "0");
  }
  document.querySelector(".armed")?.classList.remove("armed");
  if (armed.stamp === stamp()) {
    cellNamed(armed.point)?.classList.add("armed");
  } else {
    armed = { point: "", stamp: "" };
  }
}

/** @param {SVGElement} cell */
function choose(cell) {
  armed = { point: "", stamp: "" };
  restore();
  // The shadow stays until the server answers. The stone itself comes only when the move is saved.
  cell.classList.toggle("sent", cell.classList.contains("open"));
  document.dispatchEvent(new CustomEvent("action", { detail: cell.dataset.point }));
}

document.addEventListener("pointerdown", (event) => {
  isFinger = event.pointerType === "touch";
});

// A click must not move the focus into the board, where the arrows would no longer step through a review.
document.addEventListener("mousedown", (event) => {
  if (cellOf(event)) {
    event.preventDefault();
  }
});

document.addEventListener("click", (event) => {
  const cell = cellOf(event);
  if (!cell) {
    return;
  }
  const point = cell.dataset.point ?? "";
  const isRisky = isFinger && cell.classList.contains("open") && cell.getBoundingClientRect().width < SMALL;
  if (isRisky && armed.point !== point) {
    armed = { point, stamp: stamp() };
    restore();
  } else {
    choose(cell);
  }
});

/** The item at this index, or at the nearer end if the list is too short.
 * @param {Element[]} list @param {number} index */
function nearest(list, index) {
  return list[Math.min(list.length - 1, Math.max(0, index))];
}

document.addEventListener("keydown", (event) => {
  const [cell, move] = [cellOf(event), MOVES[event.key]];
  const row = cell?.parentElement;
  if (!cell || !row?.parentElement || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    choose(cell);
  } else if (move) {
    event.preventDefault();
    const [rows, column] = [Array.from(row.parentElement.children), Array.from(row.children).indexOf(cell)];
    const cells = Array.from(nearest(rows, rows.indexOf(row) + move[0])?.children ?? []);
    const next = /** @type {SVGElement} */ (nearest(cells, column + move[1]));
    cursor = next.dataset.point;
    restore();
    next.focus();
  }
});
