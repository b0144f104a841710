// What if's boxes. A tick changes the list in the address, not the one that was last drawn, so
// ticks that come faster than the server's answers are all kept.

import { update } from "./address.js";

function ticked(list) {
  const text = new URLSearchParams(location.search).get(list.dataset.key) ?? "";
  const isUsable = /^(none|\d+( *, *\d+)*)$/i.test(text);
  return new Set((isUsable ? text : list.dataset.start).match(/\d+/g)?.map(Number));
}

let focused = null; // a box gets the focus back when its list is drawn again

function show() {
  for (const list of document.querySelectorAll(".tick-list")) {
    const numbers = ticked(list);
    for (const box of list.querySelectorAll("input")) {
      box.checked = numbers.has(Number(box.value));
      if (box.value === focused && document.activeElement === document.body) {
        box.focus({ preventScroll: true });
      }
    }
  }
}

document.addEventListener("pointerdown", () => (focused = null), true);

document.addEventListener("change", ({ target }) => {
  const list = target.closest?.(".tick-list");
  if (!list) return;
  const numbers = ticked(list);
  numbers[target.checked ? "add" : "delete"](Number(target.value));
  focused = target.value;
  update({ [list.dataset.key]: [...numbers].sort((a, b) => a - b).join(",") || "none" });
});

// A claim may stand far down the page, and its score in What if is at the top.
document.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
  if (ctrlKey || metaKey || shiftKey || !target.closest?.(".to-what-if a")) return;
  document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
});

addEventListener("nmfcore:address", show);
new MutationObserver(show).observe(document.body, { childList: true, subtree: true });
