// A presenter's clicker sends PageDown and PageUp, or the arrow keys.

import { update } from "./address.js";

const MOVES = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

let lesson = null; // each slide's values in the address, and the index of the one that is drawn

/** From the address, which is ahead of the page after quick presses. */
function current() {
  const query = new URLSearchParams(location.search);
  const isHere = (place) => Object.entries(place).every(([key, value]) => query.get(key) === value);
  const at = lesson.places.findIndex(isHere);
  return at < 0 ? lesson.drawn : at;
}

const isShowing = () => lesson && document.querySelector(".lesson-bar");

document.addEventListener(
  "keydown",
  (event) => {
    if (!isShowing() || !(event.key in MOVES)) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A slider that was reached by keyboard keeps its arrows.
    if (event.key.startsWith("Arrow") && event.target.matches("input")) return;
    event.preventDefault();
    event.stopPropagation();
    const place = lesson.places[current() + MOVES[event.key]];
    if (place) update(place);
  },
  true,
);

// One that was dragged gives them back to the clicker.
document.addEventListener("pointerup", ({ target }) => {
  if (isShowing() && target.matches("input[type=range]")) target.blur();
});

export function render({ data }) {
  lesson = data;
}
