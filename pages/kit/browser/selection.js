// Any element with data-sentence, data-model or data-topic selects, by click and by keyboard.

import { update } from "./address.js";

export const KINDS = ["sentence", "model", "topic"];
const SELECTS = KINDS.map((kind) => `[data-${kind}]`).join(",");
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

let lastUsed = null; // gets the focus back, if the page draws it again

/** The selection, with indices from 0. The address counts from 1, as the pages do. */
export function selection() {
  const query = new URLSearchParams(location.search);
  const read = (kind) => {
    const number = query.get(kind)?.match(/^(?:\w+ )?(\d+)$/)?.[1];
    return number ? number - 1 : (query.get(kind)?.toLowerCase() ?? null);
  };
  return Object.fromEntries(KINDS.map((kind) => [kind, read(kind)]));
}

/** Select by indices from 0. `others` are further values for the address. */
export function select(chosen, others = {}) {
  const write = (index) => (/^\d+$/.test(index) ? Number(index) + 1 : index);
  const values = Object.entries(chosen).map(([kind, index]) => [kind, write(index)]);
  return update({ ...Object.fromEntries(values), ...others });
}

function selectedBy(element) {
  const kinds = KINDS.filter((kind) => kind in element.dataset);
  return Object.fromEntries(kinds.map((kind) => [kind, element.dataset[kind]]));
}

// A button such as "Next sentence" stays the same button, whatever it then selects.
const identity = (element) =>
  JSON.stringify([element.className, element.ariaLabel ?? selectedBy(element)]);

/** Highlight what is selected. Of a list's rows, one is a tab stop and arrows reach the rest. */
export function highlight() {
  const current = selection();
  const reachable = new Set();
  for (const element of document.querySelectorAll(SELECTS)) {
    const matches = ([kind, index]) => `${current[kind]}` === index;
    const isSelected = Object.entries(selectedBy(element)).every(matches);
    element.toggleAttribute("data-selected", isSelected);
    const isStop = isSelected || !reachable.has(element.parentElement);
    reachable.add(element.parentElement);
    if (!element.matches("button, a")) element.tabIndex = isStop ? 0 : -1;
    if (document.activeElement === document.body && lastUsed === identity(element)) {
      element.focus({ preventScroll: true });
    }
  }
}

function use(element) {
  lastUsed = identity(element);
  select(selectedBy(element));
}

document.addEventListener("pointerdown", () => (lastUsed = null), true);

document.addEventListener("click", ({ target }) => {
  const element = target.closest?.(SELECTS);
  const control = target.closest?.("a, summary, input, button");
  if (!element || (control && control !== element && element.contains(control))) return;
  // Dragging over words is copying them, not choosing their sentence.
  if (getSelection().isCollapsed || !getSelection().containsNode(element, true)) use(element);
});

document.addEventListener("keydown", (event) => {
  const element = event.target;
  if (!element.matches?.(SELECTS) || event.altKey) return;
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    use(element);
  } else if (event.key in STEPS) {
    event.preventDefault();
    const rows = [...element.parentElement.children].filter((row) => row.matches(SELECTS));
    rows[rows.indexOf(element) + STEPS[event.key]]?.focus();
  }
});
