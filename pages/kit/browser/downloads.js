// A download button belongs to the page that drew it. When the page is about to change, as after
// typing a budget, the click waits and goes to the button that the new page draws.

import { isDrawn, until } from "./address.js";

const PREFIX = "st-key-download_";
let waitingFor = null;

function keyOf(target) {
  const container = target.closest?.("button")?.closest(`[class*="${PREFIX}"]`);
  return container && [...container.classList].find((name) => name.startsWith(PREFIX));
}

async function clickWhenDrawn(key) {
  waitingFor = key;
  const button = () => document.querySelector(`.${CSS.escape(key)} button:enabled`);
  await until(() => waitingFor !== key || (isDrawn() && button()));
  if (waitingFor !== key) return;
  waitingFor = null;
  button().click();
}

let deferred = null;

// By the time the pointer comes up, the page may have moved the button from under it.
document.addEventListener(
  "pointerdown",
  ({ target }) => {
    const key = keyOf(target);
    waitingFor = null;
    deferred = key && !isDrawn() ? key : null;
    if (deferred) clickWhenDrawn(key);
  },
  true,
);

document.addEventListener(
  "click",
  (event) => {
    const key = keyOf(event.target);
    if (!key || !event.isTrusted) return;
    const isHandled = key === deferred;
    deferred = null;
    if (!isHandled && isDrawn()) return;
    event.stopPropagation();
    if (!isHandled) clickWhenDrawn(key);
  },
  true,
);

/** Save a file that the browser already has. */
export function save(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
