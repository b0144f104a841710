// Shows a picture that the server drew as HTML and SVG, which st.html would strip of its SVG.

import { update } from "./address.js";
import { select } from "./selection.js";

function onClick(event) {
  const setter = event.target.closest("[data-set]");
  if (setter) return update(JSON.parse(setter.dataset.set));
  // A model's column lies over the sentences' rows, so a click on a cell selects both.
  const column = event.target.closest(".columns [data-model]");
  if (!column) return;
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  const row = under.find((element) => element.matches(".row[data-sentence]"));
  if (!row) return;
  event.stopPropagation();
  select({ model: column.dataset.model, sentence: row.dataset.sentence });
}

export function render({ parentElement, data }) {
  let root = parentElement.querySelector(".rows");
  if (!root) {
    root = Object.assign(document.createElement("div"), { className: "rows", onclick: onClick });
    root.append(document.createElement("style"), document.createElement("div"));
    parentElement.append(root);
  }
  const [style, picture] = root.children;
  root.role = "group";
  root.ariaLabel = data.name;
  style.textContent = data.css;
  if (root.drawn === data.html) return;
  root.drawn = data.html;
  const focused = picture.contains(document.activeElement) && document.activeElement.name;
  picture.innerHTML = data.html;
  if (focused) picture.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
}
