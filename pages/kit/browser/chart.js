// Draws one Plotly figure, with its selection, its player and its downloads. It computes nothing.

import { fitted, loadPlotly, themeOf } from "./chart_layout.js";
import { marksAt, marksOf, outlines } from "./chart_marks.js";
import { Player } from "./chart_player.js";
import { Saves } from "./chart_saves.js";
import { KINDS, select, selection } from "./selection.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const AHEAD = 150; // a chart is drawn once it is this many pixels from being seen
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, -1], ArrowRight: [-1, 1] };
const HTML = `<div class="player" hidden></div>
  <div class="scrolls">
    <div class="stage" role="group"><div class="plot"></div><div class="outlines"></div></div>
  </div>`;

class Chart {
  constructor(parent) {
    this.root = Object.assign(document.createElement("div"), { className: "chart" });
    this.root.innerHTML = HTML;
    parent.append(this.root);
    this.stage = this.root.querySelector(".stage");
    [this.plot, this.outlines] = this.stage.children;
    this.marks = [];
    this.player = new Player(this.root.querySelector(".player"), () => this.draw());
    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("nmfcore:address", () => this.outline(), { signal });
    this.stage.addEventListener("pointerdown", (event) => (this.pressed = event), true);
    // Plotly covers the window while the pointer is down, so the release lands outside the chart.
    addEventListener("pointerup", (event) => this.release(event), { signal, capture: true });
    this.stage.onpointermove = (event) =>
      this.stage.classList.toggle("over-mark", this.under(event).length > 0);
    this.stage.onkeydown = (event) => this.step(event);
    this.saves = new Saves(this.root, (figure) => this.player.applied(figure));
    this.sight = new IntersectionObserver(() => this.isStale && this.draw(), {
      root: this.root.closest('[data-testid="stMain"]'),
      rootMargin: `${AHEAD}px`,
    });
    this.sight.observe(this.root);
    this.sizes = new ResizeObserver(() => this.fit());
    this.sizes.observe(this.root);
  }

  receive(component) {
    this.data = component.data;
    this.stage.ariaLabel = this.data.name;
    this.saves.receive(component);
    this.fit();
  }

  /** Draw again if the figure, the theme or the width has changed. */
  fit() {
    const width = Math.floor(this.root.clientWidth);
    const theme = themeOf(this.root);
    const look = `${width} ${theme.ink}`;
    if (!width || (look === this.look && this.data.figure === this.text)) return;
    this.look = look;
    this.text = this.data.figure;
    this.figure = fitted(this.text, theme, width);
    this.stage.style.height = `${this.figure.layout.height ?? 450}px`;
    this.stage.style.width = `${this.figure.layout.width}px`;
    this.player.load(this.figure.frames);
    this.draw();
  }

  async draw() {
    const { top, bottom } = this.root.getBoundingClientRect();
    this.isStale = top > innerHeight + AHEAD || bottom < -AHEAD;
    if (this.isStale) return;
    this.root.ariaBusy = true;
    await loadPlotly();
    if (this.listening.signal.aborted) return;
    const isFirst = !this.plot.data;
    await Plotly.react(this.plot, { ...this.player.applied(this.figure), config: CONFIG });
    if (isFirst) this.plot.on("plotly_restyle", () => this.findMarks());
    this.findMarks();
    this.root.ariaBusy = false;
  }

  findMarks() {
    this.marks = marksOf(this.plot);
    this.stage.tabIndex = this.marks.length ? 0 : -1;
    this.outline();
  }

  outline() {
    this.outlines.replaceChildren(...outlines(this.marks, selection()));
  }

  under({ clientX, clientY }) {
    const { left, top } = this.stage.getBoundingClientRect();
    return marksAt(this.marks, clientX - left, clientY - top);
  }

  release({ clientX, clientY }) {
    const { pressed } = this;
    this.pressed = null;
    if (!pressed || pressed.button || pressed.target.closest(".legend")) return;
    const isClick = Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) < 8;
    if (isClick) this.choose(this.under(pressed));
  }

  choose(marks) {
    if (!marks.length) return;
    this.player.pause();
    select(
      Object.assign({}, ...marks.map((mark) => mark.chosen)),
      Object.assign({}, ...marks.map((mark) => mark.others)),
    );
  }

  /** Up and down step through the first kind that the chart selects, left and right the last. */
  step(event) {
    if (!(event.key in ARROWS) || event.altKey) return;
    const [which, by] = ARROWS[event.key];
    const kind = KINDS.filter((each) => this.marks.some((mark) => each in mark.chosen)).at(which);
    if (!kind) return;
    event.preventDefault();
    const all = this.marks.filter((mark) => kind in mark.chosen).map((mark) => mark.chosen[kind]);
    const indices = [...new Set(all)];
    const at = indices.indexOf(selection()[kind]);
    const next = indices[at < 0 ? 0 : at + by];
    if (next !== undefined) this.choose([{ chosen: { [kind]: next } }]);
  }

  remove() {
    this.listening.abort();
    this.sizes.disconnect();
    this.sight.disconnect();
    this.player.pause();
    window.Plotly?.purge(this.plot);
    this.root.remove();
  }
}

const charts = new WeakMap();

export function render(component) {
  const parent = component.parentElement;
  // Without a figure, only its downloads are wanted.
  if (!charts.has(parent)) charts.set(parent, new (component.data.figure ? Chart : Saves)(parent));
  charts.get(parent).receive(component);
  return () => {
    charts.get(parent)?.remove();
    charts.delete(parent);
  };
}
