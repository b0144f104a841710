// The address is the only state of a view. A click on a link or a mark writes one history entry
// here and tells Streamlit, exactly as Back does. A widget's value is written by the server.

const WIDGET = '.stElementContainer[class*="st-key-address_"]';
const UNCHOSEN = `[class*="st-key-address_"] [role=tab][aria-selected=false],
  ${WIDGET} :is([type=checkbox], [role=radio][aria-checked=false])`;
const ANSWER_MS = 4000; // a widget whose change leaves the address as it is gets no answer
const SENDING_MS = 250;

let awaited = null; // a widget has changed, and its value is not yet in the address
let valueOnFocus = null;

for (const method of ["pushState", "replaceState"]) {
  const original = history[method].bind(history);
  history[method] = (...values) => {
    original(...values);
    // What is still being typed has not been sent, so this is not its answer.
    if (!awaited?.typing) awaited = null;
    dispatchEvent(new Event("nmfcore:address"));
  };
}
addEventListener("popstate", () => dispatchEvent(new Event("nmfcore:address")));

const isTyped = (target) =>
  target.matches?.(`${WIDGET} input[type=number]`);

function expectAnswer() {
  awaited = { until: performance.now() + ANSWER_MS };
}

function listen(type, handler) {
  document.addEventListener(type, handler, true);
}

listen("focusin", ({ target }) => {
  if (isTyped(target)) valueOnFocus = target.value;
});
listen("input", ({ target }) => {
  if (isTyped(target)) awaited = target.value === valueOnFocus ? null : { typing: target };
});
listen("focusout", ({ target }) => {
  if (awaited?.typing === target) expectAnswer();
});
// Streamlit sends a note a moment after it is left, with the values of all the other widgets.
// If a link were followed first, those old values would then undo it.
listen("change", ({ target }) => {
  if (target.matches?.("textarea, input[type=text]")) {
    awaited = isBehind() ? awaited : { until: performance.now() + SENDING_MS };
  }
});
listen("keydown", ({ target, key }) => {
  if (key !== "Enter" || awaited?.typing !== target) return;
  valueOnFocus = target.value;
  expectAnswer();
});
listen("click", ({ target }) => {
  const inList = document.activeElement?.closest(WIDGET);
  const option = inList && target.closest?.("[role=option]:not([aria-selected=true])");
  if (option || target.closest?.(UNCHOSEN)) expectAnswer();
});

/** Whether a widget holds a value that the address does not have yet. */
export function isBehind() {
  if (awaited?.typing) return awaited.typing.isConnected;
  return awaited !== null && performance.now() < awaited.until;
}

/** Whether the page on the screen is the one that the address names, drawn to its end. */
export function isDrawn() {
  const drawn = document.querySelector("[data-drawn]")?.dataset.drawn;
  return (
    !isBehind() &&
    document.querySelector('[data-test-script-state="notRunning"]') !== null &&
    `${new URLSearchParams(drawn)}` === `${new URLSearchParams(location.search)}`
  );
}

/** Resolves once `condition` holds. A value that is being typed is sent first. */
export async function until(condition) {
  awaited?.typing?.blur();
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 15));
}

/** Write `values` into the address, where null removes a key, and perhaps go to another page. */
export async function update(values, path = null) {
  if (isBehind()) await until(() => !isBehind());
  const url = new URL(path ?? location.pathname, location.href);
  url.search = location.search;
  for (const [key, value] of Object.entries(values)) {
    if (value === null) url.searchParams.delete(key);
    else url.searchParams.set(key, value);
  }
  const isSamePage = url.pathname === location.pathname;
  if (isSamePage && `${url.searchParams}` === `${new URLSearchParams(location.search)}`) return;
  history.pushState({}, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
  if (!isSamePage) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
}

/** Follow a link by what it changes, since the address may have moved on since it was drawn. */
export function follow(href) {
  const target = new URL(href, location.href);
  const drawn = new URLSearchParams(document.querySelector("[data-drawn]")?.dataset.drawn);
  const values = {};
  for (const key of new Set([...drawn.keys(), ...target.searchParams.keys()])) {
    const value = target.searchParams.get(key);
    if (value !== drawn.get(key)) values[key] = value;
  }
  return update(values, target.pathname);
}

listen("click", (event) => {
  const link = event.target.closest?.("a[data-go]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link.href);
});
