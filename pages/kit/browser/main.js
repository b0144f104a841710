// Loaded once, for every page.

import { follow, isDrawn, update } from "./address.js";
import { loadPlotly } from "./chart_layout.js";
import "./downloads.js";
import "./ticks.js";
import { highlight } from "./selection.js";

window.nmfcore = { update, isDrawn };

let lastTrip = null;

function refresh() {
  highlight();
  // `address.go` asks for another page in this way, so that it takes one history entry.
  const { trip, to } = document.querySelector("[data-trip]")?.dataset ?? {};
  if (trip && trip !== lastTrip) {
    lastTrip = trip;
    follow(to);
  }
}

const isOutsideCharts = (change) => !change.target.closest?.(".js-plotly-plot");
new MutationObserver((changes) => changes.some(isOutsideCharts) && refresh()).observe(
  document.body,
  { childList: true, subtree: true },
);
addEventListener("nmfcore:address", highlight);
refresh();

// So that the first chart need not wait for it.
setTimeout(loadPlotly, 1500);
